"""Statuses and digests as JSON. These field names are a public contract: add to them, and change none."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any

from bot.digest.daily import Digest
from bot.digest.waits import Wait
from bot.model import Status

Json = dict[str, Any]


def status_data(status: Status) -> Json:
    ending = status.ending
    return {
        "repo": status.ref.repo,
        "number": status.ref.number,
        "url": status.url,
        "kind": status.kind,
        "title": status.title,
        "author": status.author,
        "state": status.state,
        "turn": status.turn,
        "reason": status.reason,
        "reason_url": status.reason_url,
        "waiting_on": status.waiting_on,
        "waiting_since": _iso(status.waiting_since),
        "approved_by": status.approved_by,
        "participants": status.participants,
        "comments": status.comments,
        "review_comments": status.review_comments,
        "files": status.files,
        "summary": status.summary or None,
        "quote": status.quote and asdict(status.quote),
        "parked": status.parked,
        "ci": status.ci and asdict(status.ci),
        "labels": status.labels,
        "components": status.components,
        "tickets": status.tickets,
        "opened_at": _iso(status.opened_at),
        "last_human_at": _iso(status.last_human_at),
        "ending": ending and asdict(ending) | {"at": _iso(ending.at)},
    }


def digest_data(digest: Digest) -> Json:
    digest_input = digest.input
    return {
        "repos": digest_input.repos,
        "since": _iso(digest_input.since),
        "until": _iso(digest_input.until),
        "mails": digest_input.mails,
        "warnings": digest_input.warnings,
        "waits": _waits(digest.top),
        "more_waits": _waits(digest.rest),
        "discussed": [status_data(change.after) for change in digest.cards],
        "merged": list(map(status_data, digest.merged)),
        "closed": list(map(status_data, digest.closed)),
        "opened": list(map(status_data, digest.opened)),
        "by_bots": list(map(status_data, digest.by_bots)),
        "other_waits": digest.other_waits,
        "parked": digest.parked,
        "snoozed": digest.snoozed,
        "dormant": digest.dormant,
    }


def _waits(waits: Iterable[Wait]) -> list[Json]:
    return [{"need": wait.need} | status_data(wait.status) for wait in waits]


def _iso(time: datetime | None) -> str | None:
    return time.isoformat(timespec="seconds") if time else None
