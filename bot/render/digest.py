"""A digest: one channel message, then its thread."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from bot.digest.daily import Digest, Scene
from bot.digest.waits import Need, Wait
from bot.model import Kind, Reason, State, Status
from bot.render import cards
from bot.render.message import (
    Block,
    Heading,
    Label,
    Line,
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
from bot.render.phrases import Viewpoint, counted, if_any, is_sister, names, short_name, tally
from bot.render.sanitize import shortened

_LABELS = {
    Need.NEWCOMER: Label("First PR seen, no reply", "👋"),
    Need.QUESTION: Label("Question waiting", "❓"),
    Need.BACK: Label("Back with the reviewer", "🔁"),
    Need.READY: Label("Ready to merge", "✅"),
    Need.UNREVIEWED: Label("No review seen", "👀"),
    Need.AUTHOR: Label("With the author", "✏️"),
}
_QUESTION_CHARS = 100
_MERGES_IN_CHANNEL = 3
_WAITS_IN_THREAD = 5  # of each need
_ENDINGS_IN_THREAD = 15
_BARE_NUMBERS = 20


def thread(digest: Digest, view: Viewpoint) -> list[Message]:
    view = view.as_of(digest.scene.until)
    replies = [
        *(cards.thread_card(change, view) for change in digest.cards),
        _more_waits(digest, view),
        _routine(digest, view),
    ]
    return [_channel_message(digest, view), *(reply for reply in replies if reply.blocks)]


def title(scene: Scene, view: Viewpoint) -> str:
    """Sister repositories go under their project's name: arrow-site is "arrow"."""
    projects = [repo for repo in scene.repos if not is_sister(repo, view.home)]
    return (
        names([short_name(repo) for repo in sorted(projects, key=lambda r: r != view.home)]) or "No mail yet"
    )


def warnings(texts: Iterable[str]) -> list[Block]:
    return [Text(line("⚠️ ", text)) for text in texts]


def _wait_row(wait: Wait, view: Viewpoint) -> Line:
    status = wait.status
    who = names(status.waiting_on, most=2)
    if wait.need is Need.QUESTION:
        asked = f"“{_question(status.quote.text)}”" if status.quote else ""
        detail = ": ".join(filter(None, [who and f"for {who}", asked]))
    elif wait.need is Need.BACK:
        promised = status.reason is Reason.REVIEW_PROMISED
        detail = f"{who or 'a reviewer'} promised a review" if promised else who and f"for {who}"
    elif wait.need is Need.READY:
        detail = cards.reason(status)
    else:
        detail = f"by {status.author}" if status.author else ""
    age = view.age(status.waiting_since)
    return dotted(view.item(status), detail, f"still waiting, {age}" if wait.reminder else age)


def _question(quote: str) -> str:
    """What leads up to a question goes before the question is cut."""
    if len(quote) > _QUESTION_CHARS and quote.endswith("?"):
        quote = quote.rpartition(". ")[2]
    return shortened(quote, _QUESTION_CHARS)


def _channel_message(digest: Digest, view: Viewpoint) -> Message:
    scene = digest.scene
    date = (
        "where things stand" if scene.overview else view.day(scene.until) if scene.since else "undated mail"
    )
    heading = f"{title(scene, view)} · {date}"
    figures = note(
        tally(len(digest.merged), "merged"),
        tally(len(digest.opened), "opened"),
        tally(len(digest.closed), "closed"),
        "in the last 7 days" if scene.overview else _period(scene, view),
        f"from {counted(scene.mails, 'mail')}" + (" in all" if scene.overview else ""),
    )
    return message(
        f"{heading}: {tally(len(digest.top), 'to look at · ')}{figures.text}",
        Heading(heading),
        figures,
        *warnings(scene.warnings),
        *_wait_sections(digest.top, view, rows=len(digest.top)),
        *_merge_highlights(digest.merged, view),
        None if digest.has_news or scene.warnings else Text(line("Nothing new needs anybody.")),
        _footer(digest, view),
    )


def _period(scene: Scene, view: Viewpoint) -> str:
    if scene.since is None or timedelta(hours=22) <= scene.until - scene.since <= timedelta(hours=26):
        return ""
    brief = scene.until - scene.since < timedelta(days=1)
    return f"since {view.moment(scene.since) if brief else view.day(scene.since)}"


def _footer(digest: Digest, view: Viewpoint) -> Note:
    counts = [
        tally(len(digest.rest), "more in the thread"),
        if_any(digest.other_waits, "other wait"),
        tally(digest.parked, "parked"),
        tally(digest.snoozed, "snoozed"),
        tally(digest.dormant, "dormant"),
        if_any(len(digest.by_bots), "bot PR"),
    ]
    return note(*counts, f"{view.command} queue" if digest.other_waits or digest.rest else "")


def _wait_sections(waits: Sequence[Wait], view: Viewpoint, *, rows: int) -> list[Block]:
    blocks: list[Block] = []
    for need in Need:
        group = [wait for wait in waits if wait.need is need]
        shown = [_wait_row(wait, view) for wait in group[:rows]]
        blocks += section(_LABELS[need], [*shown, *_overflow([wait.status for wait in group[rows:]], view)])
    return blocks


def _overflow(statuses: Sequence[Status], view: Viewpoint) -> list[Line]:
    """What has no room for a row of its own is still a link away."""
    links = [line(" ", Span(view.number(status.ref), status.url)) for status in statuses[:_BARE_NUMBERS]]
    rest = len(statuses) - len(links)
    return [line("Also", *links, f" and {rest} more" if rest else "")] if links else []


def _merge_highlights(merged: Sequence[Status], view: Viewpoint) -> tuple[Block, ...]:
    shown = [line(view.item(status), _doubt(status)) for status in merged[:_MERGES_IN_CHANNEL]]
    of = f" ({len(shown)} of {len(merged)})" if len(merged) > len(shown) else ""
    return section(Label(f"Merged{of}", "🟣"), shown)


def _doubt(status: Status) -> str:
    if status.ending and status.ending.reverted:
        return " (reverted)"
    return " (probably)" if status.state is State.PROBABLY_MERGED else ""


def _more_waits(digest: Digest, view: Viewpoint) -> Message:
    carded = {change.after.ref for change in digest.cards}
    rest = [wait for wait in digest.rest if wait.status.ref not in carded]
    return message(counted(len(rest), "more wait"), *_wait_sections(rest, view, rows=_WAITS_IN_THREAD))


def _routine(digest: Digest, view: Viewpoint) -> Message:
    def rows(statuses: Sequence[Status]) -> list[Line]:
        shown, rest = statuses[:_ENDINGS_IN_THREAD], statuses[_ENDINGS_IN_THREAD:]
        lines = [dotted(line(view.item(s), _doubt(s)), s.author and f"by {s.author}") for s in shown]
        return lines + _overflow(rest, view)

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
        note(bots and f"{counted(len(digest.by_bots), 'PR')} by {bots}", tally(landed, "merged")),
    )
