"""Answers from a filled database, timed in this process from the request to its Slack blocks."""

import random
import time
from statistics import median, quantiles

from bot.app.audience import audience_of_conversation
from bot.app.commands.base import CommandRequest
from bot.app.commands.catalog import run
from bot.app.startup import open_context
from bot.commands.parser import Command
from bot.commands.references import NumberRef
from bot.config.settings import Config
from bot.render.output.slack import to_slack
from bot.review import rules
from bot.review.sentences import read_sentences
from bot.store import status_cache
from bot.subscription import Subscription
from tests.bench.foundation import REPOS
from tests.clocks import FakeClock

BUSY = Subscription(name="busy", channel="C0BUSY", repos=(REPOS[0],))


def measure(database, now):
    """In milliseconds."""
    with open_context(Config(database=str(database), subscriptions=(BUSY,)), FakeClock(now)) as ctx:

        def answer(place, name, words=""):
            with ctx.db.read() as tx:
                audience = audience_of_conversation(ctx, tx, place)
            to_slack(run(CommandRequest(ctx, audience, Command(name, str(words)))).messages())

        with ctx.db.read() as tx:
            refs = random.Random(1).choices([status.ref for status in status_cache.all_statuses(tx)], k=1000)
            titles = [status.title.split() for status in status_cache.get(tx, refs[:50]) if status.title]
        # One word or two of a title, in one repository and in all.
        searches = [
            _timed(answer, place, "find", " ".join(title[-length:]))
            for title in titles
            for place in ("U0ANA", BUSY.channel)
            for length in (1, 2)
        ]
        # Half name their repository; half are a bare number in a DM, which looks in every one.
        asked = [NumberRef(ref.number, ref.repo if n % 2 else None) for n, ref in enumerate(refs)]
        times = [_timed(answer, "U0ANA", "status", wanted) for wanted in asked]
        return {
            "status median": median(times),
            "status p99": quantiles(times, n=100)[98],
            "find median": median(searches),
            "find p95": quantiles(searches, n=20)[18],
            "digest": median(_timed(answer, BUSY.channel, "digest") for _ in range(5)),
            "queue": median(_timed(answer, BUSY.channel, "queue") for _ in range(5)),
        }


def _timed(work, *arguments):
    rules._search.cache_clear()
    read_sentences.cache_clear()  # so that a repeat is no faster than the first time
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000
