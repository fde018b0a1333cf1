"""Finds whom a comment addresses by @name."""

import re
from collections.abc import Iterator, Sequence

from bot.model import GHOST
from bot.review.acts import Act, Comment
from bot.review.sentences import CODE, MENTION, SALUTATION, Sentence

_TALKED_ABOUT = re.compile(r"@(?:'s| (?:is|was|has|had|said|makes|made|wrote) )")
_DOC_TAG = re.compile(r"author|deprecated|link|nullable|override|param|return|see|since|test|throws", re.I)


def all_mentions(comment: Comment) -> list[str]:
    """Return every @name in the raw text, in lower case."""
    return MENTION.findall(comment.event.text.lower())


def addressees(comment: Comment) -> list[tuple[str, Sentence]]:
    """Return who is asked something or copied in, with the sentence. Thanks and credit do not count."""
    if "@" not in comment.event.text:  # then its Markdown need not be parsed
        return []
    found = []
    addressed: list[str] = []
    for sentence in comment.sentences:
        text, named = sentence.plain, _people_named(comment, sentence)
        body = SALUTATION.sub("", text, count=1)
        if named and not sentence.is_question and _TALKED_ABOUT.match(text):
            continue
        if named and body != text:
            # "@ana, as @bo said, ...?" is put to ana.
            addressed = named = named[: text.count("@") - body.count("@")] or named
        elif "thank" in body and not sentence.is_question and not comment.does(Act.PING, sentence):
            continue
        elif named and text.rstrip(" .:").endswith("@") and not comment.does(Act.COPY_IN, sentence):
            addressed = named
        alone = len(comment.sentences) == 1 and not body.strip(" .!^")
        calls = comment.does(Act.PING, sentence) or comment.rules.find("call", text)
        if alone or calls or sentence.is_question or comment.does(Act.COPY_IN, sentence):
            found += [(login, sentence) for login in named or addressed]
    return found


def others_asked(comment: Comment, author: str | None) -> list[tuple[str, Sentence]]:
    """Return the addressees but the author and those who are only copied in."""
    return [
        (login, sentence)
        for login, sentence in addressees(comment)
        if login.lower() != (author or "").lower() and not _is_copied_in(login, comment, sentence)
    ]


def requests_to(author: str | None, comment: Comment) -> Iterator[Sentence]:
    """Yield the sentences that ask something of the author, rather than of somebody else."""
    if not asks_only_others(comment, author):
        to_others = {sentence for _, sentence in others_asked(comment, author)}
        yield from (sentence for sentence in comment.find_all(Act.REQUEST) if sentence not in to_others)


def asks_only_others(comment: Comment, author: str | None) -> bool:
    """Return whether a comment opens by calling on somebody else, and wants nothing of the author."""
    if not (author and others_asked(comment, author)) or comment.suggests_code:
        return False
    return comment.sentences[0].plain.startswith("@") and author.lower() not in all_mentions(comment)


def silent_since_named(comments: Sequence[Comment], author: str | None) -> set[str]:
    """Return who was asked something or copied in, and has not acted since."""
    heard, silent = {(author or "").lower()}, set()
    for comment in reversed(comments):
        silent |= {login for login, _ in addressees(comment) if login.lower() not in heard}
        heard.add((comment.event.actor or "").lower())
    return silent


def _is_copied_in(login: str, comment: Comment, sentence: Sentence) -> bool:
    """Return whether a name stands after a "cc" in its sentence."""
    copy = comment.rules.find(Act.COPY_IN, sentence.plain)
    names = MENTION.findall(CODE.sub("", sentence.shown))
    return copy is not None and login not in names[: sentence.plain.count("@", 0, copy.start())]


def _people_named(comment: Comment, sentence: Sentence) -> list[str]:
    not_people = (GHOST, (comment.event.actor or "").lower())
    return [
        login
        for login in MENTION.findall(CODE.sub("", sentence.shown))
        if login.lower() not in not_people
        and not _DOC_TAG.fullmatch(login)
        and not comment.rules.is_bot(login)
    ]
