"""Writes the paragraph and the table that an author puts into the paper."""
