"""The three layouts of a table: a row a word, a row a list, or a column a list."""
