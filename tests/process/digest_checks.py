"""Checks that each mail was reported once, from what Slack holds alone."""

import re
from collections import Counter

from tests.doubles.slack import text_of


def facts_of(message):
    return message["metadata"]["event_payload"]


def complaints(slack, channel, mails):
    """Empty if the channel's digests account for exactly so many mails."""
    digests = slack.messages(channel)
    threads = [slack.thread(channel, digest["ts"]) for digest in digests]
    keys = Counter(facts_of(post)["key"] for posts in (digests, *threads) for post in posts)
    found = [f"doubled: {key} was posted {count} times" for key, count in keys.items() if count > 1]
    through = told = 0
    for digest, thread in zip(digests, threads, strict=True):
        facts = facts_of(digest)
        key = facts["key"]
        if "after" not in facts:
            found.append(f"stray: {key} is in the channel, and is no digest")
            continue
        if int(facts["after"]) != through:
            kind = "gap" if int(facts["after"]) > through else "overlap"
            found.append(f"{kind}: {key} begins after {facts['after']}, and the last ended at {through}")
        through, told = int(facts["through"]), told + int(facts["mails"])
        if _mails_shown(digest) != int(facts["mails"]):
            found.append(f"text: {key} shows {_mails_shown(digest)} mails for {facts['mails']}")
        replies = [facts_of(reply)["key"] for reply in thread]
        if replies != [f"{key}/{number}" for number in range(1, int(facts["replies"]) + 1)]:
            found.append(f"thread: {key} promises {facts['replies']} replies, and has {replies}")
    if told != mails:
        found.append(f"count: the digests tell of {told} mails, and {mails} were sent")
    return (
        found
        + [f"refused: {problem}" for problem in slack.violations]
        + [f"ping: {problem}" for problem in slack.pings]
    )


def _mails_shown(digest):
    """Return the count of mails in a digest's text, or 0 if it gives none, as one with only a warning may."""
    shown = re.search(r"from ([0-9,]+) mails?\b", text_of(digest))
    return int(shown[1].replace(",", "")) if shown else 0
