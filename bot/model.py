"""The immutable values that pass between stages: record -> events and commits -> status.

Values made once per mail are named tuples, which are several times cheaper to build than frozen
dataclasses. Times are aware and in UTC; None means that no record gave one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

from bot.verbs import TRAITS, Verb

MAX_AHEAD = timedelta(days=1)  # A date further in the future than this comes from a wrong clock.
GHOST = "ghost"  # the login that GitHub shows for every deleted account
UNNAMED = "?"  # a requested reviewer whose name the mail leaves out, or the token may not read
LIST_DIGEST = "list digest"  # the `form` of a mailing list's digest of many mails


class Ref(NamedTuple):
    """The repository and number of an item: a pull request or an issue."""

    repo: str  # "apache/arrow", in lower case
    number: int

    def __str__(self) -> str:
        return f"{self.repo}#{self.number}"


def numbers_by_repo(refs: Iterable[Ref]) -> dict[str, list[int]]:
    """Group items by repository, in the order given."""
    grouped: dict[str, list[int]] = {}
    for repo, number in refs:
        grouped.setdefault(repo, []).append(number)
    return grouped


class Kind(StrEnum):
    PULL = "pull"
    ISSUE = "issue"


def item_url(ref: Ref, kind: Kind = Kind.PULL, site: str = "") -> str:
    return (
        f"{site or 'https://github.com'}/{ref.repo}/{'pull' if kind is Kind.PULL else 'issues'}/{ref.number}"
    )


class RecordFormat(StrEnum):
    MAIL = "mail"  # RFC 5322 bytes, perhaps after a "From " line
    EXCERPT = "excerpt"  # a mail as a web archive shows it: UTF-8, re-wrapped or cut, sender hidden
    PR_PAGE = "pr-page"  # the text of a saved GitHub page, UTF-8
    GITHUB_REPLY = "github-reply"  # one object from a reply of GitHub's API, as JSON
    GITHUB_FACT = "github"  # one conclusion from such a reply, as version 1.0 stored them

    @property
    def is_mail(self) -> bool:
        return self not in (RecordFormat.GITHUB_REPLY, RecordFormat.GITHUB_FACT)


class PagePosition(NamedTuple):
    """Where an undated mail or comment stood in its saved page."""

    page: str  # a short hash of the page's text
    order: int  # rises with time, whichever way the page was sorted


class Record(NamedTuple):
    """One mail, page or API reply as a source delivered it. It is stored, and all else derives from it."""

    data: bytes
    format: RecordFormat = RecordFormat.MAIL
    repo: str | None = None  # for input that does not name its repository
    page_position: PagePosition | None = None


class Event(NamedTuple):
    """One thing that a record says happened to an item. Several records may report the same one."""

    ref: Ref
    kind: Kind
    verb: Verb
    actor: str | None
    at: datetime | None
    title: str | None = None  # ends in "…" if the record cut it
    text: str = ""  # as typed, less the mail's indent, diff hunk and footer
    comment_id: int | None = None  # for a batch of code comments, the first one's
    position: int = 0  # in its batch; only at 0 is comment_id the comment's own
    path: str | None = None
    detail: str = ""  # see Verb
    truncated: bool = False  # the text may be incomplete
    page_position: PagePosition | None = None
    seq: int = 0  # its record's sequence number once stored; no verdict may depend on it
    thread: str = ""  # of a code comment: the same for its replies on that path, or "" if unknown
    code: str = ""  # of a code comment: the line that it is on
    thread_id: int | None = None  # of a code comment from the API: the id of its thread's first comment
    can_merge: bool | None = None  # whether the actor has write access; only the API tells
    head: str = ""  # the commit that a push, a review, a check or a state is about, if known
    site: str = ""  # the address of a GitHub Enterprise server; "" for github.com
    review_id: int | None = None  # of a code comment from REST: the review that it was submitted with

    @property
    def url(self) -> str:
        anchor = TRAITS[self.verb].anchor if self.comment_id else None
        return item_url(self.ref, self.kind, self.site) + (f"#{anchor}{self.comment_id}" if anchor else "")


class Commit(NamedTuple):
    """A pushed commit. `review.merges` decides which pull request it merged, if any."""

    repo: str
    sha: str  # full or abbreviated
    branch: str
    at: datetime | None  # of the push
    pusher: str | None  # an ASF id, which need not be a GitHub login
    message: str
    truncated: bool = False  # the message may be incomplete, even in its first line
    empty: bool = False  # the mail shows that it changed no file
    page_position: PagePosition | None = None
    seq: int = 0

    @property
    def url(self) -> str:
        return f"https://github.com/{self.repo}/commit/{self.sha}"


class Tag(NamedTuple):
    repo: str
    name: str
    at: datetime  # of its commit if that is known, and else of its push
    sha: str  # of its commit; "" if it was deleted
    message: str = ""  # of its commit, if that is known


class Turn(StrEnum):
    AUTHOR = "author"
    REVIEWERS = "reviewers"
    COMMITTER = "committer"
    NOBODY = "nobody"
    UNKNOWN = "unknown"


class Basis(StrEnum):
    """How a turn is known, most certain first."""

    PERSON = "person"  # set in Slack
    FACT = "fact"  # GitHub's own state, or a command or label made for the purpose
    MODEL = "model"  # a language model's reading of the comments
    INFERRED = "inferred"  # the rules' reading of them


class ModelOptions(NamedTuple):
    """The settings of a language model that decide which of its stored replies apply, and to what."""

    name: str
    input_chars: int
    reads_turn: bool


class Account(NamedTuple):
    """An account whose behaviour shows that it is a bot, or a person, whatever its name suggests."""

    login: str  # in lower case
    is_bot: bool
    why: str  # a phrase: "answers within seconds"


class CorrectionKind(Enum):
    TURN = auto()
    ASSIGNMENT = auto()
    CLAIM = auto()
    DECLINE = auto()


@dataclass(frozen=True, slots=True)
class Correction:
    """What somebody said in Slack: whose turn it is, who is to review, or that they will or will not."""

    user: str  # their Slack id
    by: str  # their name, as shown
    at: datetime
    turn: Turn | None = None  # NOBODY says that it has ended
    login: str | None = None  # of the person whom it is about
    assignee: str | None = None  # that person's name, in an assignment
    assignee_user: str | None = None  # their Slack id, in an assignment or a turn
    declines: bool = False

    @property
    def kind(self) -> CorrectionKind:
        if self.turn:
            return CorrectionKind.TURN
        if self.assignee:
            return CorrectionKind.ASSIGNMENT
        return CorrectionKind.DECLINE if self.declines else CorrectionKind.CLAIM

    @property
    def member(self) -> str | None:
        """Return the Slack id of the person whom it is about."""
        return (
            self.user if self.kind in (CorrectionKind.CLAIM, CorrectionKind.DECLINE) else self.assignee_user
        )

    def is_about(self, user: str | None, login: str | None) -> bool:
        is_their_login = login is not None and login.lower() == (self.login or "").lower()
        return is_their_login or (user is not None and user == self.member)


def first_of_kind(corrections: Iterable[Correction], kind: CorrectionKind) -> Correction | None:
    return next((correction for correction in corrections if correction.kind is kind), None)


class History(NamedTuple):
    """Every stored event of one item, and the commits that may have merged it."""

    ref: Ref
    events: list[Event]
    commits: list[Commit]
    related: Sequence["History"] = ()  # that may replace it or that it is based on, without their comments
    accounts: Sequence[Account] = ()  # of its repository
    corrections: Sequence[Correction] = ()
    mergers: frozenset[str] = frozenset()  # who has merged in its repository, in lower case
    templates: frozenset[str] = frozenset()  # the keys of lines that recur in its repository's descriptions
    model_replies: Mapping[str, str] = {}  # as JSON, by the key of the prompt that each answers
    teams: Mapping[str, frozenset[str]] = {}  # every known team's members, all in lower case

    def only(self, keep: Callable[[Event | Commit], bool]) -> "History":
        """Return the history as it would be with only some of its records."""
        related = [other.only(keep) for other in self.related]
        events, commits = list(filter(keep, self.events)), list(filter(keep, self.commits))
        return self._replace(events=events, commits=commits, related=related)


class Outcome(StrEnum):
    READ = "read"  # gave events or commits
    NOT_ABOUT_A_PR = "noted"  # a known form that says nothing of a pull request, such as a workflow run
    IGNORED = "ignored"  # a person's mail; only its fingerprint is kept
    FAILED = "failed"  # a generator's mail that no form matched; kept for `prdigest rebuild`


class ParseResult(NamedTuple):
    """What the parser found in a record."""

    record: Record  # as it may be stored: reply and unsubscribe tokens are gone
    fingerprint: bytes  # 16 bytes, equal for two deliveries of one mail
    outcome: Outcome
    form: str  # "gitbox", "workflow", ...; for a failure, what went wrong
    at: datetime | None = None
    repo: str | None = None
    events: tuple[Event, ...] = ()
    commits: tuple[Commit, ...] = ()
    tags: tuple[Tag, ...] = ()


class State(StrEnum):
    OPEN = "open"
    MERGED = "merged"
    PROBABLY_MERGED = "probably-merged"
    CLOSED = "closed"
    UNKNOWN = "unknown"


class Reason(StrEnum):
    """Why the turn is where it is."""

    NO_REVIEW = "no-review"  # reviewers: nobody else has commented on it
    NO_VERDICT = "no-verdict"  # reviewers: they have commented, but neither ask for more nor approve
    NEEDS_COMMITTER = "needs-committer"  # reviewers: approved only by people who cannot merge
    NEEDS_APPROVAL = "needs-approval"  # reviewers: approved, but GitHub requires more
    REVIEW_REQUESTED = "review-requested"  # reviewers: a request is pending, after an earlier review
    QUESTION = "question"  # reviewers: a named person was asked or called in, and has not answered
    AUTHOR_REPLIED = "author-replied"  # reviewers: the author answered or pushed
    REVIEW_PROMISED = "review-promised"  # reviewers
    FEEDBACK = "feedback"  # author: a reviewer's comments have no reply
    CHANGES_REQUESTED = "changes-requested"  # author: by GitHub's review button
    WORK_PROMISED = "work-promised"  # author
    AUTHOR_AGREED = "author-agreed"  # only in a status that an earlier release has cached
    PARTLY_ANSWERED = "partly-answered"  # likewise
    MERGE_FAILED = "merge-failed"  # author: a merge bot or the merge queue gave up on it
    CONFLICT = "conflict"  # author: it would be ready, but conflicts with its base
    CI_FAILED = "ci-failed"  # author: it would be ready, but a check has failed on its head
    BEHIND = "behind"  # author: it would be ready, but must be brought up to date with its base
    BLOCKED = "blocked"  # author or reviewers: approved, but GitHub blocks it and does not say why
    BASE_OPEN = "base-open"  # nobody: it would be ready, but its base is another open pull request's branch
    LABELLED = "labelled"  # author or reviewers: by a label or a command that says whose turn it is
    PARKED = "parked"  # author: WIP, draft, on hold
    APPROVED = "approved"  # committer
    MERGE_PROMISED = "merge-promised"  # committer
    MERGE_QUEUED = "merge-queued"  # committer: it is in GitHub's merge queue
    CLAIMED = "claimed"  # reviewers: somebody said in Slack that they will review
    ASSIGNED = "assigned"  # reviewers: it was handed to somebody in Slack
    DECLINED = "declined"  # reviewers: all who were waited on have taken themselves off
    CORRECTED = "corrected"  # anybody: the turn was set from Slack
    MODEL = "model"  # author or reviewers: a language model reads it otherwise than the rules
    CAN_CLOSE = "can-close"  # nobody: it was replaced, or its author has given it up
    ENDED = "ended"  # nobody
    UNCLEAR = "unclear"  # unknown


class CheckResult(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    RUNNING = "running"


@dataclass(frozen=True, slots=True)
class Check:
    """The latest result from CI."""

    result: CheckResult
    failing: str  # "checkstyle, unit", or "" if no check is named
    url: str


@dataclass(frozen=True, slots=True)
class Ending:
    """How an item ended, and how that is known."""

    at: datetime | None
    actor: str | None  # the login that closed or merged it
    evidence: str  # a phrase: "commit 1a2b3c4 on main names it", "no merge seen"
    url: str
    reverted: bool = False
    branches: tuple[str, ...] = ()  # that it is known to have landed on


@dataclass(frozen=True, slots=True)
class Closable:
    """Why a pull request is no longer needed."""

    replaced_by: int | None  # a number in the same repository
    replacement_ending: Ending | None  # if that one has merged
    url: str


class TeamRequest(NamedTuple):
    """A team's pending review request."""

    team: str
    members: tuple[str, ...]  # whom it is for, in lower case


