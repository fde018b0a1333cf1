"""Turns objects from GitHub's GraphQL API into events."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bot.model import UNNAMED, CheckResult, Event
from bot.parse.github_api import reply as shared
from bot.parse.github_api.reply import CheckRun, Json, Reply, field, login_of, result_of, words, writer_of
from bot.verbs import Verb

_ACTIONS = {
    "ReopenedEvent": Verb.REOPENED,
    "ClosedEvent": Verb.CLOSED,
    "MergedEvent": Verb.MERGED,
    "ConvertToDraftEvent": Verb.DRAFTED,
    "ReadyForReviewEvent": Verb.READIED,
    "HeadRefForcePushedEvent": Verb.PUSHED,
    "LabeledEvent": Verb.LABEL_ADDED,
    "UnlabeledEvent": Verb.LABEL_REMOVED,
    "ReviewRequestedEvent": Verb.REVIEW_REQUESTED,
    "ReviewRequestRemovedEvent": Verb.REQUEST_REMOVED,
    "AddedToMergeQueueEvent": Verb.QUEUED,
    "RemovedFromMergeQueueEvent": Verb.DEQUEUED,
}
_OVERALL = {"FAILURE": CheckResult.FAILED, "ERROR": CheckResult.FAILED, "PENDING": CheckResult.RUNNING}


def _opening(reply: Reply) -> Iterator[Event]:
    data = reply.data
    event = reply.event(Verb.OPENED, data["createdAt"], writer_of(data["author"]))
    yield shared.with_title(shared.opening(event, data["body"], data["lastEditedAt"]), data["title"])


def _action(reply: Reply) -> Iterator[Event]:
    data, verb = reply.data, _ACTIONS[reply.data["__typename"]]
    details = {
        Verb.CLOSED: shared.sha(field(data, "closer", "oid")),
        Verb.MERGED: words(data.get("mergeRefName")),
        Verb.PUSHED: "force",
    }
    detail = details.get(verb) or words(field(data, "label", "name")) or _reviewer(data)
    yield reply.event(verb, data["createdAt"], login_of(data["actor"]), detail)


def _written(reply: Reply, verb: Verb, at: Any) -> Event:
    can_merge = reply.data.get("authorCanPushToRepository")
    if can_merge is None:
        can_merge = shared.has_write_access(reply.data.get("authorAssociation"))
    return reply.event(verb, at, writer_of(reply.data["author"]))._replace(can_merge=can_merge)


def _comment(reply: Reply) -> Iterator[Event]:
    data = reply.data
    event = _written(reply, Verb.COMMENTED, data["createdAt"])
    return shared.comment(event, data["fullDatabaseId"], data["body"], data["lastEditedAt"])


def _code_comment(reply: Reply) -> Iterator[Event]:
    data = reply.data
    # It was created as a draft, and shown only when its review was submitted.
    event = _written(reply, Verb.CODE_COMMENTED, data["publishedAt"] or data["createdAt"])
    first = field(data, "replyTo", "fullDatabaseId") or data["fullDatabaseId"]
    event = shared.on_code(event, data["path"], data["diffHunk"], first)
    return shared.comment(event, data["fullDatabaseId"], data["body"], data["lastEditedAt"])


def _review(reply: Reply) -> Iterator[Event]:
    data = reply.data
    event = _written(reply, Verb.REVIEWED, data["submittedAt"])._replace(
        head=shared.sha(field(data, "head", "oid"))
    )
    return shared.review(event, data["state"], data["fullDatabaseId"], data["body"], data["lastEditedAt"])


def _commit(reply: Reply) -> Iterator[Event]:
    commit = reply.data["commit"]
    author = login_of(field(commit, "author", "user"))
    parents = field(commit, "parents", "totalCount") or 1
    return shared.commit(reply, commit.get("oid"), commit["committedDate"], author, parents)


def _pull(reply: Reply) -> Iterator[Event]:
    data = reply.data
    state = "ended" if data["state"] != "OPEN" else "draft" if data["isDraft"] else "open"
    asked = (_reviewer(request) or UNNAMED for request in _nodes(data["reviewRequests"]))
    yield shared.with_title(reply.state(Verb.PULL_SEEN, state, asked, data["headRefOid"]), data["title"])
    yield reply.state(Verb.LABELLED, shared.lines(label["name"] for label in _nodes(data["labels"])))
    yield reply.state(Verb.API_SEEN, "graphql")
    yield reply.state(Verb.DECISION_SEEN, entries=[words(data.get("reviewDecision")).lower()])
    yield reply.state(Verb.QUEUE_SEEN, entries=["queued"] if data.get("isInMergeQueue") else [])


def _mergeable(reply: Reply) -> Iterator[Event]:
    data = reply.data
    has_conflict = None if data["mergeable"] == "UNKNOWN" else data["mergeable"] == "CONFLICTING"
    return shared.mergeable(reply, has_conflict, data.get("mergeStateStatus"), data["headRefOid"])


def _withheld(reply: Reply) -> Iterator[Event]:
    yield reply.state(Verb.WITHHELD_SEEN, entries=reply.data["parts"])


def _files(reply: Reply) -> Iterator[Event]:
    yield reply.state(Verb.FILES_SEEN, entries=(file["path"] for file in _nodes(reply.data)))


def _threads(reply: Reply) -> Iterator[Event]:
    resolved = (thread for thread in _nodes(reply.data) if thread["isResolved"])
    yield reply.state(
        Verb.RESOLVED_SEEN, entries=(shared.id_of(thread["firstComment"]) for thread in resolved)
    )


def _checks(reply: Reply) -> Iterator[Event]:
    commit = reply.data
    contexts = field(commit, "statusCheckRollup", "contexts", "nodes") or []
    runs = [_check_run(context) for context in contexts if context]
    if any(suite["conclusion"] == "ACTION_REQUIRED" for suite in _nodes(commit["checkSuites"])):
        runs.append(CheckRun("", "action_required"))  # A workflow that waits for approval has no runs.
    # What the token may not see is null.
    result, failing = result_of(runs, is_complete=all(contexts) and commit["checkSuites"] is not None)
    if not all(contexts) and result != CheckResult.FAILED:
        result = _OVERALL.get(words(field(commit, "statusCheckRollup", "state")), result)
    yield reply.state(Verb.CHECKED, result, failing, commit["oid"])
    required = [run for run in runs if run.is_required] if all(contexts) else []
    yield reply.state(Verb.REQUIRED_CHECKED, *result_of(required, is_complete=True), commit["oid"])


def _check_run(context: Json) -> CheckRun:
    is_required = bool(context.get("isRequired"))
    if context["__typename"] == "StatusContext":
        return CheckRun(words(context["context"]), words(context["state"]).lower(), is_required=is_required)
    run = field(context, "checkSuite", "workflowRun")
    workflow = (
        field(run, "workflow", "databaseId"),
        field(run, "event"),
        field(context, "checkSuite", "app", "slug"),
    )
    result = words(context["conclusion"]).lower()
    return CheckRun(
        words(context["name"]),
        result,
        str(workflow),
        field(run, "runNumber") or 0,
        context["databaseId"] or 0,
        is_required,
    )


def _reviewer(request: Json) -> str:
    reviewer = request.get("requestedReviewer")
    return login_of(reviewer) or shared.team_name(field(reviewer, "combinedSlug"))


def _nodes(connection: Any) -> list[Json]:
    return [node for node in field(connection, "nodes") or () if node]


READERS: dict[str, Callable[[Reply], Iterable[Event]]] = dict.fromkeys(_ACTIONS, _action) | {
    "opening": _opening,
    "IssueComment": _comment,
    "PullRequestReviewComment": _code_comment,
    "PullRequestReview": _review,
    "PullRequestCommit": _commit,
    "pull": _pull,
    "mergeable": _mergeable,
    "files": _files,
    "threads": _threads,
    "checks": _checks,
    "withheld": _withheld,
}
