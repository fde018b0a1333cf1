"""Answers from a filled database, timed in this process from the request to its Slack blocks."""

import random
import time
from datetime import timedelta
from statistics import median, quantiles

from bot.app.audience import audience_of_conversation
from bot.app.query.digest import digest_between
from bot.app.query.lists import list_page, list_queue
from bot.app.query.search import list_matching
from bot.app.query.status import find_item, status_message
from bot.app.startup import open_context
from bot.commands.references import NumberRef
from bot.config.settings import Config
from bot.render.digest import thread
from bot.render.output.slack import to_slack
from bot.review.sentences import read_sentences
from bot.store import status_cache
from bot.subscription import Subscription
from tests.bench.foundation import REPOS
from tests.clocks import FakeClock

BUSY = Subscription(name="busy", channel="C0BUSY", repos=(REPOS[0],))


def measure(database, now):
    """In milliseconds."""
    with open_context(Config(database=str(database), subscriptions=(BUSY,)), FakeClock(now)) as ctx:

        def audience(place):
            with ctx.db.read() as tx:
                return audience_of_conversation(ctx, tx, place)

        def answer(place, wanted):
            who = audience(place)
            to_slack([status_message(ctx, who, find_item(ctx, who, wanted))])

        def digest():
            who = audience(BUSY.channel)
            to_slack(thread(digest_between(ctx, who, now - timedelta(days=1), now), who.display))

        def queue():
            to_slack([list_page(ctx, audience(BUSY.channel), list_queue, "", 1)])

        def find(place, words):
            to_slack([list_page(ctx, audience(place), list_matching, words, 1)])

        with ctx.db.read() as tx:
            refs = random.Random(1).choices([status.ref for status in status_cache.all_statuses(tx)], k=1000)
            titles = [status.title.split() for status in status_cache.get(tx, refs[:50]) if status.title]
        # One word or two of a title, in one repository and in all.
        searches = [
            _timed(find, place, " ".join(title[-length:]))
            for title in titles
            for place in ("U0ANA", BUSY.channel)
            for length in (1, 2)
        ]
        # Half name their repository; half are a bare number in a DM, which looks in every one.
        asked = [NumberRef(ref.number, ref.repo if n % 2 else None) for n, ref in enumerate(refs)]
        times = [_timed(answer, "U0ANA", wanted) for wanted in asked]
        return {
            "status median": median(times),
            "status p99": quantiles(times, n=100)[98],
            "find median": median(searches),
            "find p95": quantiles(searches, n=20)[18],
            "digest": median(_timed(digest) for _ in range(5)),
            "queue": median(_timed(queue) for _ in range(5)),
        }


def _timed(work, *arguments):
    read_sentences.cache_clear()  # so that a repeat is no faster than the first time
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000
