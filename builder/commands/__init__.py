"""One module for each command that does not build the site."""
