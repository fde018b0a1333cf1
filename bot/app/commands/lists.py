"""Declares `queue`, `stale` and `mine`, and pages any list."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.commands.base import CommandRequest, Result, command
from bot.app.context import Context
from bot.app.ingest import github_refresh
from bot.app.ingest.github_due import covers
from bot.app.query import coverage, freshness, omissions
from bot.app.query.digest import newcomers_among
from bot.app.query.loading import away_note, known_names, load_cards, suggested_reviewers
from bot.commands.parser import choose
from bot.commands.selection import KnownNames, Selection, parse_selection
from bot.commands.usage import HelpSection, Usage
from bot.digest import waits
from bot.digest.hidden import partition, without_snoozed
from bot.digest.personal import could_pick_up, personal_queue
from bot.digest.rows import row_of
from bot.errors import InputError
from bot.model import Reason, Status, Turn
from bot.names import contains_ignoring_case
from bot.render import lists
from bot.render.digest import warning_blocks
from bot.render.lists import ItemList
from bot.render.message import note
from bot.render.output.json import status_data
from bot.render.phrases import count_label, counted_if_any, duration
from bot.store import status_cache, teams
from bot.subscription import Filters
from bot.times.periods import past_period

# The turn or the reason that each word after `queue` asks for.
_KINDS = {
    "reviewers": Turn.REVIEWERS,
    "author": Turn.AUTHOR,
    "committer": Turn.COMMITTER,
    "ready": Turn.COMMITTER,
    "unreviewed": Reason.NO_REVIEW,
    "questions": Reason.QUESTION,
    "newcomers": None,
    "overdue": None,
    "closable": None,
}

_PICK_UP_CANDIDATES = 8
_ROWS_IN_A_SHELL = 50
_QUEUE_QUESTIONS = {
    "": """
        show the open pull requests; what is open; what is waiting; list everything that is pending;
        the backlog; how long is the queue; how many pull requests are waiting; open PART pull requests;
        what is open in PART; PART backlog; anything waiting in PART; which PART pull requests are there;
        PART pull requests; PART stuff; what is in flight; who is waiting on whom;
        count the open PART pull requests; what has waited longest; what is in the PART pile;
        what does the backlog look like; all open pull requests; PART queue; how many are open right now;
        what is going on with PART pull requests; the state of the PART queue; what is on the table for PART;
        list PART; what is outstanding
    """,
    "committer": """
        what can be merged; which pull requests are approved; anything good to go;
        what only needs a committer; approved pull requests that are not in yet; what can I merge now;
        mergeable PART pull requests; what is ready; what is waiting to be merged;
        anything green and approved; what could land TIME; what is ready to merge;
        approved but not merged yet; easy merges; what is just waiting for the merge button;
        anything I can land; which ones are ready to go in; low-hanging fruit to merge
    """,
    "reviewers": """
        what needs a review; which pull requests wait for reviewers; PART pull requests that need reviewing;
        the review queue; what is ready for review; give me something to review;
        what is back with the reviewer; anything I could review in PART; where can I help with reviews;
        what needs another look; what is waiting for a review; anything in PART that needs eyes;
        who needs a review; pull requests up for review; what is waiting on us
    """,
    "unreviewed": """
        what has nobody reviewed; unreviewed pull requests; pull requests without any review;
        what has no comments yet; which PART pull requests has nobody looked at; what has nobody picked up;
        unclaimed pull requests; what is still waiting for a first response; pull requests with zero reviews;
        what has nobody taken yet; anything unreviewed that I could take;
        which pull requests have no reviewer yet; what has had no feedback at all;
        pull requests nobody has claimed; what is up for grabs; pull requests that never got a look;
        what has nobody answered
    """,
    "author": """
        what waits for its author; pull requests blocked on their authors; where were changes requested;
        which ones are back with the contributor; PART pull requests where the author has to respond;
        where is the ball with the author; what is waiting on authors;
        which pull requests need changes from the submitter; where do contributors need to follow up
    """,
    "newcomers": """
        pull requests by newcomers; first-time contributors who are waiting; any first pull requests;
        new people who need a reply; are any new contributors being ignored;
        PART pull requests from first-timers; first-timers who need some love;
        anything from new contributors; pull requests from new folks; who is new and waiting;
        which pull requests are somebody's first
    """,
    "questions": """
        unanswered questions; who was asked something and has not answered;
        which pull requests have a question waiting
    """,
    "closable": """
        what can be closed; superseded pull requests that are still open; which pull requests were replaced
    """,
}
_STALE_QUESTIONS = """
    what has gone quiet; abandoned pull requests; what has nobody touched TIME;
    pull requests with no activity TIME; what has been forgotten; inactive PART pull requests;
    anything rotting; what is gathering dust; dead pull requests; which ones have not moved TIME;
    what has been sitting idle TIME; very old pull requests; stale PART pull requests;
    what fell through the cracks; pull requests older than TIME; what has not been updated in ages;
    what has stalled; oldest pull requests; which ones have been quiet the longest;
    stuff nobody has touched in a long time; what is stale; any zombies that we could close;
    what went cold; pull requests without updates TIME; what has been silent TIME; the oldest open ones;
    where has nothing happened TIME; which pull requests are collecting dust;
    what has been stuck forever; what has nobody followed up on in months; no activity TIME
