"""Takes the line on what a pull request does from its description's opening, less any template."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import dropwhile

from bot.model import Event
from bot.review.excerpts import GREETING
from bot.review.prose import Paragraph, paragraphs, split_sentences
from bot.review.titles import same_subject
from bot.verbs import Verb

_MAX_CHARS = 220
_MIN_WORDS = 4
_MIN_PULLS, _MIN_PULLS_OF_ONE_AUTHOR = 3, 6  # that share a line, for it to be a template's or a tool's
_KEY_CHARS = 40
_NOT_WORDING = re.compile(r"https?://\S+|[\W\d_]+")
_MARKUP = re.compile(r"<!--|-->|```|^\s*(?:#|\*\*)")
_ABOUT_CHANGES = re.compile(r"change|what (?:does|is) this|purpose|summary|description", re.I)
_ABOUT_OTHER_THINGS = re.compile(
    r"test|verif|check|user.facing|issue|doc|licen|screen|risk|note|stack|jira", re.I
)
# A prompt or a footer is in italics or brackets, follows an emoji, or tells its reader what to write.
_TEMPLATE_FORM = re.compile(
    r"\W{0,4}(?:([*_])(?![*_ ]).*\1\W*|\(.*\)\W*|<.*>)$|[\u2600-\u27bf\U0001f300-\U0001faff]"
    r"|\W*(?i:please|describe|explain|(?:created|generated) (?:on|by|with))\b"
)
_REFERENCE = re.compile(r"(?:\b[\w.-]{1,60}/[\w.-]{1,100})?#[0-9]+|\b[A-Z]{2,20}-[0-9]+|\(link\)|@[\w-]+")
# A sentence that says what changes starts with "This PR" and a verb, or with a verb of change.
_SUBJECT = re.compile(
    r"(?i)this (?:(?:pr|pull request|patch|commit|change) )?(?!(?:is|was|has|does|seems|looks)\b)(?=[a-z]+s )"
)
_VERBS = """
    add allow avoid bump chang check clarif clean convert correct creat defin delet deprecat disabl document
    drop enabl ensur expos extend extract fix generali[sz] handl implement improv includ introduc mak migrat
    mov optimi[sz] port prevent prov provid reduc refactor remov renam replac restor revert rework rewrit set
    simplif skip split stop support switch updat upgrad us
"""
_VERB_FIRST = re.compile(
    rf"(?:(?i:(?:we |i(?:'ve| have)? )?(?:{'|'.join(_VERBS.split())})(?:e|e?s|p?ed|y|ie[sd])?)"
    r"|(?!Sometimes|Perhaps|Seems|Looks|Depends|Needs|Requires)[A-Z][a-z]{2,}[^isu\W]s)"
    r" (?!(?:of|in|is|are|was|were|has|have|can|will|should|about|like|them|it)\b)"
)
# It tells of what is left out, or it leads on to code or a list.
_NOT_WHAT_IT_DOES = re.compile(
    r"(?i).{0,24}(?:n't|\bnot)\b|.*(?:[:?]|\b(?:below|following)\b.{0,30}|\b(?:as|with|to|like|the|of))$"
)


def template_lines(items: Iterable[Sequence[Event]]) -> set[str]:
    """Return the keys of the lines that recur in the descriptions of a repository's pull requests."""
    authors: defaultdict[str, list[str | None]] = defaultdict(list)
    for opening in filter(None, (next((e for e in item if e.verb is Verb.OPENED), None) for item in items)):
        for key in set(map(_key, opening.text.splitlines())):
            authors[key].append(opening.actor)
    return {
        key
        for key, used_by in authors.items()
        if len(key) >= _KEY_CHARS // 4
        and len(used_by) >= (_MIN_PULLS if len(set(used_by)) > 1 else _MIN_PULLS_OF_ONE_AUTHOR)
    }


def describe(description: str, title: str, repo: str, templates: Container[str] = ()) -> str:
    """Return the author's first sentence if it says what changes, or two if the second does; or ""."""
    lines = (
        "" if _key(line) in templates and not _MARKUP.search(line) else line
        for line in description.splitlines()
    )
    own = [p for p in paragraphs("\n".join(lines), repo) if not _TEMPLATE_FORM.match(p.source)]
    # A template that asks what has changed gets the best answer.
    on_topic = [p for p in own if not _ABOUT_OTHER_THINGS.search(p.heading)]
    answers = [p for p in on_topic if _ABOUT_CHANGES.search(p.heading)]
    first, second, *_ = [*dropwhile(_is_preamble, _sentences(answers or on_topic)), "", ""]
    if len(first) > _MAX_CHARS or _NOT_WHAT_IT_DOES.match(first):
        return ""
    subject, is_answer = _SUBJECT.match(first), any("change" in p.heading.lower() for p in answers)
    if (subject or is_answer or _VERB_FIRST.match(first)) and not _repeats(first, title):
        return first[subject.end()].upper() + first[subject.end() + 1 :] if subject else first
    goes_on = first.endswith(".") and _SUBJECT.match(second) and not _NOT_WHAT_IT_DOES.match(second)
    is_news = goes_on and not (_repeats(second, title) or same_subject(title, first))
    return f"{first} {second}" if is_news and len(first + second) < _MAX_CHARS else ""


def _key(line: str) -> str:
    return _NOT_WORDING.sub("", line[:200].lower())[:_KEY_CHARS]


def _sentences(own: Sequence[Paragraph]) -> Iterator[str]:
    for paragraph in own[:3]:
        yield from split_sentences(paragraph.text)


def _is_preamble(sentence: str) -> bool:
    """Return whether it is a greeting, or little more than a reference, as "Closes #9." is."""
    rest, references = _REFERENCE.subn("", sentence)
    return bool(GREETING.match(sentence)) or (references > 0 and len(rest.split()) <= _MIN_WORDS + 2)


def _repeats(sentence: str, title: str) -> bool:
    """Return whether a sentence has too few words that the title lacks."""
    ours, theirs = ({word[:4] for word in re.findall(r"\w{3,}", text.lower())} for text in (sentence, title))
    return (
        len(sentence.split()) < _MIN_WORDS
        or len(ours - theirs - {"this", "the"}) <= 1
        or same_subject(title, sentence)
    )
