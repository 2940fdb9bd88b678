"""Compares a paper with its record, to tell which steps and statements have changed."""
