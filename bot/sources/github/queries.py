"""The GraphQL queries. A test holds them to GitHub's published schema."""

from collections.abc import Iterable, Mapping

from bot.names import owner_of, short_name

_PAGE = "pageInfo { hasNextPage endCursor }"
_USER = "{ __typename login }"
_ACTION = f"createdAt actor {_USER}"
_TEXT = f"fullDatabaseId author {_USER} authorAssociation body lastEditedAt isMinimized"
# A classic token without `read:org` has the whole query refused for this.
_TEAM = "... on Team { combinedSlug }"
_LOGIN = " ".join(f"... on {kind} {{ login }}" for kind in ("User", "Bot", "Mannequin"))
_REVIEWER = f"requestedReviewer {{ __typename {_LOGIN} {_TEAM} }}"
_TIMELINE = {
    "IssueComment": f"{_TEXT} createdAt",
    "PullRequestReview": f"{_TEXT} state submittedAt authorCanPushToRepository head: commit {{ oid }}",
    "PullRequestCommit": "commit { oid committedDate author { user { login } } parents { totalCount } }",
    "HeadRefForcePushedEvent": _ACTION,
    "ReviewRequestedEvent": f"{_ACTION} {_REVIEWER}",
    "ReviewRequestRemovedEvent": f"{_ACTION} {_REVIEWER}",
    "ReadyForReviewEvent": _ACTION,
    "ConvertToDraftEvent": _ACTION,
    "LabeledEvent": f"{_ACTION} label {{ name }}",
    "UnlabeledEvent": f"{_ACTION} label {{ name }}",
    "ClosedEvent": f"{_ACTION} closer {{ ... on Commit {{ oid }} }}",
    "ReopenedEvent": _ACTION,
    "MergedEvent": f"{_ACTION} mergeRefName",
    "AddedToMergeQueueEvent": _ACTION,
    "RemovedFromMergeQueueEvent": _ACTION,
}
_ITEM_TYPES = """
    ISSUE_COMMENT PULL_REQUEST_REVIEW PULL_REQUEST_COMMIT HEAD_REF_FORCE_PUSHED_EVENT REVIEW_REQUESTED_EVENT
    REVIEW_REQUEST_REMOVED_EVENT READY_FOR_REVIEW_EVENT CONVERT_TO_DRAFT_EVENT LABELED_EVENT UNLABELED_EVENT
    CLOSED_EVENT REOPENED_EVENT MERGED_EVENT ADDED_TO_MERGE_QUEUE_EVENT REMOVED_FROM_MERGE_QUEUE_EVENT
"""
_CODE_COMMENT = f"{_TEXT} state createdAt publishedAt path diffHunk replyTo {{ fullDatabaseId }}"
_CHECK = """
    __typename
    ... on RequirableByPullRequest { isRequired(pullRequestNumber: NUMBER) }
    ... on StatusContext { context state }
    ... on CheckRun {
      databaseId name conclusion
      checkSuite { app { slug } workflowRun { runNumber event workflow { databaseId } } }
    }
"""
_ITEMS = " ".join(f"... on {kind} {{ {fields} }}" for kind, fields in _TIMELINE.items())
_CONNECTIONS = {
    "timelineItems": (f"first: 100, itemTypes: [{_ITEM_TYPES}]", f"__typename {_ITEMS}"),
    "reviewThreads": (
        "first: 50",
        f"id isResolved comments(first: 50) {{ {_PAGE} nodes {{ {_CODE_COMMENT} }} }}",
    ),
    "comments": ("first: 50", _CODE_COMMENT),
    "files": ("first: 100", "path"),
    "contexts": ("first: 100", _CHECK),
}
# What changes without a change to `updatedAt`, or with the token, in as few points as will show it.
_STAMP = """
    number state updatedAt headRefOid mergeable mergeStateStatus reviewDecision isInMergeQueue
    asked: reviewRequests(first: 100) { nodes { requestedReviewer { __typename } } }
    hidden: comments(last: 100) { totalCount nodes { isMinimized } }
    marks: reviewThreads(last: 100) { totalCount nodes { isResolved } }
    results: commits(last: 1) { nodes { commit { checkSuites(last: 1) { totalCount } statusCheckRollup {
      state
      contexts(first: 1) {
        totalCount checkRunCountsByState { state count } statusContextCountsByState { state count }
        nodes { __typename }
      }
    } } } }
"""
REPOSITORY = "query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { isPrivate } }"


def without_teams(query: str) -> str:
    return query.replace(_TEAM, "")


def stamps(numbers: Iterable[int]) -> str:
    return _of_each(dict.fromkeys(numbers, ""), _STAMP)


def stamps_across(numbers_by_repo: Mapping[str, Iterable[int]]) -> str:
    """Like `stamps`, for several repositories. The reply calls them repo0, repo1 and so on."""
    repositories = (
        f'repo{place}: repository(owner: "{owner_of(repo)}", name: "{short_name(repo)}") '
        + _repository_fields(dict.fromkeys(numbers, ""))
        for place, (repo, numbers) in enumerate(numbers_by_repo.items())
    )
    return f"query {{ {' '.join(repositories)} }} fragment Fields on PullRequest {{ {_STAMP} }}"


def pulls(numbers: Iterable[int]) -> str:
    fields = f"""
        {_STAMP} id title body state isDraft createdAt lastEditedAt author {_USER}
        baseRefName headRefName isCrossRepository baseRepository {{ defaultBranchRef {{ name }} }}
        labels(first: 100) {{ nodes {{ name }} }}
        reviewRequests(first: 100) {{ nodes {{ {_REVIEWER} }} }}
        {_connection("timelineItems")} {_connection("reviewThreads")} {_connection("files")}
    """
    return _of_each({number: _checks(number) for number in numbers}, fields)


def next_page(owner_type: str, name: str, number: int) -> str:
    page = _connection(name, number, ", after: $after")
    return f"query($id: ID!, $after: String) {{ node(id: $id) {{ ... on {owner_type} {{ {page} }} }} }}"


def _connection(name: str, number: int = 0, after: str = "") -> str:
    """Return the selection for one page of a list that can outgrow a page. Checks need the PR's number."""
    arguments, fields = _CONNECTIONS[name]
    return f"{name}({arguments}{after}) {{ {_PAGE} nodes {{ {fields.replace('NUMBER', str(number))} }} }}"


def _checks(number: int) -> str:
    return f"""
        commits(last: 1) {{ nodes {{ commit {{
          oid checkSuites(last: 100) {{ nodes {{ conclusion }} }}
          statusCheckRollup {{ id state {_connection("contexts", number)} }}
        }} }} }}
    """


def _of_each(own_fields: Mapping[int, str], fields: str) -> str:
    return f"""
        query($owner: String!, $name: String!) {{
          repository(owner: $owner, name: $name) {_repository_fields(own_fields)}
        }}
        fragment Fields on PullRequest {{ {fields} }}
    """


def _repository_fields(own_fields: Mapping[int, str]) -> str:
    each = (f"pull{n}: pullRequest(number: {n}) {{ ...Fields {own} }}" for n, own in own_fields.items())
    return f"{{ isPrivate nameWithOwner {' '.join(each)} }}"
