"""Turns events into a status: what happened to an item, how it ended, and whose turn it is."""

from bot.review.closable import possible_replacements
from bot.review.commit_messages import numbers_named
from bot.review.merges import LANDING_WINDOW, NEARBY_PLACES
from bot.review.prose import preview
from bot.review.rules import Rules
from bot.review.status import compute_status, human_events
from bot.review.summary import Summary, summarize
from bot.review.timeline import identity, timeline

# Raise this when a verdict changes, so that cached statuses are computed again.
VERSION = 3

__all__ = [
    "LANDING_WINDOW",
    "NEARBY_PLACES",
    "VERSION",
    "Rules",
    "Summary",
    "compute_status",
    "human_events",
    "identity",
    "numbers_named",
    "possible_replacements",
    "preview",
    "summarize",
    "timeline",
]
