"""Word lists in spreadsheets and text tables."""
