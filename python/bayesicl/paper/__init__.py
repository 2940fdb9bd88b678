"""What stands beside the paper: the book, the audit of its LaTeX, and the author's report."""
