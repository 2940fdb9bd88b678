"""Compares the paper with the text that was checked, and says what has changed."""
