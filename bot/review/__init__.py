"""Turns events into a status: what happened to an item, how it ended, and whose turn it is."""

from bot.review.automation import COMPARED_TEXT_CHARS, detect_accounts
from bot.review.closable import possible_replacements
from bot.review.commit_messages import numbers_named
from bot.review.description import template_lines
from bot.review.discussion import Discussion
from bot.review.merges import LANDING_WINDOW, NEARBY_PLACES, commit_subject_key
from bot.review.order import without_future_dates
from bot.review.prose import preview
from bot.review.rules import Rules
from bot.review.status import compute_status, status_of
from bot.review.summary import Summary, summarize
from bot.review.timeline import identity, timeline
from bot.review.titles import subject_key

# Raise this when a verdict changes, so that cached statuses are computed again. After a change to what
# `store/events.py` imports from here, raise the parser's version instead.
VERSION = 12

__all__ = [
    "COMPARED_TEXT_CHARS",
    "LANDING_WINDOW",
    "NEARBY_PLACES",
    "VERSION",
    "Discussion",
    "Rules",
    "Summary",
    "commit_subject_key",
    "compute_status",
    "detect_accounts",
    "identity",
    "numbers_named",
    "possible_replacements",
    "preview",
    "status_of",
    "subject_key",
    "summarize",
    "template_lines",
    "timeline",
    "without_future_dates",
]
