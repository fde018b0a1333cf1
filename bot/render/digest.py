"""Builds a digest's channel message and its thread."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from bot.digest.daily import Digest, DigestInput
from bot.digest.rows import Group, Row
from bot.digest.waits import Need
from bot.model import Kind, Reason, State, Status, Turn
from bot.names import is_sibling_repo, owner_of, short_name
from bot.render import cards, verdicts
from bot.render.actions import card_buttons, row_menu
from bot.render.comments import ai_topic
from bot.render.message import (
    Block,
    Heading,
    Label,
    Links,
    Message,
    Note,
    Span,
    Text,
    dotted,
    line,
    message,
    note,
    section,
)
from bot.render.phrases import DisplayContext, count_label, counted, names

_LABELS = {
    Group.READY: Label("Ready to merge", "✅"),
    Group.APPROVED: Label("Approved", "👍"),
    Group.NOBODY_HAS_IT: Label("Nobody has it, oldest first", "👀"),
    Group.OVERDUE: Label("Overdue", "⏰"),
    Group.CAN_BE_CLOSED: Label("Can be closed", "🧹"),
    Group.UNDER_DISCUSSION: Label("Under discussion", "💬"),
}
_TURNS = {
    Turn.REVIEWERS: "for reviewers",
    Turn.COMMITTER: "for a committer",
    Turn.AUTHOR: "for authors",
    Turn.NOBODY: "for nobody",
    Turn.UNKNOWN: "unclear",
}
_MANY_PROJECTS = 10  # and so probably a whole organisation
_MERGED_BY_TITLE, _OPENED_BY_TITLE, _CLOSED_BY_TITLE = 8, 4, 2
_MAX_LINKS = 30
_MAX_MORE_OVERDUE = 100


def thread(digest: Digest, display: DisplayContext) -> list[Message]:
    display = display.as_of(digest.input.until).listing(digest.statuses)
    replies = [
        *(
            cards.card_message(c, display, digest.input.since).plus(card_buttons(c, display))
            for c in digest.cards
        ),
        _more_overdue(digest, display),
        _merges_and_the_rest(digest, display),
    ]
    return [_channel_message(digest, display), *(reply for reply in replies if reply.blocks)]


def title(repos: Sequence[str], display: DisplayContext) -> str:
    """Name a digest's team, or else its projects. Siblings go under the main one: arrow-site is "arrow"."""
    if display.teams:
        return names(display.teams)
    projects = [repo for repo in repos if not is_sibling_repo(repo, display.default_repo)]
    if len(projects) >= _MANY_PROJECTS and len(set(map(owner_of, projects))) == 1:
        return f"{owner_of(projects[0])}, {len(repos):,} repositories"
    return (
        names([short_name(repo) for repo in sorted(projects, key=lambda r: r != display.default_repo)])
        or "No mail yet"
    )


def warning_blocks(texts: Iterable[str]) -> list[Block]:
    return [Text(line("⚠️ ", text)) for text in texts]


def _channel_message(digest: Digest, display: DisplayContext) -> Message:
    given = digest.input
    date = (
        "where things stand"
        if given.overview
        else display.day(given.until)
        if given.since
        else "undated mail"
    )
    heading = f"{title(given.repos, display)} · {date}"
    figures = note(
        count_label(len(digest.merged), "merged"),
        count_label(len(digest.opened), "opened"),
        count_label(len(digest.closed), "closed"),
        "in the last 7 days" if given.overview else _period(given, display),
        f"from {counted(given.mails, 'mail')}{' in all' if given.overview else ''}" if given.mails else "",
    )
    lists = (("Mine", "mine"), ("Queue", "queue")) if digest.turns else ()
    summary = note(count_label(len(digest.top), "to look at"), figures.text).text
    return message(
        f"{heading}: {summary}" if summary else heading,
        Heading(heading),
        _standing(digest),
        *warning_blocks(given.warnings),
        *(block for group in Group for block in _section(digest, group, display)),
        None if digest.has_news or given.warnings else Text(line("Nothing new needs anybody.")),
        figures,
        row_menu([row.status for row in digest.top], display, *lists),
    )


def _standing(digest: Digest) -> Note:
    """Count the live pull requests by who must act, and those that are left out."""
    by_turn = ", ".join(count_label(digest.turns[t], who) for t, who in _TURNS.items() if digest.turns.get(t))
    return note(
        ": ".join(filter(None, [count_label(sum(digest.turns.values()), "active"), by_turn])),
        count_label(digest.parked, "parked"),
        count_label(digest.snoozed, "snoozed"),
        count_label(digest.dormant, "dormant"),
    )


