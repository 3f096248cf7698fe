"""TinyMUX 2.12."""
