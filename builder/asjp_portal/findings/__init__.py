"""The findings of the 2008 ASJP paper, recomputed: one module a question."""
