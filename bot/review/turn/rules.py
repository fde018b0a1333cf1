"""The rules for whose turn it is. The first that applies decides; docs/status.md has them as a table."""

from bot.model import COMMENT_VERBS, CheckResult, Reason, Turn, Verb
from bot.review.acts import Act, Comment
from bot.review.checks import about_present_head
from bot.review.discussion import Discussion
from bot.review.quotes import best_quote
from bot.review.turn import parking, signals
from bot.review.turn.exchange import Exchange, after, latest
from bot.review.turn.feedback import is_review
from bot.review.turn.questions import Mention
from bot.review.turn.verdict import Evidence, Verdict, verdict

_MAX_NAMED = 3


def decide_turn(discussion: Discussion) -> Verdict:
    rules = (
        merge_promised,
        parked,
        writer_unknown,
        feedback_unanswered,
        merge_failed,
        labelled_for_author,
        work_promised,
        author_agreed,
        partly_answered,
        question_unanswered,
        approved,
        review_promised,
        reviewed,
        not_reviewed,
    )
    exchange = Exchange(discussion)
    found = next(filter(None, (rule(exchange) for rule in rules)), Verdict(Turn.UNKNOWN, Reason.UNCLEAR))
    if found.turn is Turn.COMMITTER:
        found = blocker(discussion) or found
    if found.turn is Turn.AUTHOR and discussion.known_author:
        return found._replace(on=(discussion.known_author,))
    return found


def blocker(discussion: Discussion) -> Verdict | None:
    """It would be ready, but GitHub shows a conflict or a failed check on its present head."""
    for verb, bad, reason in (
        (Verb.CONFLICT_SEEN, "yes", Reason.CONFLICT),
        (Verb.CHECKED, CheckResult.FAILED, Reason.CI_FAILED),
    ):
        seen = about_present_head(discussion.events, verb)
        if seen and seen.detail == bad:
            return Verdict(
                Turn.AUTHOR, reason, seen.url + ("/checks" if verb is Verb.CHECKED else ""), since=seen.at
            )
    return None


def merge_promised(exchange: Exchange) -> Verdict | None:
    """Somebody will merge it or a bot has queued it, and nothing has stood in the way since."""
    discussion = exchange.discussion
    in_words = next((c for c in reversed(discussion.comments) if _promises_merge(c, exchange)), None)
    promise = latest(in_words, signals.bot_says("bot_queued", discussion))
    if not promise or exchange.votes.vetoes:
        return None
    obstacles = [
        signals.bot_says("bot_dequeued", discussion),
        exchange.promise.comment if exchange.promise else None,
        *(c for c in after(promise, discussion.comments) if c.vetoes or c.find(Act.HOLD)),
        *(c for c in exchange.feedback.after(promise) if not c.in_same_review(promise)),
    ]
    has_condition = any(c.in_same_review(promise) and c.find(Act.SET_CONDITION) for c in exchange.unanswered)
    if has_condition or latest(promise, *obstacles) is not promise:
        return None
    if promise is not in_words:
        return verdict(Turn.COMMITTER, Reason.MERGE_PROMISED, Evidence(promise))
    said = promise.find(Act.PROMISE_MERGE, Act.REPORT_MERGE)
    return verdict(Turn.COMMITTER, Reason.MERGE_PROMISED, Evidence(promise, said), [promise.event.actor])


def parked(exchange: Exchange) -> Verdict | None:
    """It is marked as not ready."""
    discussion = exchange.discussion
    by_title = parking.parked_by_title(discussion.title or "", discussion.rules)
    if found := parking.parked(discussion):
        return verdict(Turn.AUTHOR, Reason.PARKED, found.evidence)._replace(parked=by_title or found.mark)
    if by_title:
        since = discussion.opening.at if discussion.opening else None
        return Verdict(Turn.AUTHOR, Reason.PARKED, since=since, parked=by_title)
    return None


