"""The frozen documents that are saved, and how the saved ones are read."""
