"""Parses what people type, in a slash command, a mention, a DM or a shell. Pure."""
