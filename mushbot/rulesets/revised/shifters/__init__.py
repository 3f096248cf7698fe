"""The Garou and the other changing breeds."""
