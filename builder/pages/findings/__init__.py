"""The Findings section: a page for each question."""
