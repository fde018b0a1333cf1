"""The rules for whose turn it is. The first that applies decides; docs/status.md has them as a table."""

from bot.model import Basis, Reason, Turn
from bot.review.acts import Act, Comment
from bot.review.asks import Ask
from bot.review.discussion import Discussion, is_review
from bot.review.mentions import all_mentions
from bot.review.turn import merging, parking
from bot.review.turn.exchange import LONGEST_ROUND, Exchange, after, is_later, latest
from bot.review.turn.verdict import Verdict, fact, guess
from bot.verbs import COMMENT_VERBS, Verb

_MAX_NAMED = 3


def decide_turn(discussion: Discussion) -> Verdict:
    rules = (
        merging.in_merge_queue,
        parking.parked_by_fact,
        merging.merge_promised,
        parking.parked_in_words,
        writer_unknown,
        changes_requested,
        marked_for_author,
        feedback_unanswered,
        merging.merge_failed,
        work_promised,
        question_unanswered,
        merging.approved,
        review_promised,
        reviewed,
        not_reviewed,
    )
    exchange = Exchange(discussion)
    found = next(filter(None, (rule(exchange) for rule in rules)), Verdict(Turn.UNKNOWN, Reason.UNCLEAR))
    if found.turn in (Turn.REVIEWERS, Turn.UNKNOWN) and discussion.requests:
        return _on_requested_reviewers(found, exchange)
    return found.naming([discussion.known_author]) if found.turn is Turn.AUTHOR else found


def _on_requested_reviewers(found: Verdict, exchange: Exchange) -> Verdict:
    """Name those whose review is requested, and who blocks it by button, in place of any guess."""
    requests = exchange.discussion.requests
    first = next(iter(requests.values()))
    blockers = [login for login, veto in exchange.votes.vetoes.items() if veto.is_by_button]
    if found.reason in (Reason.NEEDS_APPROVAL, Reason.NEEDS_COMMITTER, Reason.BLOCKED):
        return found._replace(basis=Basis.FACT).naming([*requests, *blockers])
    reason = Reason.REVIEW_REQUESTED if _reviews(exchange) else Reason.NO_REVIEW
    # While the author had the turn, nobody was waiting on the reviewer.
    cause = latest(first, exchange.handed_back) or first
    return fact(Turn.REVIEWERS, reason, cause.event).naming([*requests, *blockers])


def writer_unknown(exchange: Exchange) -> Verdict | None:
    """A saved page does not say who wrote last, or any of those who write or are named may be the author."""
    discussion = exchange.discussion
    written = [comment for comment in discussion.comments if comment.event.verb in COMMENT_VERBS]
    writers = {comment.event.actor for comment in written}
    if not written or exchange.approval or any(comment.is_by_button for comment in written):
        return None
    gives_work = any(not ask.comment.asks_for_review for ask in exchange.calls)
    if written[-1].event.actor is None or (discussion.author is None and (len(writers) > 1 or gives_work)):
        return guess(Turn.UNKNOWN, Reason.UNCLEAR, written[-1])
    return None


def changes_requested(exchange: Exchange) -> Verdict | None:
    """A reviewer has requested changes by button or by command, and the author has done nothing since."""
    for comment in (ask.comment for ask in exchange.unanswered):
        if comment.event.verb is Verb.CHANGES_REQUESTED:
            return fact(Turn.AUTHOR, Reason.CHANGES_REQUESTED, comment.event)
    return None


def marked_for_author(exchange: Exchange) -> Verdict | None:
    """A label or a command gives the author the turn, and they have done nothing since."""
    mark = exchange.mark(Turn.AUTHOR)
    if mark and is_later(mark, exchange.last_request) and not after(mark, exchange.responses):
        return fact(Turn.AUTHOR, Reason.LABELLED, mark.event)
    return None


def feedback_unanswered(exchange: Exchange) -> Verdict | None:
    """A reviewer wants something, and the author has done nothing since."""
    asked = [ask.comment for ask in exchange.unanswered]
    last = latest(*(comment for comment in asked if not comment.find(Act.ASK_STATUS)))
    # After an earlier round, the author has most likely pushed, which mail does not show.
    first = next((c for c in asked if last is None or c.is_within(LONGEST_ROUND, last)), None)
    return guess(Turn.AUTHOR, Reason.FEEDBACK, first) if first else None


