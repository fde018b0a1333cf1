"""Works out which corrections from Slack still stand, and how they change the turn."""

from collections.abc import Sequence

from bot.model import Basis, Correction, CorrectionKind, Reason, Turn, first_of_kind
from bot.names import contains_ignoring_case
from bot.review.acts import Act, Comment
from bot.review.bot_commands import requested_by_command
from bot.review.discussion import Discussion
from bot.review.mentions import others_asked
from bot.review.turn.verdict import Verdict
from bot.verbs import COMMENT_VERBS, Verb


def standing(discussion: Discussion) -> tuple[Correction, ...]:
    """Return the corrections that nothing has ended, oldest first.

    A decline hides whatever had put its person on the item, and does not delete it, so that it can be undone.
    """
    stored = sorted(discussion.history.corrections, key=lambda correction: (correction.at, correction.user))
    declines = [correction for correction in stored if correction.declines]
    shown = (c for c in stored if c.declines or not any(c.is_about(d.user, d.login) for d in declines))
    return tuple(correction for correction in shown if not _has_lapsed(correction, discussion))


def replaced_by(new: Correction, stored: Sequence[Correction]) -> list[Correction]:
    """Return the stored corrections that a new one does away with, besides the last one of its own kind."""
    about_them = [c for c in stored if c.is_about(new.member, new.login)]
    replaced = about_them if not new.declines and any(c.declines for c in about_them) else []
    if new.kind is CorrectionKind.ASSIGNMENT:
        replaced += [c for c in stored if c.kind is CorrectionKind.TURN]
        replaced += claims_of(first_of_kind(stored, CorrectionKind.ASSIGNMENT), stored)
    return replaced


def claims_of(assignment: Correction | None, stored: Sequence[Correction]) -> list[Correction]:
    """Return the claim by which an assignment was accepted, if there is one."""
    claims = (correction for correction in stored if correction.kind is CorrectionKind.CLAIM)
    return [claim for claim in claims if assignment and claim.is_about(assignment.member, assignment.login)]


def corrected(found: Verdict, corrections: Sequence[Correction], discussion: Discussion) -> Verdict:
    """Return the verdict as people have changed it. A claim leaves the author's turn alone."""
    set_turn = first_of_kind(corrections, CorrectionKind.TURN)
    assignment = first_of_kind(corrections, CorrectionKind.ASSIGNMENT)
    if set_turn and set_turn.turn:
        login = discussion.known_author if set_turn.turn is Turn.AUTHOR else set_turn.login
        since = found.since if set_turn.turn is found.turn else set_turn.at
        found = Verdict(set_turn.turn, Reason.CORRECTED, Basis.PERSON, since=since).naming([login])
    elif assignment and found.reason is not Reason.MERGE_QUEUED:
        found = Verdict(Turn.REVIEWERS, Reason.ASSIGNED, Basis.PERSON, since=assignment.at)
        found = found.naming([assignment.login])
    claimants = [correction.login for correction in corrections if correction.kind is CorrectionKind.CLAIM]
    if claimants and found.turn in (Turn.REVIEWERS, Turn.UNKNOWN):
        if found.basis is not Basis.PERSON:
            found = Verdict(Turn.REVIEWERS, Reason.CLAIMED, Basis.PERSON, since=found.since)
        found = found.naming([*found.on, *claimants])
    if found.turn is Turn.REVIEWERS:
        found = found.naming([*found.on, *discussion.requests])
    return found if found.turn is Turn.AUTHOR else _without_decliners(found, corrections)


def has_declined(login: str, corrections: Sequence[Correction]) -> bool:
    return any(correction.declines and correction.is_about(None, login) for correction in corrections)


def _without_decliners(found: Verdict, corrections: Sequence[Correction]) -> Verdict:
    left = [login for login in found.on if not has_declined(login, corrections)]
    if found.on and not left and found.turn is Turn.REVIEWERS and found.reason is not Reason.NO_REVIEW:
        found = found._replace(reason=Reason.DECLINED)
    return found.naming(left)


def _has_lapsed(correction: Correction, discussion: Discussion) -> bool:
    if correction.kind is CorrectionKind.TURN:
        return any(event.at and event.at > correction.at for event in discussion.human_events)
    # A bot, too, can ask somebody anew.
    acts = discussion.everything if correction.declines else discussion.comments
    later = [act for act in acts if act.event.at and act.event.at > correction.at]
    if correction.declines:
        return any(_involves(correction.login, act, discussion) for act in later)
    reviews = [act for act in later if act.event.verb in COMMENT_VERBS and not discussion.by_author(act)]
    if correction.kind is CorrectionKind.ASSIGNMENT:
        reviews = [review for review in reviews if not _only_promises_a_review(review)]
    if correction.login is None:  # Then any reviewer may be them.
        return bool(reviews)
    return contains_ignoring_case(correction.login, [review.event.actor for review in reviews])


def _only_promises_a_review(comment: Comment) -> bool:
    is_remark = comment.event.verb is Verb.COMMENTED
    return is_remark and bool(comment.find(Act.PROMISE_REVIEW)) and not comment.find(Act.REQUEST)


def _involves(login: str | None, act: Comment, discussion: Discussion) -> bool:
    """Return whether an act asks somebody anew, or is their own review."""
    event = act.event
    if event.verb is Verb.REVIEW_REQUESTED:
        return contains_ignoring_case(event.detail, [login])
    if event.verb not in COMMENT_VERBS:
        return False
    asked = requested_by_command(event)
    if not discussion.rules.is_bot(event.actor):
        asked += [name for name, _ in others_asked(act, discussion.author)]
    reviewer = event.actor if event.verb is not Verb.COMMENTED else None  # A remark may only say "not me".
    return login is not None and contains_ignoring_case(login, [*asked, reviewer])
