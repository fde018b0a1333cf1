"""Joins the core to the adapters, for the command line, the scheduler and Slack alike."""
