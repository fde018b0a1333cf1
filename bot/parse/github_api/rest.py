"""Turns objects from GitHub's REST API into events."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bot.model import Event
from bot.parse.github_api import reply as shared
from bot.parse.github_api.reply import CheckRun, Reply, field, login_of, result_of, words, writer_of
from bot.verbs import Verb

ACTIONS = {
    "reopened": Verb.REOPENED,
    "closed": Verb.CLOSED,
    "merged": Verb.MERGED,
    "convert_to_draft": Verb.DRAFTED,
    "ready_for_review": Verb.READIED,
    "head_ref_force_pushed": Verb.PUSHED,
    "labeled": Verb.LABEL_ADDED,
    "unlabeled": Verb.LABEL_REMOVED,
    "review_requested": Verb.REVIEW_REQUESTED,
    "review_request_removed": Verb.REQUEST_REMOVED,
    "added_to_merge_queue": Verb.QUEUED,
    "removed_from_merge_queue": Verb.DEQUEUED,
}


def _opening(reply: Reply) -> Iterator[Event]:
    data = reply.data
    event = reply.event(Verb.OPENED, data["created_at"], writer_of(data.get("user")))
    yield shared.with_title(shared.opening(event, data.get("body")), data["title"])


def _ending(reply: Reply) -> Iterator[Event]:
    data = reply.data
    if data.get("merged_at"):
        yield reply.event(
            Verb.MERGED, data["merged_at"], login_of(data.get("merged_by")), words(field(data, "base", "ref"))
        )
    else:
        yield reply.event(Verb.CLOSED, data["closed_at"])


def _action(reply: Reply) -> Iterator[Event]:
    data, verb = reply.data, ACTIONS[reply.data["event"]]
    details = {Verb.CLOSED: shared.sha(data.get("commit_id")), Verb.PUSHED: "force"}
    reviewer = login_of(data.get("requested_reviewer")) or _team(reply, data.get("requested_team"))
    detail = details.get(verb) or words(field(data, "label", "name")) or reviewer
    yield reply.event(verb, data["created_at"], login_of(data.get("actor")), detail)


def _written(reply: Reply, verb: Verb, at: Any) -> Event:
    can_merge = shared.has_write_access(reply.data.get("author_association"))
    return reply.event(verb, at, writer_of(reply.data.get("user")))._replace(can_merge=can_merge)


def _comment(reply: Reply) -> Iterator[Event]:
    data = reply.data
    event = _written(reply, Verb.COMMENTED, data["created_at"])
    return shared.comment(event, data["id"], data.get("body"), data.get("updated_at"))


def _code_comment(reply: Reply) -> Iterator[Event]:
    data = reply.data
    event = _written(reply, Verb.CODE_COMMENTED, data["created_at"])
    event = shared.on_code(
        event, data.get("path"), data.get("diff_hunk"), data.get("in_reply_to_id") or data["id"]
    )
    event = event._replace(review_id=shared.id_of(data.get("pull_request_review_id")))
    return shared.comment(event, data["id"], data.get("body"), data.get("updated_at"))


def _review(reply: Reply) -> Iterator[Event]:
    data = reply.data
    event = _written(reply, Verb.REVIEWED, data["submitted_at"])._replace(
        head=shared.sha(data.get("commit_id"))
    )
    return shared.review(event, data["state"], data["id"], data.get("body"))


def _commit(reply: Reply) -> Iterator[Event]:
    data = reply.data
    parents = len(data.get("parents") or ())
    return shared.commit(reply, data.get("sha"), field(data, "committer", "date"), None, parents)


def _pull(reply: Reply) -> Iterator[Event]:
    data = reply.data
    state = "ended" if data["state"] != "open" else "draft" if data.get("draft") else "open"
    asked = [*map(login_of, data.get("requested_reviewers") or ())]
    asked += [_team(reply, team) for team in data.get("requested_teams") or ()]
    yield shared.with_title(
        reply.state(Verb.PULL_SEEN, state, asked, field(data, "head", "sha")), data["title"]
    )
    yield reply.state(Verb.LABELLED, shared.lines(label["name"] for label in data.get("labels") or ()))
    yield reply.state(Verb.API_SEEN, "rest")


def _mergeable(reply: Reply) -> Iterator[Event]:
    data = reply.data
    has_conflict = None if data["mergeable"] is None else not data["mergeable"]
    return shared.mergeable(reply, has_conflict, data.get("mergeable_state"), field(data, "head", "sha"))


def _files(reply: Reply) -> Iterator[Event]:
    yield reply.state(Verb.FILES_SEEN, entries=(file["filename"] for file in reply.data["files"]))


def _checks(reply: Reply) -> Iterator[Event]:
    """Read a commit's check runs, statuses and unapproved workflows. A list that was refused is null."""
    data = reply.data
    runs = [
        CheckRun(
            words(run["name"]),
            words(run["conclusion"]),
            str(field(run, "check_suite", "id")),
            0,
            run.get("id", 0),
        )
        for run in data["check_runs"] or ()
    ]
    runs += [CheckRun(words(status["context"]), words(status["state"])) for status in data["statuses"] or ()]
    runs += [CheckRun("", "action_required") for _ in data["workflow_runs"] or ()]
    is_complete = None not in (data["check_runs"], data["statuses"])
    yield reply.state(Verb.CHECKED, *result_of(runs, is_complete=is_complete), data["sha"])
    yield reply.state(Verb.WITHHELD_SEEN, entries=[] if is_complete else ["checks"])


def _team(reply: Reply, team: Any) -> str:
    slug = field(team, "slug")
    return shared.team_name(f"{reply.ref.repo.partition('/')[0]}/{slug}") if slug else ""


READERS: dict[str, Callable[[Reply], Iterable[Event]]] = dict.fromkeys(ACTIONS, _action) | {
    "opening": _opening,
    "ending": _ending,
    "commented": _comment,
    "code_comment": _code_comment,
    "reviewed": _review,
    "committed": _commit,
    "pull": _pull,
    "mergeable": _mergeable,
    "files": _files,
    "checks": _checks,
}