def work_promised(exchange: Exchange) -> Verdict | None:
    """The author promised more work, and has not reported back."""
    return guess(Turn.AUTHOR, Reason.WORK_PROMISED, exchange.promise) if exchange.promise else None


def question_unanswered(exchange: Exchange) -> Verdict | None:
    """Named people were asked something, or called in by a reviewer, and none of them has answered."""
    asked = [ask for ask in exchange.calls if _holds_it_up(ask, exchange)]
    if not asked:
        return None
    first = next(ask for ask in asked if ask.names == asked[-1].names)
    return guess(Turn.REVIEWERS, Reason.QUESTION, first.comment).naming(first.names)


def review_promised(exchange: Exchange) -> Verdict | None:
    """A reviewer promised to look, and has not reported back."""
    last_heard: dict[str | None, Comment] = {}
    for comment in reversed(after(exchange.last_feedback, exchange.discussion.by_others)):
        actor = comment.event.actor
        said = comment.find(Act.PROMISE_REVIEW, Act.PROMISE)
        if last_heard.setdefault(actor, comment).in_same_review(comment) and said:
            return guess(Turn.REVIEWERS, Reason.REVIEW_PROMISED, comment).naming([actor])
    return None


def reviewed(exchange: Exchange) -> Verdict | None:
    """There was a review, and the author has answered it, or it asked for nothing."""
    reviews, votes = _reviews(exchange), exchange.votes
    if not reviews or not (exchange.discussion.author or reviews[-1].approves or reviews[-1].on_code):
        return None
    mark, answer = exchange.mark(Turn.REVIEWERS), exchange.handed_back
    if mark and is_later(mark, reviews[-1]):
        found = fact(Turn.REVIEWERS, Reason.LABELLED, mark.event)
    elif answer and exchange.last_feedback:
        found = guess(Turn.REVIEWERS, Reason.AUTHOR_REPLIED, answer)
    else:
        found = guess(Turn.REVIEWERS, Reason.NO_VERDICT, reviews[-1])
        found = found._replace(since=(_wait_began(exchange) or reviews[0]).event.at)
    # With no opening seen, any critic may be the author.
    critics = exchange.latest_round if exchange.discussion.known_author else []
    critics = [login for login in critics if exchange.discussion.can_merge(login) is not False]
    if addressed := _last_addressed(exchange):
        critics = [login for login in critics if (login or "").lower() in addressed]
    asking = dict.fromkeys([*votes.vetoes, *(login for login in critics if login not in votes.approvals)])
    return found.naming(_called(exchange) or list(asking)[:_MAX_NAMED])


def not_reviewed(exchange: Exchange) -> Verdict | None:
    """Nobody else has commented, except to cheer or to name a reviewer."""
    if not (began := _wait_began(exchange)):
        return None
    discussion, called = exchange.discussion, _called(exchange)
    # Only the API shows every review, and so that there is none.
    is_fact = discussion.github.has(Verb.COMMENTS_SEEN) and not (discussion.by_others or called)
    found = guess(Turn.REVIEWERS, Reason.NO_REVIEW, began).naming(called)
    return found._replace(basis=Basis.FACT) if is_fact else found


def _reviews(exchange: Exchange) -> list[Comment]:
    """Return others' comments that do more than cheer, ask for a review or copy a person in."""
    discussion = exchange.discussion
    by_reviewers = set(discussion.by_others) - set(exchange.responses)
    dismissed = (comment for comment in discussion.comments if comment.event.verb is Verb.REVIEW_DISMISSED)
    return sorted([*filter(is_review, by_reviewers), *dismissed], key=lambda comment: comment.index)


def _called(exchange: Exchange) -> list[str | None]:
    return [name for ask in exchange.calls[-1:] for name in ask.names]


def _last_addressed(exchange: Exchange) -> list[str]:
    """Return whom the author's latest response is put to, if it is in the conversation."""
    last = latest(*exchange.last_responses)
    if last is None or last.on_code or last.has_thanks or not last.event.text.startswith("@"):
        return []
    return all_mentions(last)


def _holds_it_up(ask: Ask, exchange: Exchange) -> bool:
    comment, approval = ask.comment, exchange.approval
    if approval and comment.index < approval.index and not comment.in_same_review(approval):
        return False
    if exchange.discussion.by_author(comment):  # To ask for a review is no question.
        return ask.is_question and comment.event.verb is not Verb.OPENED
    return not (ask.sentence and ask.sentence is comment.approval and "merge" in ask.sentence.plain)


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
