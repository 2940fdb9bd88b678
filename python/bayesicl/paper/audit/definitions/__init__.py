"""Finds every definition that a macro may have, anywhere in the paper's folder."""
