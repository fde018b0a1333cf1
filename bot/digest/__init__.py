"""Chooses what digests and lists say, and in what order. Pure: the time is an argument."""
