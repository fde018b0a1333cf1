"""Answers GraphQL queries by GitHub's own schema, so that an unknown field or a missing value fails."""

import re
from collections import Counter
from functools import lru_cache

from graphql import FieldNode, FragmentSpreadNode, GraphQLError, execute_sync, parse, validate

from tests.doubles.github.schemas import graphql_schema

_TYPES = {
    "commented": "IssueComment",
    "reviewed": "PullRequestReview",
    "committed": "PullRequestCommit",
}
_MESSAGES = {
    "NOT_FOUND": "Could not resolve it.",
    "FORBIDDEN": "Resource not accessible by personal access token",
}
_MAX_NODES = 500_000


@lru_cache(maxsize=64)
def _checked(query):
    document = parse(query)
    return document, validate(graphql_schema(), document)


def cost(query):
    """Return a query's points by GitHub's formula: the lists that it could fetch, over 100."""
    document, _ = _checked(query)
    fragments = {one.name.value: one for one in document.definitions if one.kind == "fragment_definition"}
    totals = Counter()

    def walk(node, times):
        if isinstance(node, FragmentSpreadNode):
            node = fragments[node.name.value]
        if isinstance(node, FieldNode):
            size = next(
                (int(a.value.value) for a in node.arguments or () if a.name.value in ("first", "last")), 0
            )
            totals["lists"] += times if size or node.name.value == "parents" else 0
            times *= size or 1
            totals["nodes"] += times if size else 0
        for inner in node.selection_set.selections if node.selection_set else ():
            walk(inner, times)

    walk(document.definitions[0], 1)
    assert totals["nodes"] <= _MAX_NODES
    return max(1, round(totals["lists"] / 100))


def answer(query, variables, repos, *, forbidden):
    """`repos` are those that the token may see, by each of their names; `forbidden`, what it may not."""
    document, errors = _checked(query)
    assert not errors, errors

    def repository(_, owner, name, **defaults):
        repo = repos.get(f"{owner}/{name}") or _refuse("NOT_FOUND")
        return {
            "isPrivate": repo.private,
            "nameWithOwner": repo.name,
            "pullRequest": lambda _, number: _pull(repo.pulls.get(number) or _refuse("NOT_FOUND"), forbidden),
        }

    def node(_, id):
        kind, name, number, *thread = id.split()
        pull = repos.get(name).pulls[int(number)]
        if kind == "thread":
            return _thread(pull, next(one for one in pull.threads if one.id == int(thread[0])))
        return _pull(pull, forbidden) if kind == "pull" else _rollup(pull)

    result = execute_sync(
        graphql_schema(), document, {"repository": repository, "node": node}, variable_values=variables
    )
    unexpected = [error for error in result.errors or () if error.message not in ("NOT_FOUND", "FORBIDDEN")]
    assert not unexpected, unexpected
    errors = [
        {"type": e.message, "path": e.path, "message": _MESSAGES[e.message]} for e in result.errors or ()
    ]
    return {"data": result.data} | ({"errors": errors} if errors else {})


def _refuse(kind):
    raise GraphQLError(kind)


def _connection(nodes, **more):
    def page(_, first=None, last=None, after=None, itemTypes=None, **defaults):  # noqa: N803
        assert 1 <= (first or last or 1) <= 100
        wanted = [n for n in nodes if not itemTypes or _constant(n["__typename"]) in itemTypes]
        start = max(0, len(wanted) - last) if last else int(after or 0)
        end = start + (first or last or 0)
        info = {"hasNextPage": end < len(wanted), "endCursor": str(end)}
        return {"totalCount": len(wanted), "nodes": wanted[start:end], "pageInfo": info, **more}

    return page


def _constant(type_name):
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type_name).upper()


def _user(login):
    kind = "Bot" if login and login.endswith("[bot]") else "User"
    return login and {"__typename": kind, "login": login.removesuffix("[bot]")}


def _request(name):
    return {"requestedReviewer": {"__typename": "Team", "combinedSlug": name} if "/" in name else _user(name)}


