"""Answers as JSON. These field names are a public contract: add to them, and change none."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from bot.digest.cards import Card, News
from bot.digest.daily import Digest
from bot.digest.release_notes import ReleaseNotes
from bot.digest.report import Figures, Report
from bot.digest.rows import Row
from bot.model import Ref, Status
from bot.render.reviewers import why
from bot.review import Summary
from bot.review.quotes import CardQuote
from bot.review.reviewers import Suggestion
from bot.review.threads import Thread

Json = dict[str, Any]


def status_data(card: Card) -> Json:
    status, summary, ending = card.status, card.summary, card.status.ending
    points = () if status.ended else summary.points
    return {
        "repo": status.ref.repo,
        "number": status.ref.number,
        "url": status.url,
        "kind": status.kind,
        "title": status.title,
        "author": status.author,
        "state": status.state,
        "turn": status.turn,
        "turn_basis": None if status.ended else status.basis,
        "ready_to_merge": status.is_ready,
        "reason": status.reason,
        "reason_url": status.reason_url,
        "waiting_on": status.waiting_on,
        "waiting_since": _iso(status.waiting_since),
        "requested_reviewers": status.requested,
        "teams": status.teams,
        "base_branch": status.base_branch,
        "approved_by": summary.approved_by,
        "participants": status.participants,
        "comments": status.comments,
        "review_comments": status.review_comments,
        "files": status.files,
        "changed_files": status.changed_files,
        "summary": summary.description.replace("`", "") or None,
        "quotes": [_said(quote) | {"at": _iso(quote.event.at)} for quote in summary.quotes],
        "picked_by": summary.picked_by,
        "model_summary": _model_summary(summary),
        "quote": _quote(points),
        "points": [_said(point) | {"response": "none"} for point in points],
        "open_threads": len(summary.open_threads),
        "settled_threads": len(summary.threads) - len(summary.open_threads),
        "replaced_by": summary.closable.replaced_by if summary.closable else None,
        "based_on": status.base_pull,
        "decision": _quote(summary.quotes) if status.ended else None,
        "corrected_by": status.set_turn and status.set_turn.by,
        "claimed_by": status.claimed_by,
        "assigned_to": status.assignment and status.assignment.assignee,
        "assigned_by": status.assignment and status.assignment.by,
        "declined_by": status.declined_by,
        "parked": status.parked,
        "ci": summary.ci and asdict(summary.ci),
        "has_conflict": summary.has_conflict,
        "labels": status.labels,
        "components": status.components,
        "tickets": status.tickets,
        "opened_at": _iso(status.opened_at),
        "last_human_at": _iso(status.last_human_at),
        "ending": ending and asdict(ending) | {"at": _iso(ending.at)},
        "news": _news(card.news) if card.news else None,
    }


def _model_summary(summary: Summary) -> Json | None:
    sentence = {"text": summary.headline, "urls": [point.event.url for point in summary.points]}
    return {"model": summary.picked_by, "sentences": [sentence]} if summary.headline else None


def _news(news: News) -> Json:
    return {name: getattr(news, name) for name in ("answered_by", "answered", "settled", "newly_open")}


def thread_data(ref: Ref, thread: Thread) -> Json:
    events = (comment.event for comment in thread.comments)
    return {
        **ref._asdict(),
        "path": thread.path,
        "state": "open" if thread.is_open else "settled",
        "turn": thread.turn,
        "comments": [{"by": e.actor, "at": _iso(e.at), "text": e.text, "url": e.url} for e in events],
    }


def digest_data(digest: Digest, cards: Iterable[Card]) -> Json:
    """Convert a digest. `cards` has a summary for every item that it names."""
    items = {card.status.ref: status_data(card) for card in cards}
    closable = [row.status for row in digest.top if row.status.closable]
    decided = [
        s for s in (*digest.merged, *digest.closed) if items[s.ref]["decision"] or items[s.ref]["replaced_by"]
    ]

    def wait(row: Row) -> Json:
        own = {"need": row.need, "section": row.group.name.lower().replace("_", "-")}
        return own | {"suggested_reviewer": digest.suggested.get(row.status.ref)} | items[row.status.ref]

    return {
        "repos": digest.input.repos,
        "since": _iso(digest.input.since),
        "until": _iso(digest.input.until),
        "mails": digest.input.mails,
        "warnings": digest.input.warnings,
        "waits": list(map(wait, digest.top)),
        "more_waits": list(map(wait, digest.rest)),
        "discussed": list(map(status_data, digest.cards)),
        "outcomes": [items[status.ref] for status in (*closable, *decided)],
        "merged": [items[status.ref] for status in digest.merged],
        "closed": [items[status.ref] for status in digest.closed],
        "opened": [items[status.ref] for status in digest.opened],
        "by_bots": [items[status.ref] for status in digest.by_bots],
        "other_waits": digest.other_waits,
        "parked": digest.parked,
        "snoozed": digest.snoozed,
        "dormant": digest.dormant,
    }


def _said(quote: CardQuote) -> Json:
    return {"by": quote.event.actor, "text": quote.text, "path": quote.event.path, "url": quote.event.url}


def _quote(quotes: Sequence[CardQuote]) -> Json | None:
    """Return the first of some quotes, in the form that `quote` and `decision` have."""
    if not quotes:
        return None
    return {
        "actor": quotes[0].event.actor,
        "text": quotes[0].text.replace("`", ""),
        "url": quotes[0].event.url,
    }


def _iso(time: datetime | None) -> str | None:
    return time.isoformat(timespec="seconds") if time else None


def reviewers_data(status: Status, suggestions: Iterable[Suggestion]) -> Json:
    return {
        **status.ref._asdict(),
        "reviewers": [{"login": one.login, "why": why(one, status)} for one in suggestions],
    }


def release_notes_data(notes: ReleaseNotes, warnings: Iterable[str]) -> Json:
    group_of = {status.ref: name for name, statuses in notes.groups.items() for status in statuses}
    reverts, first = {status.ref for status in notes.reverts}, {status.ref for status in notes.first_timers}
    merged = [
        {
            **status.ref._asdict(),
            **{
                name: getattr(status, name)
                for name in ("url", "title", "author", "state", "components", "by_bot")
            },
            "merged_at": _iso(status.ending.at if status.ending else None),
            "group": group_of.get(status.ref),
            "is_revert": status.ref in reverts,
            "is_first": status.ref in first,
        }
        for status in notes.merged
    ]
    period = {"since": _iso(notes.period.start), "until": _iso(notes.period.end)}
    return period | {
        "branch": notes.branch,
        "branch_unknown": notes.branch_unknown,
        "warnings": list(warnings),
        "merged": merged,
    }


def report_data(report: Report, warnings: Iterable[str]) -> Json:
    return _figures(report.figures) | {
        "before": _figures(report.before) if report.before else None,
        "trend": list(map(_figures, report.trend)),
        "response_targets": [
            {"subscription": subscription.name, "target": subscription.target, **count._asdict()}
            for subscription, count, _ in report.targets
        ],
        "warnings": list(warnings),
    }


def _figures(figures: Figures) -> Json:
    counts = ("opened", "merged", "closed", "backlog", "contributors", "new_contributors")
    return {
        "since": _iso(figures.period.start),
        "until": _iso(figures.period.end),
        **{name: getattr(figures, name) for name in counts},
        "reviewers": len(figures.reviewers),
        "reviews_by": dict(figures.reviewers),
        "hours_to_first_response": _hours(figures.to_response),
        "hours_to_merge": _hours(figures.to_merge),
    }


def _hours(time: timedelta | None) -> float | None:
    return None if time is None else round(time / timedelta(hours=1), 1)
