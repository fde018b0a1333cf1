"""Decides whose turn it is. docs/status.md describes the rules.

A *run* is one person's consecutive comments, with gaps of at most 30 minutes.
"""
