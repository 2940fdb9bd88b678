"""Turns the paper's LaTeX into HTML and MathML."""
