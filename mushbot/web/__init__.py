"""The read-only web page for admins."""
