"""Declares the commands that look back over a period: `digest`, `changes`, `report` and `weekly`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from bot.app.commands.base import CommandRequest, Result, command
from bot.app.query import coverage, omissions
from bot.app.query.digest import digest_between
from bot.app.query.loading import known_names, load_cards, load_first_pulls
from bot.app.query.report import load_report, period_warnings, report_answer
from bot.app.query.tags import tagged_period
from bot.commands.selection import parse_selection, split_branch
from bot.commands.tags import ANY_VERSION, TagRange, split_tag_range
from bot.commands.usage import HelpSection, Usage
from bot.digest.daily import Digest
from bot.digest.release_notes import release_notes
from bot.digest.report import WEEK
from bot.errors import InputError
from bot.render.digest import thread, title, warning_blocks
from bot.render.output.json import digest_data, release_notes_data, report_data
from bot.render.release_notes import release_notes_message
from bot.store import status_cache
from bot.times.dates import Period
from bot.times.periods import end_of, end_of_week

_DIGEST_QUESTIONS = """
    what went on TIME; what is new; summary of TIME; project news TIME; what is going on in the project;
    activity TIME; give me the digest TIME; recap TIME; anything interesting TIME;
    what was discussed TIME; what was opened TIME; highlights of TIME;
    what happened in the repository TIME; an overview of TIME; any news TIME; what happened TIME;
    daily summary; the roundup TIME; how was TIME; what has everybody been up to lately;
    TIME in a nutshell; what is the latest; what moved TIME; what is happening; project summary;
    what did people do TIME; TIME's activity; TIME's digest; what has been going on TIME
"""
_CHANGES_QUESTIONS = """
    what was merged TIME; what got in TIME; changelog TIME; write the release notes TIME;
    what did we ship TIME; list the merged pull requests TIME; which PART pull requests landed TIME;
    what is in the next release; recent merges; everything that went into main TIME;
    what was committed TIME; did anything merge TIME; draft notes for the release;
    what changed in PART TIME; new features and fixes TIME; what has been merged lately;
    what landed TIME; what got merged; what went in TIME; release notes TIME; merges TIME; merged TIME;
    what made it in TIME; what did PERSON get merged TIME; what is new in main TIME; PART merges TIME;
    what shipped in PART TIME; I need a list of changes for the announcement;
    which fixes were merged TIME; the changelog; what have we merged so far TIME;
    what has gone in since the last release
"""
_REPORT_QUESTIONS = """
    project statistics TIME; how many pull requests were merged TIME;
    how many did we open and close TIME; who are the top reviewers TIME; who did the most reviews;
    how fast do we respond; average time to merge TIME; is the backlog growing; show me the trend;
    metrics for the quarterly report; how healthy is the project; how many contributors did we have TIME;
    how many new contributors TIME; figures for the board TIME; compare TIME with the one before;
    are we getting slower; a chart of merges; how are we doing TIME; how long do reviews take;
    most active people TIME; merge rate TIME; opened versus merged TIME;
    is our backlog growing or shrinking; opened and closed TIME; is the review load spread evenly;
    numbers TIME; who reviewed the most TIME; the board report; give me some stats;
    time to first response; reviewer leaderboard; are we keeping up; how does TIME compare;
    what is our throughput; how many reviews did PERSON do TIME; community health numbers;
    are we merging more than before; how long does a pull request wait on average;
    is review getting faster; who merges the most; monthly report; who is doing the reviewing