def writer_unknown(exchange: Exchange) -> Verdict | None:
    """A saved page does not say who wrote the last comment."""
    last = latest(*(c for c in exchange.discussion.comments if c.event.verb in COMMENT_VERBS))
    if last and last.event.actor is None and not exchange.last_approval:
        return Verdict(Turn.UNKNOWN, Reason.UNCLEAR, last.event.url)
    return None


def feedback_unanswered(exchange: Exchange) -> Verdict | None:
    """A reviewer wants something, and the author has done nothing since."""
    if not (unanswered := exchange.unanswered):
        return None
    by_button = any(comment.event.verb is Verb.CHANGES_REQUESTED for comment in unanswered)
    reason = Reason.CHANGES_REQUESTED if by_button else Reason.FEEDBACK
    found = verdict(Turn.AUTHOR, reason, Evidence(unanswered[0]), since=exchange.given_to_author)
    return found._replace(quote=best_quote(unanswered, exchange.discussion.author))


def merge_failed(exchange: Exchange) -> Verdict | None:
    """A bot could not merge it, and nobody has acted since."""
    failure = signals.bot_says("bot_dequeued", exchange.discussion)
    if failure and not after(failure, exchange.discussion.comments):
        return verdict(Turn.AUTHOR, Reason.MERGE_FAILED, Evidence(failure))
    return None


def labelled_for_author(exchange: Exchange) -> Verdict | None:
    """It has a waiting-on-author label, and the author has done nothing since."""
    label = signals.author_label(exchange.discussion)
    if label and not after(label, exchange.responses):
        return verdict(Turn.AUTHOR, Reason.LABELLED, Evidence(label))
    return None


def work_promised(exchange: Exchange) -> Verdict | None:
    """The author promised more work, and has not reported back."""
    if promise := exchange.promise:
        return verdict(Turn.AUTHOR, Reason.WORK_PROMISED, promise, since=exchange.given_to_author)
    return None


def author_agreed(exchange: Exchange) -> Verdict | None:
    """The author has just agreed with the feedback, which is to take it on."""
    if reply := exchange.agreement:
        return verdict(Turn.AUTHOR, Reason.AUTHOR_AGREED, Evidence(reply), since=exchange.given_to_author)
    return None


def partly_answered(exchange: Exchange) -> Verdict | None:
    """The author has replied in fewer threads than are left, and has reported no fix."""
    if left := exchange.left_unanswered:
        return verdict(Turn.AUTHOR, Reason.PARTLY_ANSWERED, Evidence(left[0]))
    return None


def question_unanswered(exchange: Exchange) -> Verdict | None:
    """A named person was asked something, or called in by a reviewer, and has been silent since."""
    asked = [mention for mention in exchange.mentions if _holds_it_up(mention, exchange)]
    if not asked:
        return None
    first_asked = next(mention.evidence.comment for mention in asked if mention.login == asked[-1].login)
    logins = [mention.login for mention in asked]
    return verdict(Turn.REVIEWERS, Reason.QUESTION, asked[-1].evidence, logins, since=first_asked)


def approved(exchange: Exchange) -> Verdict | None:
    """An approval stands, and nobody has objected, asked for more or wanted a second opinion."""
    approval = exchange.last_approval
    if not approval or exchange.votes.vetoes or exchange.critics:
        return None
    if approval.find(Act.ASK_SECOND_OPINION) or exchange.question or exchange.reworked_since_approval:
        return None
    if not any(map(exchange.discussion.can_merge, exchange.votes.approvals)):
        on = [mention.login for mention in exchange.mentions]
        return verdict(Turn.REVIEWERS, Reason.NEEDS_COMMITTER, Evidence(approval), on, _wait_began(exchange))
    first_approval = next(iter(exchange.votes.approvals.values()))
    since = next(iter(after(exchange.handed_back, [first_approval, approval])), exchange.handed_back)
    return verdict(Turn.COMMITTER, Reason.APPROVED, Evidence(approval, approval.approval), since=since)


