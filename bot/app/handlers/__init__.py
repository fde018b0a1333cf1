"""Answering what people ask in Slack."""
