"""The published tasks: their speed against plain programs, and their reach."""
