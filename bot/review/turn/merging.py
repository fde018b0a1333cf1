"""The rules for a pull request that is approved or on its way to a merge, and what GitHub still requires."""

from bot.model import Basis, CheckResult, Kind, Reason, Turn
from bot.review.acts import Act, Comment
from bot.review.discussion import Discussion
from bot.review.github_state import latest_check
from bot.review.merges import ending_of
from bot.review.timeline import timeline
from bot.review.turn.exchange import Exchange, after, is_later, latest
from bot.review.turn.verdict import Verdict, fact, guess
from bot.verbs import Verb


def in_merge_queue(exchange: Exchange) -> Verdict | None:
    """It is in GitHub's merge queue."""
    discussion = exchange.discussion
    last = discussion.latest(Verb.QUEUED, Verb.DEQUEUED, Verb.QUEUE_SEEN)
    if last and (last.event.verb is Verb.QUEUED or last.event.text):
        return fact(Turn.COMMITTER, Reason.MERGE_QUEUED, (discussion.latest(Verb.QUEUED) or last).event)
    return None


def merge_promised(exchange: Exchange) -> Verdict | None:
    """Somebody will merge it or a bot has queued it, and nothing has stood in the way since."""
    discussion = exchange.discussion
    in_words = next((c for c in reversed(discussion.conversation) if _promises_merge(c, discussion)), None)
    promise = latest(in_words, discussion.bot_says("bot_queued"))
    if not promise or exchange.votes.vetoes:
        return None
    obstacles = [
        _failed_merge(discussion),
        exchange.promise,
        exchange.last_request,
        exchange.mark(Turn.AUTHOR),
        *(ask.comment for ask in exchange.feedback if not ask.comment.in_same_review(promise)),
    ]
    asked_with_it = any(ask.comment.in_same_review(promise) for ask in exchange.unanswered)
    if latest(promise, *obstacles) is not promise or (asked_with_it and not promise.is_by_command):
        return None
    if promise is not in_words or promise.is_by_command:
        # A merge bot may have rights that people lack, so GitHub's rules for reviews need not bind it.
        return _blocker(discussion) or fact(Turn.COMMITTER, Reason.MERGE_PROMISED, promise.event)
    said = guess(Turn.COMMITTER, Reason.MERGE_PROMISED, promise)
    return _as_github_sees_it(said.naming([promise.event.actor]), exchange)


def merge_failed(exchange: Exchange) -> Verdict | None:
    """A bot or the merge queue could not merge it, and nobody has acted since."""
    failure = _failed_merge(exchange.discussion)
    if failure and not after(failure, exchange.discussion.comments):
        return fact(Turn.AUTHOR, Reason.MERGE_FAILED, failure.event)
    return None


def approved(exchange: Exchange) -> Verdict | None:
    """An approval stands, and nobody has objected, asked for more or called for a review since."""
    approval, discussion = exchange.approval, exchange.discussion
    if not approval or _wants_another_look(exchange, approval):
        return None
    cause = exchange.button_approval or approval
    found = guess(Turn.COMMITTER, Reason.APPROVED, cause)
    if cause.is_by_button or cause.is_by_command:
        found = found._replace(basis=Basis.FACT)
    by_outsiders = all(discussion.can_merge(login) is False for login in exchange.votes.approvals)
    if by_outsiders and discussion.github.decision != "approved":
        return found._replace(turn=Turn.REVIEWERS, reason=Reason.NEEDS_COMMITTER)
    return _as_github_sees_it(found, exchange)


def _wants_another_look(exchange: Exchange, approval: Comment) -> bool:
    votes, requests, by_button = exchange.votes, exchange.discussion.requests, exchange.button_approval
    if any(veto.is_by_button or is_later(veto, by_button) for veto in votes.vetoes.values()):
        return True
    if exchange.last_request and not is_later(approval, exchange.last_request):
        return True
    if requests and not (by_button or approval.is_by_command or requests.keys() & votes.approvals.keys()):
        return True  # A stranger to the request has only written "LGTM".
    # A button or a command stands until it is taken back. Words are outdated by their writer's next request.
    formal = {login for login, vote in votes.approvals.items() if vote.is_by_button or vote.is_by_command}
    later = after(approval, [ask.comment for ask in exchange.feedback])
    if any(
        c.event.actor not in formal and not (c.find(Act.NIT) or c.in_same_review(approval)) for c in later
    ):
        return True
    return bool(approval.find(Act.ASK_SECOND_OPINION)) or exchange.reworked_since_approval