"""
_MINE_QUESTIONS = """
    what waits for me; what do I have to do; what is on my plate; show my pull requests; my review queue;
    anything for me TIME; does anybody need me; am I blocking anything; which reviews do I owe;
    my to-do list; where is the ball in my court; what is assigned to me; how are my pull requests doing;
    what do I need to look at; did anybody ask me something; which pull requests need my review;
    what should I work on next; do I have anything pending; is it my turn anywhere; what have I claimed;
    remind me what I have to review; what waits for PERSON; what is PERSON busy with;
    PERSON's pull requests; open pull requests by PERSON; what does PERSON have to review;
    what is blocked on PERSON; how much is on PERSON's plate; PERSON's queue; what does PERSON have open;
    is PERSON holding anything up; what should I follow up on; pull requests that I opened;
    what needs my attention; anything that needs me; what am I supposed to be reviewing;
    what is in my inbox; what is in PERSON's pile; what is waiting on me; who is waiting for me;
    what should I review TIME; what is PERSON working on; my open stuff; status of my pull requests;
    which reviews does PERSON owe; where am I the bottleneck; what is PERSON up to; anything on me;
    do I owe anybody a reply; where am I needed; which pull requests am I on; what needs PERSON;
    what is my workload; anything I have to respond to; what is waiting on PERSON
