"""Detects that the author has marked a pull request as not ready, in its title or in a comment."""

from bot.review.acts import Act, Comment
from bot.review.rules import Rules
from bot.review.turn.state import Evidence, Parked


def parked_by_title(title: str, rules: Rules) -> str | None:
    return _mark("parked_title", title.lower(), title, rules)


def parked_in_words(comment: Comment) -> Parked | None:
    for sentence in () if comment.on_code else comment.sentences:
        mark = _mark("parked", sentence.plain, sentence.shown, comment.rules)
        if mark and not sentence.is_question and not comment.rules.find("unparked", sentence.plain):
            # "Depends on #12, but please review" wants a reviewer all the same.
            wants_review = any(char.isdigit() for char in mark) and comment.find(Act.PING)
            return None if wants_review else Parked(mark, Evidence(comment, sentence))
    return None


def _mark(table: str, lowered: str, typed: str, rules: Rules) -> str | None:
    match = rules.find(table, lowered)
    if match is None:
        return None
    words = next(filter(None, match.groups()), match[0]).strip(" .,!")
    start = typed.lower().find(words)
    mark = typed[start : start + len(words)] if start >= 0 else words
    # "WIP" and ticket keys keep their capitals; a sentence's first letter does not.
    return mark if mark.isupper() else mark[:1].lower() + mark[1:]