def _pull(pull, forbidden):
    suites = [{"conclusion": "ACTION_REQUIRED"}] * pull.awaits_approval
    commit = {"oid": pull.head, "checkSuites": _connection(suites), "statusCheckRollup": _rollup(pull)}
    hides_commits = "commits" in forbidden
    requests = [{} if "/" in name and "teams" in forbidden else _request(name) for name in pull.requested]
    items = [_timeline_item(pull, i) for i in pull.timeline if not (hides_commits and i.kind == "committed")]
    if "check-runs" in forbidden:
        commit |= dict.fromkeys(("checkSuites", "statusCheckRollup"), lambda *_, **__: _refuse("FORBIDDEN"))
    return {
        "__typename": "PullRequest",
        "id": f"pull {pull.repo.name} {pull.number}",
        "number": pull.number,
        "title": pull.title,
        "body": pull.body or "",
        "author": _user(pull.author),
        "state": "MERGED" if pull.merged_at else "CLOSED" if pull.closed_at else "OPEN",
        "isDraft": pull.draft,
        "createdAt": pull.created_at,
        "updatedAt": pull.updated_at,
        "headRefOid": pull.head,
        "mergeable": {True: "MERGEABLE", False: "CONFLICTING", None: "UNKNOWN"}[pull.mergeable],
        "mergeStateStatus": pull.merge_state,
        "reviewDecision": pull.review_decision,
        "isInMergeQueue": pull.is_queued,
        "baseRefName": pull.base,
        "headRefName": pull.branch,
        "isCrossRepository": pull.is_fork,
        "baseRepository": {"defaultBranchRef": {"name": "main"}},
        "comments": _connection([item for item in items if item["__typename"] == "IssueComment"]),
        "labels": _connection([{"name": name} for name in pull.labels]),
        "files": _connection([{"path": path} for path in pull.files]),
        "reviewRequests": _connection(requests),
        "timelineItems": _connection(items),
        "reviewThreads": _connection([_thread(pull, thread) for thread in pull.threads]),
        "commits": _connection([None if hides_commits else {"commit": commit}]),
    }


def _written(pull, item):
    return {
        "fullDatabaseId": str(item.id),
        "author": _user(item.who),
        "authorAssociation": pull.repo.association(item.who),
        "body": item.body,
        "createdAt": item.at,
        "lastEditedAt": item.edited_at,
        "isMinimized": item.hidden,
    }


def _timeline_item(pull, item):
    fields = {"actor": _user(item.who), "createdAt": item.at, "mergeRefName": "main"}
    if item.kind == "commented":
        fields = _written(pull, item)
    elif item.kind == "reviewed":
        fields = _written(pull, item) | {
            "state": item.state,
            "submittedAt": None if item.state == "PENDING" else item.at,
            "authorCanPushToRepository": bool(item.who)
            and item.who not in pull.repo.outsiders | pull.repo.readers,
            "commit": {"oid": item.head},
        }
    elif item.kind == "committed":
        author = {"user": item.who and {"login": item.who}}
        fields["commit"] = {
            "oid": item.sha,
            "committedDate": item.at,
            "author": author,
            "parents": _connection([{}] * item.parents),
        }
    elif item.kind in ("labeled", "unlabeled"):
        fields["label"] = {"name": item.name}
    elif item.kind == "closed":
        fields["closer"] = item.commit and {"__typename": "Commit", "oid": item.commit}
    elif item.kind.startswith("review_request"):
        fields |= _request(item.reviewer)
    return fields | {"__typename": _TYPES.get(item.kind) or f"{item.kind.title().replace('_', '')}Event"}


def _thread(pull, thread):
    comments = [
        _written(pull, comment)
        | {
            "state": "PENDING" if comment.pending else "SUBMITTED",
            "publishedAt": None if comment.pending else comment.sent_at,
            "path": thread.path,
            "diffHunk": thread.hunk,
            "replyTo": None
            if comment is thread.comments[0]
            else {"fullDatabaseId": str(thread.comments[0].id)},
        }
        for comment in thread.comments
    ]
    node_id = f"thread {pull.repo.name} {pull.number} {thread.id}"
    return {
        "__typename": "PullRequestReviewThread",
        "id": node_id,
        "isResolved": thread.resolved,
        "comments": _connection(comments),
    }


def _rollup(pull):
    runs = [
        {
            "__typename": "CheckRun",
            "databaseId": run.id,
            "name": run.name,
            "isRequired": run.required,
            "conclusion": run.conclusion and run.conclusion.upper(),
            "checkSuite": {
                "workflowRun": {
                    "runNumber": run.run,
                    "event": "pull_request",
                    "workflow": {"databaseId": run.workflow},
                }
            },
        }
        for run in pull.check_runs
    ]
    statuses = [
        {
            "__typename": "StatusContext",
            "context": one.context,
            "state": one.state.upper(),
            "isRequired": True,
        }
        for one in pull.statuses
    ]
    if not runs + statuses:
        return None
    counts = Counter(run["conclusion"] or "IN_PROGRESS" for run in runs)
    states = {*counts, *(status["state"] for status in statuses)}
    state = (
        "FAILURE"
        if states & {"FAILURE", "ERROR", "CANCELLED"}
        else "PENDING"
        if states & {"IN_PROGRESS", "PENDING"}
        else "SUCCESS"
    )
    by_state = {
        "checkRunCountsByState": _counts(counts),
        "statusContextCountsByState": _counts(Counter(status["state"] for status in statuses)),
    }
    return {
        "__typename": "StatusCheckRollup",
        "id": f"rollup {pull.repo.name} {pull.number}",
        "state": state,
        "contexts": _connection(runs + statuses, **by_state),
    }


def _counts(by_state):
    return [{"state": name, "count": count} for name, count in sorted(by_state.items())]
