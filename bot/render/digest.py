"""Builds a digest's channel message and its thread."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from bot.digest.daily import Digest, DigestInput
from bot.digest.waits import Need, Wait
from bot.model import Kind, Reason, State, Status
from bot.names import is_sibling_repo, short_name
from bot.render import cards, verdicts
from bot.render.message import (
    Block,
    Heading,
    Label,
    Line,
    Message,
    Note,
    Text,
    dotted,
    line,
    message,
    note,
    section,
    with_code,
)
from bot.render.phrases import DisplayContext, count_label, counted, counted_if_any, names
from bot.text import shortened

_LABELS = {
    Need.NEWCOMER: Label("First PR seen, no reply", "👋"),
    Need.QUESTION: Label("Question waiting", "❓"),
    Need.BACK: Label("Back with the reviewer", "🔁"),
    Need.READY: Label("Ready to merge", "✅"),
    Need.APPROVED: Label("Approved", "👍"),
    Need.CLOSE: Label("Can be closed", "🧹"),
    Need.UNREVIEWED: Label("No review seen", "👀"),
    Need.AUTHOR: Label("With the author", "✏️"),
}
_QUESTION_CHARS = 100
_MERGES_IN_CHANNEL = 3
_WAITS_IN_THREAD = 5  # of each need
_ENDINGS_IN_THREAD = 25


def thread(digest: Digest, display: DisplayContext) -> list[Message]:
    display = display.as_of(digest.input.until).listing(digest.statuses)
    replies = [
        *(
            cards.card_message(card, display, digest.input.since).plus(cards.buttons(card))
            for card in (*digest.cards, *digest.outcomes)
        ),
        _more_waits(digest, display),
        _merged_closed_opened(digest, display),
    ]
    return [_channel_message(digest, display), *(reply for reply in replies if reply.blocks)]


def title(repos: Sequence[str], display: DisplayContext) -> str:
    """Name a digest's projects. Sibling repositories go under the main one: arrow-site is "arrow"."""
    projects = [repo for repo in repos if not is_sibling_repo(repo, display.default_repo)]
    return (
        names([short_name(repo) for repo in sorted(projects, key=lambda r: r != display.default_repo)])
        or "No mail yet"
    )


def warning_blocks(texts: Iterable[str]) -> list[Block]:
    return [Text(line("⚠️ ", text)) for text in texts]


def _wait_row(wait: Wait, display: DisplayContext) -> Line:
    status = wait.status
    who = verdicts.waited_on(status)
    if wait.need is Need.QUESTION:
        asked = f"“{_question(status.quote.text)}”" if status.quote else ""
        detail = ": ".join(filter(None, [who, asked]))
    elif status.reason is Reason.CLAIMED:
        detail = verdicts.reason(status)
    elif wait.need is Need.BACK:
        promised = status.reason is Reason.REVIEW_PROMISED
        detail = verdicts.reason(status) if promised else who
    elif wait.need in (Need.READY, Need.APPROVED):
        detail = verdicts.reason(status)
    elif status.closable:
        detail = verdicts.why_closable(status.closable, display)
    else:
        asked = who if wait.need is not Need.AUTHOR else ""
        detail = note(status.author and f"by {status.author}", asked).text
    age = display.age(status.waiting_since)
    return dotted(display.item(status), with_code(detail), f"still waiting, {age}" if wait.reminder else age)


def _question(quote: str) -> str:
    """Shorten a quoted question, dropping the sentences before it first."""
    if len(quote) > _QUESTION_CHARS and quote.endswith("?"):
        quote = quote.rpartition(". ")[2]
    return shortened(quote, _QUESTION_CHARS)


def _channel_message(digest: Digest, display: DisplayContext) -> Message:
    digest_input = digest.input
    date = (
        "where things stand"
        if digest_input.overview
        else display.day(digest_input.until)
        if digest_input.since
        else "undated mail"
    )
    heading = f"{title(digest_input.repos, display)} · {date}"
    figures = note(
        count_label(len(digest.merged), "merged"),
        count_label(len(digest.opened), "opened"),
        count_label(len(digest.closed), "closed"),
        "in the last 7 days" if digest_input.overview else _period(digest_input, display),
        f"from {counted(digest_input.mails, 'mail')}{' in all' if digest_input.overview else ''}"
        if digest_input.mails or not (digest_input.changes or digest_input.quiet)
        else "",
    )
    return message(
        f"{heading}: {count_label(len(digest.top), 'to look at · ')}{figures.text}",
        Heading(heading),
        figures,
        *warning_blocks(digest_input.warnings),
        *_wait_sections(digest.top, display, rows=len(digest.top)),
        *_merge_highlights(digest.merged, display),
        None if digest.has_news or digest_input.warnings else Text(line("Nothing new needs anybody.")),
        _footer(digest, display),
    )


