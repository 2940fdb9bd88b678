"""Writes what an author submits: a report to put into the paper, and an anonymous supplement."""
