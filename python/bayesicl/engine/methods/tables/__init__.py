"""Variable elimination on NumPy arrays of Python integers, for jobs too small to load a kernel."""