def review_promised(exchange: Exchange) -> Verdict | None:
    """A reviewer promised to look, and has not reported back."""
    last_heard: dict[str | None, Comment] = {}
    for comment in reversed(after(exchange.feedback.last, exchange.discussion.by_others)):
        actor = comment.event.actor
        said = comment.find(Act.PROMISE_REVIEW, Act.PROMISE)
        if last_heard.setdefault(actor, comment).in_same_review(comment) and said:
            cause = Evidence(comment, said)
            return verdict(Turn.REVIEWERS, Reason.REVIEW_PROMISED, cause, [actor], _wait_began(exchange))
    return None


def reviewed(exchange: Exchange) -> Verdict | None:
    """There was a review, and the author has answered it, or it asked for nothing."""
    discussion = exchange.discussion
    responses = set(exchange.responses)
    reviews = [c for c in discussion.by_others if c not in responses and is_review(c)]
    if not reviews or not (discussion.author or reviews[-1].approves or reviews[-1].on_code):
        return None
    others = [c.event.actor for c in reversed(reviews) if c.event.actor not in exchange.votes.approvals]
    critic = exchange.feedback.last and exchange.feedback.last.event.actor
    others.sort(key=lambda login: login != critic)
    reviewers = list(dict.fromkeys([*exchange.votes.vetoes, *others]))[:_MAX_NAMED]
    by_name = any(mention.evidence.sentence for mention in exchange.mentions)
    on = [*([] if by_name else reviewers), *(mention.login for mention in exchange.mentions)]
    if replies := after(latest(reviews[0], exchange.feedback.last), exchange.responses):
        reason, cause = Reason.AUTHOR_REPLIED, Evidence(exchange.handed_back or replies[-1])
    else:
        reason, cause = Reason.NO_VERDICT, Evidence(reviews[-1], reviews[-1].find(Act.ASK_SECOND_OPINION))
    return verdict(Turn.REVIEWERS, reason, exchange.question or cause, on, _wait_began(exchange))


def not_reviewed(exchange: Exchange) -> Verdict | None:
    """Nobody else has commented, except to cheer or to name a reviewer."""
    if not (began := _wait_began(exchange)):
        return None
    on = [mention.login for mention in exchange.mentions]
    return verdict(Turn.REVIEWERS, Reason.NO_REVIEW, exchange.question or Evidence(began), on, began)


def _promises_merge(comment: Comment, exchange: Exchange) -> bool:
    if not exchange.discussion.can_merge(comment.event.actor):
        return False
    if not exchange.discussion.by_author(comment):
        return comment.find(Act.PROMISE_MERGE, Act.REPORT_MERGE) is not None
    # A committer may announce a merge by voting for their own work, but "+1" to feedback only agrees.
    answers_feedback = exchange.feedback.last is not None and comment in exchange.last_responses[:1]
    votes = comment.event.text.startswith("+1") and comment.approves and not answers_feedback
    return votes or comment.find(Act.PROMISE_MERGE) is not None


def _holds_it_up(mention: Mention, exchange: Exchange) -> bool:
    comment, approval = mention.evidence.comment, exchange.last_approval
    if approval and comment.index < approval.index and not comment.in_same_review(approval):
        return False
    if exchange.discussion.by_author(comment):  # To ask for a review is no question.
        return mention.is_question and comment.event.verb is not Verb.OPENED
    return mention.wants_answer if approval else mention.evidence.sentence is not None


def _wait_began(exchange: Exchange) -> Comment | None:
    """Return the event since which it has been the reviewers' turn."""
    discussion = exchange.discussion
    opening = discussion.description
    unparked = parking.unparked_by(exchange.responses) if opening and opening.find(Act.PARK) else None
    reopened = (comment for comment in discussion.comments if comment.event.verb is Verb.REOPENED)
    opened = next((c for c in discussion.everything if c.event is discussion.opening), None)
    return latest(exchange.handed_back, unparked, opened) or next(
        iter([*exchange.responses, *reopened]), None
    )
