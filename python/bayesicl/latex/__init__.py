"""Read the step tree of a paper's LaTeX, typeset its text, and compare it with the ledger."""
