"""Interprets GitHub's REST API: responses -> facts, which are stored as records -> events."""
