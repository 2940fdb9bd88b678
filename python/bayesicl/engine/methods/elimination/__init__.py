"""Loosely tied contexts: tables are multiplied two at a time, and bits summed out on the way.

`plan` picks an order of the bits. `kernel` makes it a `tree` of products, or has `search` find a
better tree. It makes that a `program`, runs `passes` of the program in `modular` arithmetic, and
recovers the answer from its `residues`.
"""
