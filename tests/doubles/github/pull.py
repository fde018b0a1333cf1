"""A pull request, and what people can do to it. `rest.py` and `graphql.py` show it as each API does."""

from datetime import UTC
from itertools import count
from types import SimpleNamespace as Item

_ids = count(1000)


class PullDouble:
    """Each method is something that a person does on GitHub, at `at` or else now."""

    def __init__(self, clock, repo, number, title, author, at, body, draft):
        self._clock = clock
        self.repo, self.number, self.title, self.author, self.body, self.draft = (
            repo,
            number,
            title,
            author,
            body,
            draft,
        )
        self.created_at = self.updated_at = self.stamp(at)
        self.closed_at = self.merged_at = self.merged_by = None
        self.head, self.mergeable = f"{next(_ids):040}", True
        self.timeline, self.threads, self.check_runs, self.statuses = [], [], [], []
        self.labels, self.requested, self.files = [], [], ["src/frob.py"]
        self.awaits_approval = False  # a workflow of a fork
        self.base, self.branch, self.is_fork = "main", f"work-{number}", False
        self.is_behind = self.is_queued = False

    def stamp(self, at):
        return f"{(at or self._clock.now()).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"

    def _touch(self, at):
        self.updated_at = max(self.stamp(at), self.updated_at)
        return self.stamp(at)

    def _add(self, kind, who, at, id=None, **details):
        self.timeline.append(
            Item(kind=kind, id=id or next(_ids), who=who, at=self._touch(at), hidden=False, **details)
        )
        return self.timeline[-1]

    def comment(self, who, body, at=None, id=None):
        return self._add("commented", who, at, id, body=body, edited_at=None)

    def edit(self, comment, body, at=None):
        comment.body, comment.edited_at = body, self._touch(at)

    def delete(self, comment, at=None):
        self.timeline = [item for item in self.timeline if item is not comment]
        for thread in self.threads:
            thread.comments = [other for other in thread.comments if other is not comment]
        self.threads = [thread for thread in self.threads if thread.comments]
        self._touch(at)

    def review(self, who, state="APPROVED", at=None, body="", id=None):
        if state != "PENDING":
            self.requested = [name for name in self.requested if name != who and "/" not in name]
        return self._add("reviewed", who, at, id, state=state, body=body, head=self.head, edited_at=None)

    def code_comment(
        self,
        who,
        body,
        at=None,
        *,
        thread=None,
        path="src/frob.py",
        hunk="@@ -1,2 +1,2 @@\n+x = 1",
        id=None,
        pending=False,
        drafted_at=None,
    ):
        """Return its thread. As on GitHub, it comes with a review that has no text."""
        if thread is None:
            self.threads.append(
                thread := Item(id=next(_ids), path=path, hunk=hunk, resolved=False, comments=[])
            )
        state = "PENDING" if pending else "COMMENTED"
        review = self._add("reviewed", who, at, state=state, body="", head=self.head, edited_at=None)
        if not pending:
            self.requested = [name for name in self.requested if name != who]
        times = {"at": self.stamp(drafted_at or at), "sent_at": review.at, "edited_at": None}
        thread.comments.append(
            Item(
                id=id or next(_ids), who=who, body=body, pending=pending, hidden=False, review=review, **times
            )
        )
        return thread

    def dismiss(self, review, at=None):
        review.state = "DISMISSED"
        self._touch(at)

    def request_review(self, who, reviewer, at=None):
        """`reviewer` is a login or ORG/TEAM."""
        self._add("review_requested", who, at, reviewer=reviewer)
        self.requested = [*(name for name in self.requested if name != reviewer), reviewer]

    def withdraw_request(self, who, reviewer, at=None):
        self._add("review_request_removed", who, at, reviewer=reviewer)
        self.requested.remove(reviewer)

    def push(self, who, at=None, *, force=False, made_at=None, parents=1):
        self.head, self.check_runs, self.statuses = f"{next(_ids):040}", [], []
        self._add("committed", who, made_at or at, sha=self.head, parents=parents)
        self._touch(at)
        if force:
            self._add("head_ref_force_pushed", who, at)

    def set_draft(self, who, draft, at=None):
        self._add("convert_to_draft" if draft else "ready_for_review", who, at)
        self.draft = draft

    def label(self, who, name, at=None):
        self._add("labeled", who, at, name=name)
        self.labels.append(name)

    def unlabel(self, who, name, at=None):
        self._add("unlabeled", who, at, name=name)
        self.labels.remove(name)

    def retitle(self, title, at=None):
        self.title = title
        self._touch(at)

    def check(self, name, conclusion, *, workflow=1, run=1, required=True):
        """`conclusion` is None while it runs. As on GitHub, the pull request does not count as updated."""
        self.check_runs.append(
            Item(
                id=next(_ids), name=name, conclusion=conclusion, workflow=workflow, run=run, required=required
            )
        )

    def status(self, context, state):
        self.statuses = [
            *(one for one in self.statuses if one.context != context),
            Item(context=context, state=state),
        ]

    def set_queued(self, who, queued, at=None):
        self._add("added_to_merge_queue" if queued else "removed_from_merge_queue", who, at)
        self.is_queued = queued

    @property
    def review_decision(self):
        """None unless the repository requires approvals. Only a writer's latest verdict counts."""
        if not self.repo.required_approvals:
            return None
        reviews = (item for item in self.timeline if item.kind == "reviewed" and item.who)
        latest = {item.who: item.state for item in reviews if item.state not in ("COMMENTED", "PENDING")}
        verdicts = [
            state for who, state in latest.items() if who not in self.repo.outsiders | self.repo.readers
        ]
        if "CHANGES_REQUESTED" in verdicts:
            return "CHANGES_REQUESTED"
        return "APPROVED" if verdicts.count("APPROVED") >= self.repo.required_approvals else "REVIEW_REQUIRED"

    @property
    def merge_state(self):
        if not self.mergeable:
            return "UNKNOWN" if self.mergeable is None else "DIRTY"
        latest = {(run.workflow, run.name): run for run in self.check_runs}.values()
        unfinished = [run for run in latest if run.conclusion not in ("success", "skipped")]
        is_red = any(run.required for run in unfinished) or any(s.state != "success" for s in self.statuses)
        if self.draft:
            return "DRAFT"
        if is_red or self.review_decision not in (None, "APPROVED"):
            return "BLOCKED"
        return "BEHIND" if self.is_behind else "UNSTABLE" if unfinished else "CLEAN"

    def close(self, who, at=None, commit=None):
        self.closed_at = self._add("closed", who, at, commit=commit).at

    def reopen(self, who, at=None):
        self._add("reopened", who, at)
        self.closed_at = None

    def merge(self, who, at=None):
        self.merged_at, self.merged_by = self._add("merged", who, at).at, who
        self.close(who, at)


class RepoDouble:
    def __init__(self, name):
        self.name, self.private, self.pulls = name, False, {}
        self.archived = self.fork = self.disabled = False
        self.outsiders = set()  # Everybody else has write access.
        self.private_members = set()  # who have it, though REST calls them contributors
        self.owners = set()
        self.readers = set()  # members without it
        self.required_approvals = 0
        self.tags = {}  # each with its commit's time and message, oldest first
        self.latest_release = None  # its tag
        self.issue_comments = []  # times of comments on an issue, which the list of comments has too

    def association(self, login):
        if login in self.owners - self.private_members:
            return "OWNER"
        return "CONTRIBUTOR" if login in self.outsiders | self.private_members else "MEMBER"
