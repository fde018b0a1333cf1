"""The DMs of a fault run. Each of some made-up PRs must cause one alert, one request and one reminder."""

import re
from collections import Counter
from datetime import timedelta

from tests.doubles.slack import text_of
from tests.mails import Pull

PEOPLE = {"rita": "U0RITA", "sam": "U0SAM"}
FIRST_NUMBER = 900_000
_EXPECTED = [
    ("D0RITA", "answered your review of"),
    ("D0SAM", "asks you to review"),
    ("D0SAM", "reminds you of"),
]


def answered_review(number, now):
    """Return the mails of a PR in which the author has just answered rita."""
    pull = Pull(number, f"Hand over part {number}")
    return [
        pull.opened("zed", now - timedelta(seconds=2)),
        pull.review("rita", now - timedelta(seconds=1), "Why a list?"),
        pull.review("zed", now, "It has to keep the order."),
    ]


def commands(number):
    """Return what ana types, each with a word of the reply that shows it to have been done."""
    return [(f"assign {number} sam", "assigned"), (f"nudge {number}", "reminded")]


def complaints(slack, numbers):
    """Empty if Slack holds each expected DM once."""
    found = []
    for channel, words in _EXPECTED:
        texts = "\n".join(map(text_of, slack.messages(channel)))
        counts = Counter(map(int, re.findall(rf"{words} [\w-]*#(\d+)", texts)))
        for number in sorted({*numbers, *counts}):
            if counts[number] != (number in numbers):
                kind = "doubled" if counts[number] else "lost"
                found.append(f"{kind}: {channel} has “{words} #{number}” {counts[number]} times")
    return found
