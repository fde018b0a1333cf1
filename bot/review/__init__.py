"""Events to status: what happened to an item, how it ended, and whose turn it is."""

from bot.review.commits import numbers_named
from bot.review.ending import LANDING_WINDOW, NEARBY_PLACES
from bot.review.happenings import identity, timeline
from bot.review.prose import gist
from bot.review.rules import Rules
from bot.review.status import human_acts, judge

# Raise this when a verdict changes, so that cached statuses are judged again.
VERSION = 1

__all__ = [
    "LANDING_WINDOW",
    "NEARBY_PLACES",
    "VERSION",
    "Rules",
    "gist",
    "human_acts",
    "identity",
    "judge",
    "numbers_named",
    "timeline",
]
