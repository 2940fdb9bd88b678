"""Reads a paper's files as TeX would: joins them, expands macros and drops hidden text."""
