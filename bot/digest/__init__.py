"""What to say, and in what order. Pure: the time is an argument."""
