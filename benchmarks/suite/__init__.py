"""The published tasks: speed against plain programs, reach, and Bayes's accuracy."""
