"""Word lists: their model, items and classifications, and choosing among them."""
