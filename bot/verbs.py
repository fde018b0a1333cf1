"""The kinds of event, and one table that says how each is treated."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class Verb(StrEnum):
    OPENED = "opened"  # GitBox says this of a reopen too, in the author's name
    REOPENED = "reopened"
    CLOSED = "closed"  # detail: the closing commit, if the record names one
    MERGED = "merged"  # detail: the branch, if the record names one
    COMMENTED = "commented"
    EDITED = "edited"
    REMOVED = "removed"
    CODE_COMMENTED = "code-commented"
    # Only GitHub's own mail, pages and API tell of the rest.
    REVIEWED = "reviewed"  # a review with no verdict; text: its summary
    APPROVED = "approved"
    CHANGES_REQUESTED = "changes-requested"
    REVIEW_DISMISSED = "review-dismissed"  # actor: whose review it was; comment_id: which, if known
    REVIEW_REQUESTED = "review-requested"  # detail: the login or ORG/TEAM asked, if known
    REQUEST_REMOVED = "request-removed"  # detail: the same
    PUSHED = "pushed"  # detail: "force" for a force-push, "merge" for a merge of the base branch
    DRAFTED = "drafted"
    READIED = "readied"
    QUEUED = "queued"  # added to GitHub's merge queue
    DEQUEUED = "dequeued"
    REVIEW_SUBMITTED = "review-submitted"  # a review with no words of its own, which dates its code comments
    LABELLED = "labelled"  # detail: all labels at that time, one a line
    LABEL_ADDED = "label-added"  # detail: its name
    LABEL_REMOVED = "label-removed"
    CHECKED = "checked"  # detail: a CheckResult, or "" if it is not known; text: the failing checks
    STATE_SEEN = "state-seen"  # detail: "open", "closed" or "merged", as of that mail
    # How things stood when GitHub's API was asked. Lists have one entry a line.
    PULL_SEEN = "pull-seen"  # detail: "open", "draft", "ended" or "gone"; text: whose review is requested
    API_SEEN = "api-seen"  # detail: "graphql" or "rest"
    CONFLICT_SEEN = "conflict-seen"  # detail: "yes" or "no"
    FILES_SEEN = "files-seen"  # text: the changed files
    RESOLVED_SEEN = "resolved-seen"  # text: the ids of the resolved threads
    COMMENTS_SEEN = "comments-seen"  # text: the ids of the comments and reviews, less deleted and hidden ones
    CODE_COMMENTS_SEEN = "code-comments-seen"  # text: the same, of code comments
    REQUIRED_CHECKED = "required-checked"  # as CHECKED, of the required checks, if any is known to be
    MERGE_STATE_SEEN = "merge-state-seen"  # text: GitHub's `mergeStateStatus`, in lower case
    DECISION_SEEN = "decision-seen"  # text: GitHub's `reviewDecision`, in lower case
    QUEUE_SEEN = "queue-seen"  # text: "queued", if it is in the merge queue
    BASE_SEEN = "base-seen"  # detail: its base branch; text: the same, unless that is the default one
    HEAD_SEEN = "head-seen"  # text: its own branch, unless that is in a fork or is the default one
    WITHHELD_SEEN = "withheld-seen"  # text: what the token may not read: "checks", "commits", "teams"


class Family(IntEnum):
    """Events of one family may be copies of each other."""

    CONVERSATION = 0
    CODE = 1
    REVIEW = 2
    LIFECYCLE = 3
    OTHER = 4
    STATE = 5  # It says how things stood, and the latest counts.


class Traits(NamedTuple):
    family: Family
    rank: int = 3  # its order among the events of one second
    is_comment: bool = False
    by_a_person: bool = True  # It counts as activity if a person did it, and so ends snoozes and corrections.
    words: str = ""  # for a card, if not the verb itself
    anchor: str = ""  # of its link, before its id
    listed_by: Verb | None = None  # the state that says whether GitHub still shows it
    undone_by: Verb | None = None
    outdates: Verb | None = None  # After it, that state is news even if it reads as before.
    is_always_news: bool = False  # A repeat of this state is kept, since its time matters too.


_COMMENT = Traits(
    Family.CONVERSATION, 4, is_comment=True, anchor="issuecomment-", listed_by=Verb.COMMENTS_SEEN
)
_REVIEW = Traits(Family.REVIEW, is_comment=True, anchor="pullrequestreview-", listed_by=Verb.COMMENTS_SEEN)
_ACTION = Traits(Family.OTHER)
_LABEL = Traits(Family.OTHER, by_a_person=False, outdates=Verb.LABELLED)
_QUEUE = Traits(Family.OTHER, outdates=Verb.QUEUE_SEEN)
_STATE = Traits(Family.STATE, 9, by_a_person=False)

TRAITS = {
    Verb.OPENED: Traits(Family.LIFECYCLE, 0),
    Verb.CLOSED: Traits(Family.LIFECYCLE, 6),
    Verb.REOPENED: Traits(Family.LIFECYCLE, 7),
    Verb.MERGED: Traits(Family.LIFECYCLE, 8),
    Verb.COMMENTED: _COMMENT,
    Verb.EDITED: Traits(Family.CONVERSATION, 5, anchor="issuecomment-"),
    Verb.REMOVED: Traits(Family.CONVERSATION),
    Verb.CODE_COMMENTED: Traits(
        Family.CODE,
        2,
        is_comment=True,
        words="commented on code",
        anchor="discussion_r",
        listed_by=Verb.CODE_COMMENTS_SEEN,
    ),
    Verb.REVIEWED: _REVIEW,
    Verb.APPROVED: _REVIEW,
    Verb.CHANGES_REQUESTED: _REVIEW._replace(words="requested changes"),
    Verb.REVIEW_DISMISSED: _ACTION._replace(rank=4, words="had a review dismissed"),
    Verb.REVIEW_SUBMITTED: _ACTION._replace(by_a_person=False),
    Verb.REVIEW_REQUESTED: _ACTION._replace(words="asked for a review", undone_by=Verb.REQUEST_REMOVED),
    Verb.REQUEST_REMOVED: _ACTION._replace(by_a_person=False, undone_by=Verb.REVIEW_REQUESTED),
    Verb.PUSHED: _ACTION._replace(rank=1),
    Verb.DRAFTED: _ACTION._replace(words="made it a draft", undone_by=Verb.READIED),
    Verb.READIED: _ACTION._replace(words="marked it ready", undone_by=Verb.DRAFTED),
    Verb.QUEUED: _QUEUE._replace(words="added it to the merge queue", undone_by=Verb.DEQUEUED),
    Verb.DEQUEUED: _QUEUE._replace(words="took it out of the merge queue", undone_by=Verb.QUEUED),
    Verb.LABEL_ADDED: _LABEL._replace(undone_by=Verb.LABEL_REMOVED),
    Verb.LABEL_REMOVED: _LABEL._replace(undone_by=Verb.LABEL_ADDED),
    Verb.PULL_SEEN: _STATE._replace(is_always_news=True),
    Verb.COMMENTS_SEEN: _STATE._replace(is_always_news=True),
    Verb.CODE_COMMENTS_SEEN: _STATE._replace(is_always_news=True),
    Verb.LABELLED: _STATE,
    Verb.CHECKED: _STATE,
    Verb.STATE_SEEN: _STATE,
    Verb.API_SEEN: _STATE,
    Verb.CONFLICT_SEEN: _STATE,
    Verb.FILES_SEEN: _STATE,
    Verb.RESOLVED_SEEN: _STATE,
    Verb.REQUIRED_CHECKED: _STATE,
    Verb.MERGE_STATE_SEEN: _STATE,
    Verb.DECISION_SEEN: _STATE,
    Verb.QUEUE_SEEN: _STATE,
    Verb.BASE_SEEN: _STATE,
    Verb.HEAD_SEEN: _STATE,
    Verb.WITHHELD_SEEN: _STATE,
}
COMMENT_VERBS = frozenset(verb for verb, traits in TRAITS.items() if traits.is_comment)
STATE_VERBS = frozenset(verb for verb, traits in TRAITS.items() if traits.family is Family.STATE)
LIFECYCLE_VERBS = frozenset(verb for verb, traits in TRAITS.items() if traits.family is Family.LIFECYCLE)
