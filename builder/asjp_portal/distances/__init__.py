"""Lexical and geographic distances between lists."""
