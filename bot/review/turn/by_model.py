"""Lets a language model's reading replace a turn that the rules only guessed from the comments."""

from bot.model import Basis, Reason, Turn
from bot.review.discussion import Discussion
from bot.review.language_model.reading import stored_reading
from bot.review.turn.verdict import Verdict, guess

# Any other reason involves an approval, a check, a draft or the like, which stay with the rules.
_READ_FROM_PROSE = (
    Reason.FEEDBACK,
    Reason.AUTHOR_REPLIED,
    Reason.QUESTION,
    Reason.WORK_PROMISED,
    Reason.REVIEW_PROMISED,
    Reason.NO_VERDICT,
    Reason.NO_REVIEW,
    Reason.UNCLEAR,
)


def as_the_model_reads_it(found: Verdict, discussion: Discussion) -> Verdict:
    model = discussion.rules.language_model
    if not (
        model and model.reads_turn and found.basis is Basis.INFERRED and found.reason in _READ_FROM_PROSE
    ):
        return found
    reading = stored_reading(discussion)
    if not (reading and reading.turn and reading.because):
        return found
    if reading.turn is found.turn:
        return found._replace(basis=Basis.MODEL)
    changed = guess(reading.turn, Reason.MODEL, reading.because)._replace(basis=Basis.MODEL)
    if reading.turn is Turn.AUTHOR:
        return changed.naming([discussion.known_author])
    # An author who hands it back does so to the reviewer who wrote last.
    reviewers = [c.event.actor for c in discussion.by_others if c.index < reading.because.index]
    return changed.naming(reviewers[-1:] if discussion.by_author(reading.because) else [])
