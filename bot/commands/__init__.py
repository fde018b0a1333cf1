"""What people type, the same in a slash command, a mention, a DM and a shell. Pure."""