@dataclass(frozen=True, slots=True)
class Status:
    """The state of an item: a pure function of its events, its repository's commits and the rules."""

    ref: Ref
    kind: Kind
    title: str | None
    author: str | None
    state: State
    turn: Turn
    reason: Reason
    reason_url: str  # the event that put the turn where it is
    basis: Basis = Basis.INFERRED  # of the turn, if it has not ended
    reason_by: str | None = None  # whose act that event was
    reason_verb: Verb | None = None
    is_ready: bool = False  # to merge, as GitHub confirms
    waiting_on: tuple[str, ...] = ()
    waiting_since: datetime | None = None
    requested: tuple[str, ...] = ()  # people and teams with a pending review request
    team_requests: tuple[TeamRequest, ...] = ()
    teams: tuple[str, ...] = ()  # that wrote it or must review it, in lower case
    base_branch: str | None = None
    base_pull: int | None = None  # the open pull request whose branch is its base
    approved_by: tuple[str, ...] = ()  # if it has not ended; `Summary` has it either way
    button_approvals: int = 0  # how many of those are by GitHub's button
    participants: tuple[str, ...] = ()
    reviewers: tuple[str, ...] = ()  # those of them who did more than cheer or ask for news
    called_in: tuple[str, ...] = ()  # named by a human, and silent since
    comments: int = 0
    review_comments: int = 0
    files: tuple[str, ...] = ()  # that were commented on
    changed_files: tuple[str, ...] = ()  # known only from GitHub's API
    ci_result: CheckResult | None = None  # if it has not ended, and that is known
    is_conflicting: bool | None = None  # likewise
    reverts: tuple[int, ...] | None = None  # the numbers that it names as undone; None if it is no revert
    parked: str | None = None  # the author's mark or words: "WIP", "draft", "depends on #12"
    closable: Closable | None = None  # if it has not ended
    corrections: tuple[Correction, ...] = ()  # that stand
    called_first_pr: bool = False  # by its author or a welcoming bot, while nobody has replied
    labels: tuple[str, ...] = ()
    components: tuple[str, ...] = ()  # from the title: "C++", "SQL"
    tickets: tuple[str, ...] = ()  # JIRA keys in the title
    by_bot: bool = False
    opened_at: datetime | None = None
    readied_at: datetime | None = None  # when it last stopped being a draft
    first_response_at: datetime | None = None  # the first event by a human other than the author
    first_review_wait: tuple[datetime, datetime] | None = None  # from when it was ready, if that came first
    last_human_at: datetime | None = None  # repeats and edits do not count
    ending: Ending | None = None
    site: str = ""  # as in Event

    @property
    def url(self) -> str:
        return item_url(self.ref, self.kind, self.site)

    @property
    def turn_is_a_guess(self) -> bool:
        return self.basis in (Basis.MODEL, Basis.INFERRED)

    @property
    def depends_on_checks(self) -> bool:
        """Return whether it is approved, so that a check or a conflict may change its turn."""
        return self.turn is Turn.COMMITTER or bool(self.approved_by)

    @property
    def awaits_requested_review(self) -> bool:
        """Return whether it waits on somebody who was asked on GitHub, or has taken it on in Slack."""
        return self.turn is Turn.REVIEWERS and bool(self.requested or self.assignment or self.claimed_by)

    @property
    def is_unclaimed(self) -> bool:
        """Return whether it is a pull request that nobody has reviewed, claimed or been asked to review."""
        return self.kind is Kind.PULL and self.reason is Reason.NO_REVIEW and not self.waiting_on

    @property
    def branches(self) -> tuple[str, ...]:
        """Return its base, and any other that it has landed on."""
        landed_on = self.ending.branches if self.ending else ()
        return tuple(dict.fromkeys(filter(None, [self.base_branch, *landed_on])))

    @property
    def asked_through_teams(self) -> list[str]:
        return [login for request in self.team_requests for login in request.members]

    def teams_asking(self, login: str) -> list[str]:
        """Return somebody's teams whose pending request is for them."""
        return [team for team, members in self.team_requests if login.lower() in members]

    @property
    def claimed_by(self) -> list[str]:
        return [correction.by for correction in self.corrections if correction.kind is CorrectionKind.CLAIM]

    @property
    def declined_by(self) -> list[str]:
        return [correction.by for correction in self.corrections if correction.declines]

    @property
    def assignment(self) -> Correction | None:
        return first_of_kind(self.corrections, CorrectionKind.ASSIGNMENT)

    @property
    def set_turn(self) -> Correction | None:
        return first_of_kind(self.corrections, CorrectionKind.TURN)

    @property
    def waiting_on_members(self) -> dict[str, str]:
        """Return the name of each Slack member whom it waits on and whose login is not known, by their id."""
        if self.reason not in (Reason.ASSIGNED, Reason.CLAIMED):
            return {}
        return {
            c.member: c.assignee or c.by for c in self.corrections if c.member and not (c.login or c.declines)
        }

    @property
    def ended(self) -> bool:
        return self.state not in (State.OPEN, State.UNKNOWN)

    @property
    def landed(self) -> bool:
        return self.state in (State.MERGED, State.PROBABLY_MERGED)


@dataclass(frozen=True, slots=True)
class SourceState:
    """How far a source has been read, and whether it is failing."""

    id: int
    name: str
    private: bool  # whether what it delivers now is private
    bookmark: Mapping[str, Any]
    watched_since: datetime | None = None  # when the first whole pull began
    pulled_at: datetime | None = None  # when the last whole pull began
    tried_at: datetime | None = None  # when the last pull ended, well or not
    failing_since: datetime | None = None
    error: str | None = None
    location: str | None = None  # its type and address; None for an import
    covered_from: datetime | None = None  # how far back its backfill went; None if it reads all there is
    missing: Sequence[str] = ()  # mail that it knows of and could not fetch
    missing_at: datetime | None = None  # when that list last grew
