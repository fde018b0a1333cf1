"""Cuts a comment down to an unbroken run of whole sentences, so that it keeps its sense."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from bot.review.acts import Comment
from bot.review.prose import paragraphs, preview, quotes_a_notification, split_sentences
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


def excerpt_around(comment: Comment, words: str) -> Excerpt:
    """Quote the whole sentences that hold some words, if those are the writer's own.

    Only letters and digits are compared, since the result is the comment's text and not `words`.
    """
    said, wanted = _said(comment), _letters(words)
    letters = [_letters(sentence) for sentence, _ in said]
    found_at = "".join(letters).find(wanted)
    if not wanted or found_at < 0 or quotes_a_notification(comment.event.text):
        return Excerpt()
    sentences, gaps = [sentence for sentence, _ in said], [gap for _, gap in said]
    ends = list(accumulate(map(len, letters)))
    first = last = bisect_right(ends, found_at)

    def fits(start: int, end: int) -> bool:
        return not any(gaps[start + 1 : end + 1]) and len(_joined(sentences[start : end + 1])) <= _MAX_CHARS

    def runs_on(place: int) -> bool:
        """Return whether a line with no full stop, such as "Please do not:", belongs with the next."""
        has_next = 0 <= place < len(said) - 1
        return has_next and not (_FULL_STOP.search(sentences[place]) or GREETING.match(sentences[place]))

    while runs_on(first - 1) and fits(first - 1, last):
        first -= 1
    while (ends[last] < found_at + len(wanted) or runs_on(last)) and fits(first, last + 1):
        last += 1
    lacks_its_start = runs_on(first - 1) and sentences[first][0].islower()
    is_the_end = last == len(said) - 1
    lacks_its_end = is_the_end and comment.event.truncated and not _FULL_STOP.search(sentences[last])
    if lacks_its_start or lacks_its_end or not fits(first, last):
        return Excerpt()
    goes_on = not is_the_end or comment.event.truncated or sentences[last].endswith(":")
    return Excerpt(_joined(sentences[first : last + 1]), goes_on)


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


def quotation_before(comment: Comment, quoted: Excerpt) -> str:
    """Return a line of the last words that a comment quotes ahead of an excerpt, or ""."""
    repo, words, letters_so_far = comment.event.ref.repo, "", ""
    for paragraph in paragraphs(comment.event.text, repo):
        words, letters_so_far = paragraph.after_quotation or words, letters_so_far + _letters(paragraph.text)
        if _letters(quoted.text) in letters_so_far:
            break
    return preview(words, repo, _LINE_CHARS)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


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
