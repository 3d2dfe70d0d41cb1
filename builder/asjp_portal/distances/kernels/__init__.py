"""The compiled loops that compare words, and the arrays that they read."""
