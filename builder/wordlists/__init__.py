"""Word lists: their model, their formats, and the choice of lists and words to compare."""