def _period(digest_input: DigestInput, display: DisplayContext) -> str:
    if digest_input.since is None or timedelta(
        hours=22
    ) <= digest_input.until - digest_input.since <= timedelta(hours=26):
        return ""
    brief = digest_input.until - digest_input.since < timedelta(days=1)
    return f"since {display.moment(digest_input.since) if brief else display.day(digest_input.since)}"


def _footer(digest: Digest, display: DisplayContext) -> Note:
    counts = [
        count_label(len(digest.rest), "more in the thread"),
        counted_if_any(digest.other_waits, "other wait"),
        count_label(digest.parked, "parked"),
        count_label(digest.snoozed, "snoozed"),
        count_label(digest.dormant, "dormant"),
        counted_if_any(len(digest.by_bots), "bot PR"),
    ]
    return note(*counts, f"{display.command} queue" if digest.other_waits or digest.rest else "")


def _wait_sections(waits: Sequence[Wait], display: DisplayContext, *, rows: int) -> list[Block]:
    blocks: list[Block] = []
    for need in Need:
        group = [wait for wait in waits if wait.need is need]
        shown = [_wait_row(wait, display) for wait in group[:rows]]
        blocks += section(_LABELS[need], [*shown, *_and_more(len(group[rows:]), f"{display.command} queue")])
    return blocks


def _and_more(count: int, command: str = "") -> list[Line]:
    return [line(f"and {count} more", command and f": {command}")] if count else []


def _merge_highlights(merged: Sequence[Status], display: DisplayContext) -> tuple[Block, ...]:
    shown = [line(display.item(status), merge_note(status)) for status in merged[:_MERGES_IN_CHANNEL]]
    of = f" ({len(shown)} of {len(merged)})" if len(merged) > len(shown) else ""
    return section(Label(f"Merged{of}", "🟣"), shown)


def merge_note(status: Status) -> str:
    if status.ending and status.ending.reverted:
        return " (reverted)"
    return " (probably)" if status.state is State.PROBABLY_MERGED else ""


def _more_waits(digest: Digest, display: DisplayContext) -> Message:
    carded = {card.status.ref for card in (*digest.cards, *digest.outcomes)}
    rest = [wait for wait in digest.rest if wait.status.ref not in carded]
    return message(counted(len(rest), "more wait"), *_wait_sections(rest, display, rows=_WAITS_IN_THREAD))


def _merged_closed_opened(digest: Digest, display: DisplayContext) -> Message:
    def rows(statuses: Sequence[Status]) -> list[Line]:
        shown, rest = statuses[:_ENDINGS_IN_THREAD], statuses[_ENDINGS_IN_THREAD:]
        lines = [dotted(line(display.item(s), merge_note(s)), s.author and f"by {s.author}") for s in shown]
        return lines + _and_more(len(rest))

    named = {wait.status.ref for wait in (*digest.top, *digest.rest)}
    opened = [status for status in digest.opened if status.ref not in named and not status.ended]
    bots = names(sorted({status.author for status in digest.by_bots if status.author}))
    landed = sum(status.landed for status in digest.by_bots)
    return message(
        "Merged, closed and opened",
        *section(Label("Merged", "🟣"), rows(digest.merged)),
        *section(
            Label("Closed, no merge seen", "⚪"), rows([s for s in digest.closed if s.kind is Kind.PULL])
        ),
        *section(Label("Issues closed", "⚪"), rows([s for s in digest.closed if s.kind is Kind.ISSUE])),
        *section(Label("Also opened", "🟢"), rows(opened)),
        note(bots and f"{counted(len(digest.by_bots), 'PR')} by {bots}", count_label(landed, "merged")),
    )
