"""Extracts the fields that matter from each response. The bookmark keeps them, to stand in for a 304."""

from typing import Any

from bot import limits

Json = dict[str, Any]

_EVENTS = frozenset(
    {
        "closed",
        "reopened",
        "labeled",
        "unlabeled",
        "renamed",
        "convert_to_draft",
        "ready_for_review",
        "review_requested",
        "review_request_removed",
        "review_dismissed",
        "head_ref_force_pushed",
    }
)
_FAILING = ("failure", "error", "timed_out", "cancelled", "startup_failure")
_UNFINISHED = ("", "pending", "action_required")  # the last waits for a maintainer to allow the run


def _text(value: Any, *path: str) -> str:
    """Return a nested field as text. Almost any part may be null, such as a deleted user."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    # One character too many tells the parser that the text was cut.
    return "" if value is None else str(value)[: limits.EVENT_TEXT_CHARS + 1]


def pull(data: Json) -> list[Json]:
    return [
        {
            **{key: _text(data, key) for key in ("title", "body", "updated_at", "closed_at", "merged_at")},
            "created_at": str(data["created_at"]),
            "open": data["state"] == "open",
            "draft": bool(data.get("draft")),
            "author": _text(data, "user", "login"),
            "merger": _text(data, "merged_by", "login"),
            "base": _text(data, "base", "ref"),
            "head": _text(data, "head", "sha"),
            "labels": sorted(_text(label, "name") for label in data.get("labels") or ()),
            "asked": [_text(user, "login") for user in data.get("requested_reviewers") or ()],
        }
    ]


def reviews(data: list[Json]) -> list[Json]:
    return [
        {
            "id": _text(review, "id"),
            "actor": _text(review, "user", "login"),
            "at": _text(review, "submitted_at"),
            "state": _text(review, "state").lower(),
            "text": _text(review, "body"),
        }
        for review in data
        if review.get("submitted_at") and review["state"] != "PENDING"  # the token's own unsent review
    ]


def timeline(data: list[Json]) -> list[Json]:
    kept = []
    for item in data:
        event = item.get("event")
        # A merge of the base branch answers no review, and anyone with write access can make one.
        if event == "committed" and len(item.get("parents") or ()) < 2:
            kept.append({"event": event, "at": _text(item, "committer", "date")})
        elif event in _EVENTS:
            details = {
                "label": _text(item, "label", "name"),
                "old_title": _text(item, "rename", "from"),
                "title": _text(item, "rename", "to"),
                "reviewer": _text(item, "requested_reviewer", "login"),
                "review": _text(item, "dismissed_review", "review_id"),
                "state": _text(item, "dismissed_review", "state").lower(),
                "commit": _text(item, "commit_id"),
            }
            common = {"event": event, "at": _text(item, "created_at"), "actor": _text(item, "actor", "login")}
            kept.append(common | {key: value for key, value in details.items() if value})
    return [item for item in kept if item["at"]]


def check_runs(data: Json) -> list[Json]:
    return [
        _check(
            _text(run, "name"),
            _text(run, "conclusion"),
            _text(run, "completed_at") or _text(run, "started_at"),
        )
        for run in data["check_runs"]
    ]


def statuses(data: Json) -> list[Json]:
    """Extract commit statuses, by which Jenkins and other outside CI report."""
    return [
        _check(_text(one, "context"), _text(one, "state"), _text(one, "updated_at"))
        for one in data["statuses"]
    ]


def _check(name: str, verdict: str, at: str) -> Json:
    return {"name": name, "failed": verdict in _FAILING, "running": verdict in _UNFINISHED, "at": at}
