"""Cuts a comment down to an unbroken run of whole sentences, so that it keeps its sense."""

import re
from typing import NamedTuple

from bot.review.acts import Comment
from bot.review.prose import paragraphs, preview, split_sentences
from bot.review.sentences import Sentence
from bot.text import shortened

_MAX_CHARS = 350
_LINE_CHARS = 160
_MIN_QUESTION_CHARS = 40  # to make sense without what leads up to it
_QUOTATION = re.compile(r"(?:[^>\n].{0,80}\n\s*)??((?: {0,3}>.*\n?)+)")  # perhaps after a greeting
_FULL_STOP = re.compile(r"[.?!][)\"”]?$|[:;]-?[)D]$")
GREETING = re.compile(
    r"(?i)(?:@\S+ |\w+, )*(?:hi|hey|hello|thanks?)\b(?!.*(?:\b(?:but|i|it|we)\b|[?;:])).{0,50}$"
)


class Excerpt(NamedTuple):
    text: str = ""  # empty if not even one sentence can be quoted
    is_cut: bool = False


def excerpt(comment: Comment, including: Sentence | None = None) -> Excerpt:
    """Quote from the start, less a greeting; or else quote the one sentence that must be included."""
    own, needed = {sentence.shown for sentence in comment.sentences}, including.shown if including else ""
    run: list[str] = []
    is_cut = leads_on = comment.event.truncated
    said = _said(comment)
    if not needed and said and said[0][1] and said[0][0][0].islower() and not opening_quotation(comment):
        return Excerpt()  # Its first sentence began in code.
    for place, (sentence, after_gap) in enumerate(said, 1):
        is_greeting = GREETING.match(sentence) and place < len(said) and sentence != needed
        if run and (after_gap or len(_joined([*run, sentence])) > _MAX_CHARS):
            is_cut, leads_on = True, after_gap
            break
        run += [sentence] if run or (sentence in own and not is_greeting) else []
    # A sentence that runs on into code, or that the mail cut off, is not whole.
    if comment.event.text.rstrip().endswith("```"):
        leads_on, is_cut = True, is_cut or not comment.suggests_code
    if run and (run[-1].endswith(":") or (leads_on and not _FULL_STOP.search(run[-1]))):
        run, is_cut = run[:-1], True
    text, is_cut = (_joined(run), is_cut) if not needed or needed in run else (needed, len(said) > 1)
    return Excerpt(text, is_cut) if len(text) <= _MAX_CHARS else Excerpt()


def gist(comment: Comment) -> str:
    """Return one short line of a comment that was answered: its start, or else its last question."""
    said, question = _said(comment), comment.last_question
    whole = " ".join(
        "… " * bool(place and gap) + words
        for place, (words, gap) in enumerate(said)
        if not GREETING.match(words)
    )
    start = whole.find(question.shown) if question else 0
    if question and start + len(question.shown) > _LINE_CHARS and len(question.shown) >= _MIN_QUESTION_CHARS:
        whole = "… " * (start > 0) + question.shown
    return shortened(whole, _LINE_CHARS) or ("[a suggested edit]" if comment.suggests_code else "")


def opening_quotation(comment: Comment) -> str:
    """Return a line of the words that a comment begins by quoting, or ""."""
    found = _QUOTATION.match(comment.event.text)
    if found and found.start(1) and not GREETING.match(comment.event.text[: found.start(1)].strip()):
        return ""
    words = re.sub(r"(?m)^ {0,3}> ?", "", found[1]) if found else ""
    return preview(words, comment.event.ref.repo, _LINE_CHARS)


def _said(comment: Comment) -> list[tuple[str, bool]]:
    """Return each sentence, and whether code or a quotation stands before it."""
    own = paragraphs(comment.event.text, comment.event.ref.repo)
    return [
        (words, p.after_gap and not place) for p in own for place, words in enumerate(split_sentences(p.text))
    ]


def _joined(sentences: list[str]) -> str:
    """Join sentences, with a slash where a line or a list item has no full stop."""
    ended = [s + (" " if s.endswith((*".?!:,",)) else " / ") for s in sentences[:-1]]
    return "".join([*ended, *sentences[-1:]])
