"""Reads the steps, statements and references of a paper from its LaTeX."""