def _as_github_sees_it(found: Verdict, exchange: Exchange) -> Verdict:
    """Return a committer's turn as GitHub confirms it, or else whatever GitHub still requires."""
    discussion = exchange.discussion
    github = discussion.github
    if blocker := _blocker(discussion):
        return blocker
    held = found._replace(on=(), basis=Basis.FACT)
    if github.decision in ("review_required", "changes_requested"):
        return held._replace(turn=Turn.REVIEWERS, reason=Reason.NEEDS_APPROVAL)
    if base := _open_base(discussion):
        mark = f"based on #{base}"
        return held._replace(turn=Turn.NOBODY, reason=Reason.BASE_OPEN, base_pull=base, parked=mark)
    if github.merge_state == "behind":
        return held._replace(turn=Turn.AUTHOR, reason=Reason.BEHIND)
    if github.merge_state == "blocked" and github.result(Verb.CHECKED) != CheckResult.RUNNING:
        turn = Turn.AUTHOR if github.decision == "approved" else Turn.REVIEWERS
        return held._replace(turn=turn, reason=Reason.BLOCKED, basis=Basis.INFERRED)
    if _is_confirmed(exchange):
        return found._replace(basis=Basis.FACT, is_ready=True, on=())
    return found


def _is_confirmed(exchange: Exchange) -> bool:
    """Return whether GitHub would merge it now, on an approval by somebody with write access."""
    discussion, github = exchange.discussion, exchange.discussion.github
    approvers = [login for login, vote in exchange.votes.approvals.items() if vote.is_by_button]
    if exchange.votes.vetoes or not approvers:
        return False
    if github.decision != "approved" and not any(map(discussion.can_merge, approvers)):
        return False
    if github.result(Verb.REQUIRED_CHECKED) == CheckResult.PASSED:
        return github.merge_state in ("clean", "has_hooks", "unstable")
    check = latest_check(discussion.events, github, discussion.rules)
    return github.merge_state in ("clean", "has_hooks") and (not check or check.result is CheckResult.PASSED)


def _blocker(discussion: Discussion) -> Verdict | None:
    if conflict := discussion.github.conflict:
        return fact(Turn.AUTHOR, Reason.CONFLICT, conflict)
    if failure := discussion.github.failed_check:
        return fact(Turn.AUTHOR, Reason.CI_FAILED, failure)._replace(url=f"{failure.url}/checks")
    return None


def _open_base(discussion: Discussion) -> int | None:
    """Return the open pull request whose branch this one would be merged into."""
    base = discussion.github.text(Verb.BASE_SEEN)
    for other in discussion.history.related if base and not discussion.rules.is_main(base) else ():
        events = timeline(other.events)
        head = next((event.text for event in reversed(events) if event.verb is Verb.HEAD_SEEN), "")
        if head == base and not ending_of(events, Kind.PULL, None, other.commits, discussion.rules)[1]:
            return other.ref.number
    return None


def _failed_merge(discussion: Discussion) -> Comment | None:
    """Return a merge bot's report of a failure, or a removal from GitHub's queue that no person asked for."""
    removal = discussion.latest(Verb.DEQUEUED)
    by_person = removal and removal.event.actor and not discussion.rules.is_bot(removal.event.actor)
    return latest(None if by_person else removal, discussion.bot_says("bot_dequeued"))


def _promises_merge(comment: Comment, discussion: Discussion) -> bool:
    acts = [Act.PROMISE_MERGE] if discussion.by_author(comment) else [Act.PROMISE_MERGE, Act.REPORT_MERGE]
    return discussion.can_merge(comment.event.actor) is not False and comment.find(*acts) is not None