"""


@command(
    Usage(
        "digest",
        "[period]",
        "what happened in the last day, or in 3d, this week, since feb 1",
        help_section=HelpSection.PERIOD,
        questions=_DIGEST_QUESTIONS,
        from_question="{past}",
    )
)
def digest(asked: CommandRequest) -> Result:
    ctx, options = asked.ctx, asked.options
    with_undated = bool(asked.shell) and not (asked.command.rest or options.since or options.until)
    period = asked.period(asked.command.rest, timedelta(days=1))
    made = digest_between(ctx, asked.audience, *period, undated=with_undated)

    def data() -> Iterator[object]:
        with ctx.db.read() as tx:
            yield digest_data(made, load_cards(ctx, tx, made.statuses, made.input.until))

    advice = list(_advice(asked, made)) if asked.shell else []
    return Result(lambda: thread(made, asked.audience.display), data, made.input.warnings, advice)


@command(
    Usage(
        "changes",
        "[filters] [period|since tag] [branch name]",
        "release notes: all that was merged",
        ("changelog",),
        help_section=HelpSection.PERIOD,
        is_paged=True,
        questions=_CHANGES_QUESTIONS,
        from_question="{component} {whose} {repo} {conditions} {past}",
    )
)
def changes(asked: CommandRequest) -> Result:
    ctx, audience, display = asked.ctx, asked.audience, asked.audience.display
    text, branch = split_branch(asked.words_with_names())
    if branch and asked.options.branch:
        raise InputError("That gives the branch twice.", "Give it in words or with --branch, not both.")
    text, tags = _tags_given(asked, text)
    with ctx.db.read() as tx:
        selection, words = parse_selection(text, known_names(tx, audience), reader=display.reader)
    if tags and words:
        raise InputError(
            f"“{words}” is no component, login or repository that I know.", "Give tags or dates, not both."
        )
    if tags:
        repo, tags, period = tagged_period(ctx, audience, selection.repos_among(audience.repos), tags)
        audience = replace(audience, repos=(repo,))
    elif ANY_VERSION.fullmatch(words.rpartition(" ")[2]) and not re.search("[0-9]{4}", words):
        raise InputError("I need the tag before it too.", "Say it as in “changes between v1.1 and v1.2”.")
    else:
        period = asked.period(words, WEEK)
    with ctx.db.read() as tx:
        active = status_cache.active(tx, audience.repos, period.start)
        first_pulls = load_first_pulls(ctx, tx, audience)
        branch = branch or asked.options.branch
        notes = release_notes(active, period, branch, audience.filters, first_pulls, selection.admits)
        undecided_warnings = selection.undecided_warnings([status for status in active if status.landed])
        warnings = (*period_warnings(ctx, tx, audience, period), *undecided_warnings)
    name = " · ".join(
        filter(None, [title(audience.repos, display), selection.describe(), tags and str(tags)])
    )
    typed, page = f"changes {asked.command.rest}".strip(), None if asked.shell else asked.command.page
    return Result(
        lambda: [release_notes_message(notes, name, display, warning_blocks(warnings), typed, page)],
        lambda: [release_notes_data(notes, warnings)],
        warnings,
    )


@command(
    Usage(
        "report",
        "[period]",
        "a period in figures, beside the one before",
        help_section=HelpSection.PERIOD,
        questions=_REPORT_QUESTIONS,
        from_question="{past}",
    )
)
def report(asked: CommandRequest) -> Result:
    return _report(asked, asked.period(asked.command.rest, WEEK))


@command(Usage("weekly", "[until date]", "the report of seven days, with the longest waits", under="report"))
def weekly(asked: CommandRequest) -> Result:
    now, until = asked.audience.display.now, asked.options.until
    end = end_of(until, now) if until else end_of_week(asked.command.rest, now)
    return _report(asked, Period(end - WEEK, end))


def _tags_given(asked: CommandRequest, text: str) -> tuple[str, TagRange | None]:
    """Return the other words, and the tags that they or the shell's flags give."""
    since, until, now = asked.options.since, asked.options.until, asked.audience.display.now
    others, by_flags = split_tag_range(f"since {since} until {until or 'now'}", now) if since else ("", None)
    text, in_words = split_tag_range(text, now)
    ends_at_a_tag = until is not None and ANY_VERSION.fullmatch(until) is not None
    if (by_flags and others) or (ends_at_a_tag and not by_flags) or (in_words and (since or until)):
        raise InputError("That mixes tags and dates.", "Give two tags, as in --since v1.1 --until v1.2.")
    return text, by_flags or in_words


def _report(asked: CommandRequest, period: Period) -> Result:
    with asked.ctx.db.read() as tx:
        figures, warnings = load_report(asked.ctx, tx, asked.audience, period)
    return Result(
        lambda: [report_answer(asked.ctx, asked.audience, period, figures, warnings)],
        lambda: [report_data(figures, warnings)],
        warnings,
    )


def _advice(asked: CommandRequest, made: Digest) -> Iterator[str]:
    """Tell whoever runs the bot of odd filters, and why a digest is empty."""
    ctx, audience = asked.ctx, asked.audience
    with ctx.db.read() as tx:
        for subscription in audience.subscriptions:
            yield from omissions.odd_filters(ctx, tx, audience.visible, subscription)
        if made.input.mails or made.input.changes:
            return
        held = coverage.held(ctx, tx, audience.repos)
    if held is None:
        yield "There is no dated mail. Import or pull some, or leave out --since and --until."
    else:
        first, last = (f"{time:%Y-%m-%d}" for time in held)
        yield f"No mail falls in that period. The mail held runs from {first} to {last}: try --until {last}."
