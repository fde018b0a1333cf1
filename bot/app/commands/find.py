"""Declares `find`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.commands.base import CommandRequest, Result, command
from bot.app.commands.lists import listed
from bot.app.context import Context
from bot.app.history import load_histories, set_aside_on_error
from bot.app.query import omissions
from bot.commands.qualifiers import split_qualifiers
from bot.commands.questions.interpret import PRONOUNS
from bot.commands.selection import Selection
from bot.commands.usage import Usage, WordsAfterName
from bot.errors import InputError
from bot.model import Kind, Ref, Status
from bot.render import lists
from bot.render.lists import ItemList
from bot.render.message import note
from bot.render.phrases import count_label
from bot.review import Discussion
from bot.review.search_text import SearchExcerpt, best_excerpt, matcher, searched_events
from bot.review.search_words import query_terms, typed_words
from bot.store import search, status_cache
from bot.store.bulk import chunks

_MAX_FOUND = 300
_MAX_READ = 2000  # before any filter
_MAX_WORDS = 12
_FIND_QUESTIONS = """
    pull requests about TOPIC; search for TOPIC; is there a pull request for TOPIC; look for TOPIC;
    has somebody done TOPIC; who is working on TOPIC; which pull request added TOPIC; anything on TOPIC;
    where did we discuss TOPIC; pull requests that mention TOPIC; what touches TOPIC;
    anything related to TOPIC; that pull request with the TOPIC; did anybody fix the TOPIC;
    do we have a patch for TOPIC; TOPIC pull requests; help me find the one about TOPIC;
    was there a change to TOPIC in PART; look up TOPIC; I am looking for TOPIC support;
    any work on TOPIC; did somebody already implement TOPIC; which one fixes the TOPIC bug;
    show me TOPIC pull requests; any pull requests on TOPIC; is anybody working on the TOPIC;
    where is the pull request that TOPIC; wasn't there something about TOPIC; find the TOPIC fix;
    has TOPIC come up before; pull requests touching TOPIC; is there work in progress on TOPIC;
    who added TOPIC; remind me which pull request was about TOPIC; did anybody take on TOPIC;
    something with TOPIC in the title; PART pull requests about TOPIC
"""


def _is_a_sentence(rest: WordsAfterName) -> bool:
    return bool(PRONOUNS.intersection(rest.words[:1])) or rest.words[:1] in (["prs"], ["pr"])


@command(
    Usage(
        "find",
        "words",
        "search titles, descriptions, comments, authors and paths",
        ("search",),
        under="queue",
        is_paged=True,
        questions=_FIND_QUESTIONS,
        from_question="{topic} {component} {whose} {conditions}",
        is_a_sentence=_is_a_sentence,
    )
)
def find(asked: CommandRequest) -> Result:
    return listed(asked, partial(_matching, asked.ctx, asked.audience, asked.words_with_logins()))


def _matching(ctx: Context, audience: Audience, typed: str, tx: Connection) -> ItemList:
    text, qualifiers = split_qualifiers(typed)
    words, selection = typed_words(text), Selection.of(qualifiers, audience.display.reader)
    if not words:
        raise InputError(
            "Find what?", "Give words from a title or a comment, a login or a path, as in “find csv ana”."
        )
    if len(words) > _MAX_WORDS:
        raise InputError(f"A search takes at most {_MAX_WORDS} words.", "Give the rarest ones.")
    shown: list[Status] = []
    filtered_out = read = 0
    for status in _candidates(ctx, tx, audience, text):
        read += 1
        # Issues and bots' pull requests are found even where digests leave them out.
        if not audience.filters.admits(replace(status, kind=Kind.PULL, by_bot=False)):
            filtered_out += 1
        elif selection.admits(status):
            shown.append(status)
        if len(shown) > _MAX_FOUND:
            break
    patterns = [matcher([word]) for word in words]
    best = sorted(shown[:_MAX_FOUND], key=lambda s: -sum(bool(p.search(s.title or "")) for p in patterns))
    footnote = note(
        "There may be more; add a word" if len(shown) > _MAX_FOUND or read >= _MAX_READ else "",
        count_label(filtered_out, "more outside this channel's filters"),
    )
    return lists.found(f"find {typed}", best, typed, footnote.text, lambda s: _excerpt(ctx, s, words))


def _candidates(ctx: Context, tx: Connection, audience: Audience, text: str) -> Iterator[Status]:
    """Yield what has every word in its title, and then the rest; each the most recently active first."""
    if omissions.is_rebuilding(ctx, tx):  # The index may be empty until that is done.
        yield from status_cache.search(tx, audience.repos, text.split(), _MAX_READ)
        return
    terms, seen = query_terms(text), set()
    for in_title in (True, False):
        refs = search.matching(tx, audience.repos, terms, _MAX_READ, in_title=in_title)
        for some in chunks((ref for ref in refs if ref not in seen), _MAX_FOUND + 1):
            statuses = {status.ref: status for status in status_cache.get(tx, some)}
            yield from (statuses[ref] for ref in some if ref in statuses)
        seen.update(refs)


def _excerpt(ctx: Context, status: Status, terms: list[str]) -> SearchExcerpt | None:
    """Return where the words that the title lacks stand. Only the rows that are shown need this."""
    heading = f"{status.title} {status.author}"
    elsewhere = [term for term in terms if not matcher([term]).search(heading)]
    if not elsewhere:
        return None
    errors: dict[Ref, str] = {}
    with ctx.db.read() as tx:
        history = next(load_histories(ctx, tx, [status.ref]), None)
    with set_aside_on_error(status.ref, errors):
        return best_excerpt(searched_events(Discussion(history, ctx.rules)), elsewhere) if history else None
    return None
