"""How costs grow with one pull request's mail, with closes and commits, and with follows, in ms."""

import time
from datetime import timedelta
from statistics import median

from bot.app.ingest.import_files import import_paths
from bot.app.post.follows import refresh_followed_cards
from bot.app.startup import open_context
from bot.config.settings import Config
from bot.model import History, PagePosition, Ref
from bot.review import Discussion, status_of, summarize
from bot.store import preferences
from bot.store.preferences import Follow
from bot.verbs import Verb
from tests.clocks import NOW, FakeClock
from tests.mails import Pull, mbox
from tests.review.events import REF, RULES, event, notes, opens, says, story

_REPORT = "| src/module.py | 87.1% | ok |\n" * 200
_BEFORE = NOW - timedelta(hours=2)


def _review(n, case):
    """Of every five: two new threads, a reply to one, and an exchange in the conversation."""
    path = f"{n // 5 % 40}.py"
    match n % 5:
        case 0 | 1:
            return notes("bo", f"Could this overflow in {case}?", path, thread=str(n))
        case 2:
            return notes("ana", f"It has 64 bits in {case}.", path, thread=str(n - 1))
        case 3:
            return says("cy", f"Please add a test for {case}. cc @dee")
    return says("ana", f"Is {case} worth it?")


SHAPES = {
    "a mixed review": _review,
    "unanswered feedback": lambda n, case: says("bo", f"Could you check {case}?"),
    "edits of one comment": lambda n, case: event(Verb.EDITED, "bo", text=case + _REPORT, comment_id=1),
    "a saved page": lambda n, case: says(
        "bo", f"Could you check {case}?", page_position=PagePosition("p", n)
    ),
}


def card(shape, comments):
    def once(run):
        steps = [shape(n, f"case {n} of run {run}") for n in range(comments)]  # no cache helps with new text
        history = History(REF, [opens(), *steps] if steps[0].page_position else story(opens(), *steps), [])
        start = time.perf_counter()
        discussion = Discussion(history, RULES)
        summarize(discussion, status_of(discussion))
        return _since(start)

    return median(map(once, range(5)))


def closes_and_commits(folder, count):
    """Import so many closes and so many commits, all in one hour."""
    closes = [Pull(n, f"Idea {n}").closed("bo", _BEFORE) for n in range(1, count + 1)]
    commits = [Pull(n, f"Change {n}").commit("bo", _BEFORE).replace(b" (#%d)" % n, b"") for n in range(count)]
    with open_context(Config(database=str(folder / f"closes{count}.db")), FakeClock()) as ctx:
        start = time.perf_counter()
        _import(ctx, folder, closes + commits)
        return _since(start)


def follow_rounds(folder, follows, changed):
    """Time one round over so many follows for each number of them that has changed."""
    with open_context(Config(database=str(folder / "follows.db")), FakeClock()) as ctx:
        _import(ctx, folder, [Pull(n).opened("cy", _BEFORE) for n in range(1, follows + 1)])
        with ctx.db.write() as tx:
            for n in range(1, follows + 1):
                preferences.follow(tx, Follow(f"C{n % 40}", Ref("apache/widget", n), f"card{n}", follows, ""))
        for count in changed:
            _import(ctx, folder, [Pull(n + 1).comment("bo", NOW, f"Round {count}.") for n in range(count)])
            start = time.perf_counter()
            refresh_followed_cards(ctx)
            yield count, _since(start)


def _import(ctx, folder, mails):
    (folder / "growth.mbox").write_bytes(mbox(mails))
    import_paths(ctx, [folder / "growth.mbox"])


def _since(start):
    return (time.perf_counter() - start) * 1000