def _section(digest: Digest, group: Group, display: DisplayContext) -> tuple[Block, ...]:
    rows, label = [row for row in digest.top if row.group is group], _LABELS[group]
    of = f" ({len(rows)} of {digest.sizes[group]})" if digest.sizes.get(group, 0) > len(rows) else ""
    lines = (dotted(display.item(row.status), *_details(row, digest, display)) for row in rows)
    return section(Label(label.text + of, label.icon), lines)


def _details(row: Row, digest: Digest, display: DisplayContext) -> list[str]:
    status, age = row.status, display.age(row.status.waiting_since)
    if row.group is Group.UNDER_DISCUSSION and row.change:
        writers = list(dict.fromkeys(event.actor for event in row.change.comments if event.actor))
        talk = f"{counted(len(row.change.comments), 'comment')} by {names(writers)}"
        return [talk, ai_topic(digest.headlines.get(status.ref))]
    if status.closable:
        return [verdicts.why_closable(status.closable, display)]
    if row.group is Group.NOBODY_HAS_IT:
        by = ", ".join(
            filter(None, [status.author and f"by {status.author}", "first PR" * (row.need is Need.NEWCOMER)])
        )
        suggested = digest.suggested.get(status.ref)
        why = "" if status.reason is Reason.NO_REVIEW else verdicts.reason(status)
        late = "overdue" if row.deadline and row.is_overdue(digest.input.until) else ""
        return [by, why, age, late, f"ask {suggested}?" if suggested else verdicts.waited_on(status)]
    if row.group is Group.OVERDUE and status.reason is not Reason.CLAIMED and not status.waiting_on_members:
        return [verdicts.waited_on(status) or "probably for a reviewer", verdicts.reason(status), age]
    return [verdicts.reason(status), age]


def _more_overdue(digest: Digest, display: DisplayContext) -> Message:
    rows = digest.more_overdue
    lines = (
        dotted(display.item(row.status), *_details(row, digest, display)) for row in rows[:_MAX_MORE_OVERDUE]
    )
    more = count_label(len(rows[_MAX_MORE_OVERDUE:]), f"more: {display.command} queue overdue")
    return message("Also overdue", *section(Label("Also overdue", "⏰"), lines), note(more))


def _period(digest_input: DigestInput, display: DisplayContext) -> str:
    since, until = digest_input.since, digest_input.until
    if since is None or timedelta(hours=22) <= until - since <= timedelta(hours=26):
        return ""
    return f"since {display.moment(since) if until - since < timedelta(days=1) else display.day(since)}"


def _merge_note(status: Status) -> str:
    if status.ending and status.ending.reverted:
        return " (reverted)"
    return " (probably)" if status.state is State.PROBABLY_MERGED else ""


def _merges_and_the_rest(digest: Digest, display: DisplayContext) -> Message:
    def named(label: Label, statuses: Sequence[Status], most: int) -> list[Block]:
        """Name the first few by title, and link the others by number."""
        rows = [line(display.item(status), _merge_note(status)) for status in statuses[:most]]
        return [*section(label, rows), *_links("And", statuses[most:], display)]

    in_channel = {row.status.ref for row in digest.top}
    opened = [status for status in digest.opened if status.ref not in in_channel and not status.ended]
    closed = [status for status in digest.closed if status.kind is Kind.PULL]
    bots = names(sorted({status.author for status in digest.by_bots if status.author}))
    landed = sum(status.landed for status in digest.by_bots)
    return message(
        "Merged, opened and closed",
        *named(Label("Merged", "🟣"), digest.merged, _MERGED_BY_TITLE),
        *named(Label("Opened", "🟢"), opened, _OPENED_BY_TITLE),
        *named(Label("Closed, no merge seen"), closed, _CLOSED_BY_TITLE),
        *_links("Issues closed", [s for s in digest.closed if s.kind is Kind.ISSUE], display),
        *_links(
            "Also waiting",
            [row.status for row in digest.rest if not row.is_repeated(digest.input.until)],
            display,
        ),
        note(bots and f"{counted(len(digest.by_bots), 'PR')} by {bots}", count_label(landed, "merged")),
    )


def _links(label: str, statuses: Sequence[Status], display: DisplayContext) -> list[Block]:
    spans = [Span(display.number(status.ref), status.url) for status in statuses[:_MAX_LINKS]]
    more = [Span(f"and {len(statuses) - _MAX_LINKS} more")] if statuses[_MAX_LINKS:] else []
    return [Links(label, (*spans, *more))] if spans else []
