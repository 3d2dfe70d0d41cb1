"""One writer for each download format."""
