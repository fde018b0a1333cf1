"""Decides whose turn it is. `rules.py` has the ordered rules that docs/status.md describes."""
