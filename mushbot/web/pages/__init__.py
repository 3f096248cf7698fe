"""One module for each part of the site. They run on the readers' threads."""
