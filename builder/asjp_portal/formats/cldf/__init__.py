"""CLDF data sets: word lists, and typological features."""
