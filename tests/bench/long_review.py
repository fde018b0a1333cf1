"""The cost of one pull request's card, as its review grows."""

import time
from statistics import median

from bot.model import History
from bot.review import Discussion, status_of, summarize
from tests.review.events import REF, RULES, notes, opens, says, story


def milliseconds(comments):
    return median(_card(comments, run) for run in range(5)) * 1000


def _card(comments, run):
    history = History(REF, story(opens(), *(_comment(n, run) for n in range(comments))), [])
    start = time.perf_counter()
    discussion = Discussion(history, RULES)
    summarize(discussion, status_of(discussion))
    return time.perf_counter() - start


def _comment(n, run):
    """Of every five: two new threads, a reply to one, and an exchange in the conversation."""
    case, round_ = f"case {n} of run {run}", n // 5  # no text repeats, so no cache helps
    match n % 5:
        case 0 | 1:
            return notes("bo", f"Could this overflow in {case}?", f"{round_ % 40}.py", thread=str(n))
        case 2:
            return notes("ana", f"It has 64 bits in {case}.", f"{round_ % 40}.py", thread=str(n - 1))
        case 3:
            return says("cy", f"Please add a test for {case}. cc @dee")
    return says("ana", f"Is {case} worth it?")
