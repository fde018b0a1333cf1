"""Declares `find`."""

from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.commands.base import CommandRequest, Result, command
from bot.app.commands.lists import listed
from bot.app.context import Context
from bot.app.history import load_histories, set_aside_on_error
from bot.commands.questions.interpret import PRONOUNS
from bot.commands.usage import Usage, WordsAfterName
from bot.errors import InputError
from bot.model import Kind, Ref, Status
from bot.render import lists
from bot.render.lists import ItemList
from bot.render.message import note
from bot.render.phrases import count_label
from bot.review import Discussion
from bot.review.search_text import SearchExcerpt, best_excerpt, matcher, searched_events, terms_of
from bot.store import search, status_cache

_MAX_FOUND = 300
_MAX_TERMS = 12
_FEW_REPOS = 30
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
        from_question="{topic} {component} {person}",
        is_a_sentence=_is_a_sentence,
    )
)
def find(asked: CommandRequest) -> Result:
    return listed(asked, partial(_matching, asked.ctx, asked.audience, asked.words_with_logins()))


def _matching(ctx: Context, audience: Audience, text: str, tx: Connection) -> ItemList:
    words, terms = [word.strip('@"“”`*') for word in text.split()], terms_of(text)
    if not terms:
        raise InputError(
            "Find what?", "Give words from a title or a comment, a login or a path, as in “find csv ana”."
        )
    if len(terms) > _MAX_TERMS:
        raise InputError(f"A search takes at most {_MAX_TERMS} words.", "Give the rarest ones.")
    ranked = search.matching(tx, audience.repos, terms)
    by_ref = {status.ref: status for status in status_cache.get(tx, ranked[:_MAX_FOUND])}
    found = {ref: by_ref[ref] for ref in ranked if ref in by_ref}
    if (
        len(found) < _MAX_FOUND and len(audience.repos) <= _FEW_REPOS
    ):  # The index finds no "set" in "dataset".
        found |= {status.ref: status for status in status_cache.search(tx, audience.repos, words, _MAX_FOUND)}
    # Issues and bots' pull requests are found even where digests leave them out.
    shown = [s for s in found.values() if audience.filters.admits(replace(s, kind=Kind.PULL, by_bot=False))]
    is_cut = max(len(ranked), len(shown)) > _MAX_FOUND
    footnote = note(
        f"Only the best {_MAX_FOUND} are listed; add a word" if is_cut else "",
        count_label(len(found) - len(shown), "more outside this channel's filters"),
    )
    return lists.found(
        f"find {text}", shown[:_MAX_FOUND], text, footnote.text, lambda s: _excerpt(ctx, s, terms)
    )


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