"""

Lister = Callable[[Connection], ItemList]


@command(
    Usage(
        "queue",
        "[need] [filters]",
        "what waits on whom; a need is reviewers, author, ready, unreviewed, questions, newcomers, "
        "overdue or closable; a filter is a component, login or team, or as in -label:bug",
        help_section=HelpSection.WAITING,
        is_paged=True,
        questions=_QUEUE_QUESTIONS,
        from_question="{kind} {component} {whose} {repo} {conditions}",
    )
)
def queue(asked: CommandRequest) -> Result:
    return listed(asked, partial(_queue, asked.ctx, asked.audience, asked.words_with_names()))


@command(
    Usage(
        "stale",
        "[filters] [period]",
        "open PRs that nobody has touched for 14 days",
        under="queue",
        is_paged=True,
        questions=_STALE_QUESTIONS,
        from_question="{component} {whose} {repo} {conditions} {duration}",
    )
)
def stale(asked: CommandRequest) -> Result:
    return listed(asked, partial(_stale, asked.ctx, asked.audience, asked.words_with_names()))


@command(
    Usage(
        "mine",
        "[login] [filters]",
        "your PRs, and those that wait on you",
        ("my",),
        help_section=HelpSection.YOURS,
        is_paged=True,
        questions=_MINE_QUESTIONS,
        from_question="{person} {component} {repo} {conditions}",
    )
)
def mine(asked: CommandRequest) -> Result:
    audience, (typed, filters) = asked.audience, _split_login(asked)
    if asked.shell and not typed:
        raise InputError("Whose?", "Give a GitHub login.")
    login = asked.login_of(typed) if typed else asked.known_login()
    if not asked.shell:  # Whatever channel it is asked in, it covers every repository.
        snoozes_of = None if typed else asked.request.user
        audience = replace(audience, repos=tuple(sorted(audience.visible)), conversation_id=snoozes_of)
    is_reader = bool(asked.shell) or not typed
    lister = partial(list_of_person, asked.ctx, audience, login, is_reader=is_reader, filters=filters)
    return listed(replace(asked, audience=audience), lister)


def _split_login(asked: CommandRequest) -> tuple[str, str]:
    """Return the login that follows `mine`, if one does, and the filters."""
    first, _, rest = asked.command.rest.partition(" ")
    if not first or first.startswith("@") or asked.shell:
        return first, rest
    with asked.ctx.db.read() as tx:
        known = known_names(tx, replace(asked.audience, repos=tuple(asked.audience.visible)))
    is_a_filter = first.lower() == "not" or parse_selection(first, known, reader="me")[0].qualifiers
    return ("", asked.command.rest) if is_a_filter and not known.login(first) else (first, rest)


def listed(asked: CommandRequest, lister: Lister) -> Result:
    """Answer with one page of a list; or as JSON, with all of it."""
    ctx, page, size = asked.ctx, asked.command.page, _ROWS_IN_A_SHELL if asked.shell else lists.PAGE_ROWS
    listing = checked_list(ctx, asked.audience, lister, page, size)

    def data() -> Iterator[object]:
        with ctx.db.read() as tx:
            yield from map(status_data, load_cards(ctx, tx, listing.statuses))

    return Result(
        lambda: [listing.page(page, asked.audience.display, size).plus(*warning_blocks(listing.warnings))],
        data,
        listing.warnings,
    )


def checked_list(ctx: Context, audience: Audience, lister: Lister, page: int, size: int) -> ItemList:
    """Return a list with all its warnings, after checking the pull requests of one page with GitHub."""
    with ctx.db.read() as tx:
        listing = lister(tx)
    shown = [s for s in (*listing.on_page(page, size), listing.to_pick_up) if s and not s.ended]
    unchecked = github_refresh.check(ctx, shown, github_refresh.FOR_AN_ANSWER)
    with ctx.db.read() as tx:
        if any(covers(ctx, status.ref.repo) for status in shown):
            listing = lister(tx)
        behind = freshness.warnings(ctx, tx, audience, audience.repos)
        left_out = (*omissions.warnings(ctx, tx, audience), *omissions.slow_filters(audience.filters))
    return replace(listing, warnings=(*behind, *listing.warnings, *left_out, *unchecked))


def _queue(ctx: Context, audience: Audience, text: str, tx: Connection) -> ItemList:
    now = audience.display.now
    recent = status_cache.not_ended(tx, audience.repos, active_since=now - waits.LIVE_FOR)
    selection, word = _selection(tx, audience, text, reserved=[*_KINDS, *(kind[:-1] for kind in _KINDS)])
    kind = _kind(tx, audience, word) if word else None
    waiting = waits.queue(recent, now)
    if kind == "newcomers":
        new = newcomers_among(ctx, tx, audience.repos, recent, now)
        waiting = [status for status in waiting if status.ref in new]
    elif kind == "overdue":
        rows = (row_of(status, waits.need_of(status), None, audience.filters, now) for status in waiting)
        waiting = [row.status for row in rows if row.is_overdue(now)]
    elif kind == "closable":
        waiting = [status for status in recent if status.closable and waits.is_live(status, now)]
    elif kind:
        waiting = [status for status in waiting if _KINDS[kind] in (status.turn, status.reason)]
    shown, footnote = _apply_filters(tx, audience, waiting, selection)
    if selection.asks_for("is", "open"):  # GitHub would list these too.
        listed = {status.ref for status in waiting}
        others = [s for s in status_cache.not_ended(tx, audience.repos) if s.ref not in listed and not kind]
        count = sum(selection.admits(status) and audience.filters.admits(status) for status in others)
        footnote = note(footnote, count_label(count, "more are dormant or wait on nobody: see stale")).text
    narrowed_to = ", ".join(filter(None, [kind if kind not in tuple(Turn) else "", selection.describe()]))
    listing = lists.queue(f"queue {text}".strip(), shown, footnote, narrowed_to)
    return replace(listing, warnings=_selection_warnings(tx, audience, selection, waiting))


def _kind(tx: Connection, audience: Audience, word: str) -> str:
    try:
        return choose(word, list(_KINDS), "a queue, or a component, login or team that I know")
    except InputError as error:
        near = None if "Did you mean" in error.fix else known_names(tx, audience).near_login(word.split()[-1])
        raise InputError(error.cause, f"Did you mean {near}?" if near else error.fix) from None


def _selection(
    tx: Connection, audience: Audience, text: str, reserved: Collection[str] = ()
) -> tuple[Selection, str]:
    if not text or text.lower() in reserved:
        return Selection(), text
    selection, rest = parse_selection(text, known_names(tx, audience), reserved, audience.display.reader)
    if selection.asks_for("is", "merged", "closed") or selection.asks_for("merged-by"):
        raise InputError("This lists only what is open.", "For what was merged, say “changes”.")
    return selection, rest


def _selection_warnings(
    tx: Connection, audience: Audience, selection: Selection, statuses: Sequence[Status]
) -> tuple[str, ...]:
    """Say what a selection could not decide, and which of its names may be mistaken."""
    logins = [login for one in selection.qualifiers for login in one.logins]
    repos = {repo for one in selection.qualifiers if one.key == "repo" for repo in one.values}
    also_teams = sorted(teams.members(tx).keys() & repos) if repos else []
    return (
        *selection.undecided_warnings(statuses),
        *_near_misses(tx, audience, logins),
        *(f"That is the repository; for the team, say @{team}." for team in also_teams),
    )


def _near_misses(tx: Connection, audience: Audience, logins: Sequence[str]) -> list[str]:
    known = known_names(tx, audience) if logins else KnownNames()
    near = {login: known.near_login(login) for login in logins}
    return [
        f"I have not seen {login} lately. Did you mean {meant}?" for login, meant in near.items() if meant
    ]


def _stale(ctx: Context, audience: Audience, text: str, tx: Connection) -> ItemList:
    now = audience.display.now
    selection, period = _selection(tx, audience, text)
    start, end = past_period(period, now) if period else (now - waits.STALE_AFTER, now)
    if end < now:
        raise InputError(
            "A pull request is stale if it is silent until now.", "Say it as in 30d, or since feb 1."
        )
    silence = now - start
    silent = waits.stale(status_cache.not_ended(tx, audience.repos), now, silence)
    shown, footnote = _apply_filters(tx, audience, silent, selection)
    footnote = note(selection.describe() and f"Only {selection.describe()}", footnote).text
    listing = lists.stale(f"stale {text}".strip(), shown, duration(silence), footnote)
    gaps = coverage.warnings(ctx, tx, audience, now - silence, now)
    return replace(listing, warnings=(*gaps, *_selection_warnings(tx, audience, selection, silent)))


def list_of_person(
    ctx: Context, audience: Audience, login: str, tx: Connection, *, is_reader: bool, filters: str = ""
) -> ItemList:
    now = audience.display.now
    involving = partial(status_cache.involving, tx, audience.repos, active_since=now - waits.LIVE_FOR)
    theirs = involving(login)
    if not theirs and (of_the_app := involving(f"{login}[bot]")):
        login, theirs = f"{login}[bot]", of_the_app
    selection, other_words = _selection(tx, audience, filters)
    if other_words:
        raise InputError(f"“{other_words}” is no filter that I know.", "Say it as in “mine ana C++”.")
    wanted = list(filter(selection.admits, theirs))
    awake = without_snoozed(wanted, audience.snoozes(tx), now)
    listing = lists.mine(login, personal_queue(login, awake, now), is_reader=is_reader)
    if filters:
        listing = replace(listing, command=f"{listing.command} {filters}")
    snoozed = count_label(len(wanted) - len(awake), "snoozed")
    footnote = note(
        filters and f"Only {selection.describe()}", snoozed, away_note(ctx, tx, [login], audience.display)
    )
    near_misses = [] if theirs else _near_misses(tx, audience, [login])
    return replace(
        listing,
        footnote=footnote.text,
        when_empty="" if near_misses else "None is like that." if filters else listing.when_empty,
        warnings=(
            *near_misses,
            *_selection_warnings(tx, audience, selection, [s for s in theirs if not s.ended]),
        ),
        to_pick_up=None if filters or near_misses else _to_pick_up(ctx, tx, audience, login),
    )


def _to_pick_up(ctx: Context, tx: Connection, audience: Audience, login: str) -> Status | None:
    """Return the longest unclaimed wait that they are a likely reviewer of, or else the longest."""
    now = audience.display.now
    recent = status_cache.not_ended(tx, audience.repos, active_since=now - waits.LIVE_FOR)
    free = could_pick_up(login, without_snoozed(recent, audience.snoozes(tx), now), now)[:_PICK_UP_CANDIDATES]
    for status in free:
        if contains_ignoring_case(login, [one.login for one in suggested_reviewers(ctx, tx, status)]):
            return status
    return next(iter(free), None)


def _apply_filters(
    tx: Connection, audience: Audience, statuses: Sequence[Status], selection: Selection
) -> tuple[list[Status], str]:
    """Return the items to show, and a footnote that counts the snoozed and bots' ones."""
    wanted = [status for status in statuses if selection.admits(status) and audience.filters.admits(status)]
    names_them = (
        selection.asks_for("author")
        or selection.asks_for("is", "draft")
        or selection.asks_for("draft", "true")
    )
    hiding = Filters(wip=True, bots="show") if names_them else audience.filters
    visible = partition(wanted, hiding, audience.snoozes(tx), audience.display.now)
    counts = count_label(visible.snoozed, "snoozed"), counted_if_any(visible.by_bots, "bot PR")
    return visible.shown, note(*counts).text
