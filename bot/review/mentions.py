"""Finds whom a comment addresses by @name."""

import re
from collections.abc import Iterator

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
        elif named and text.rstrip(" .:").endswith("@"):
            addressed = named
        if not (named or addressed):
            continue
        alone = len(comment.sentences) == 1 and not body.strip(" .!^")
        if alone or wants_answer(comment, sentence) or comment.does(Act.COPY_IN, sentence):
            found += [(login, sentence) for login in named or addressed]
    return found


def wants_answer(comment: Comment, sentence: Sentence) -> bool:
    """Return whether a sentence asks something of the people it names, rather than only copying them in."""
    asks = sentence.is_question or comment.does(Act.PING, sentence)
    return asks or bool(comment.rules.find("call", sentence.plain))


def requests_to(author: str | None, comment: Comment) -> Iterator[Sentence]:
    """Yield the sentences that ask something of the author, rather than of somebody else."""
    if not asks_only_others(comment, author):
        name = (author or "").lower()
        to_others = {sentence for login, sentence in addressees(comment) if login.lower() != name}
        yield from (sentence for sentence in comment.find_all(Act.REQUEST) if sentence not in to_others)


def others_addressed(comment: Comment, author: str | None) -> list[str]:
    return [login for login, _ in addressees(comment) if login.lower() != (author or "").lower()]


def asks_only_others(comment: Comment, author: str | None) -> bool:
    """Return whether a comment opens by calling on somebody else, and wants nothing of the author."""
    if not (author and others_addressed(comment, author)) or comment.suggests_code:
        return False
    return comment.sentences[0].plain.startswith("@") and author.lower() not in all_mentions(comment)


def _people_named(comment: Comment, sentence: Sentence) -> list[str]:
    writer = (comment.event.actor or "").lower()
    return [
        login
        for login in MENTION.findall(CODE.sub("", sentence.shown))
        if login.lower() != writer and not _DOC_TAG.fullmatch(login) and not comment.rules.is_bot(login)
    ]
