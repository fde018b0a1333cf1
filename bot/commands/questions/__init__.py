"""Finds the command that a plain question means, by comparing it with each command's examples."""
