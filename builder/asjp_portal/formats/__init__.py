"""Each format's reader and writer, and the published releases."""
