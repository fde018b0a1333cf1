"""Takes out of a question what narrows a list, such as "not by ana" or "with failing CI", as qualifiers."""

import re
from collections.abc import Callable
from functools import partial

from bot.commands.qualifiers import ME, QUALIFIER, Qualifier
from bot.commands.selection import KnownNames
from bot.names import valid_login

_EXCEPT = (
    r"except(?: for)?|exclud(?:e|ing)|other than|besides|(?:apart|aside) from|ignor(?:e|ing)|skip(?:ping)?"
    r"|minus|(?:leav(?:e|ing)|filter) out|hid(?:e|ing)|omit(?:ting)?|neither"
    r"|(?:(?<=thing )|(?<=one )|(?<=body )|(?<=\ball ))but"
)
_NOT = (
    rf"\b(?:not|no|non|nor|never|without|w/o|lack(?:s|ing)?|{_EXCEPT}"
    r"|(?:is|are|do|does|has|have|was|were)n['’]?t)[ -]"
    r"(?:(?:an?|any|the|yet|been|be|have|has|got|with|those|that|ones|prs?|pull requests?|are|is) )*"
)
_EXCEPTIONS = re.compile(rf"(?i)\b(?:{_EXCEPT}) (?:(?!,? (?:and )?(?:what|which|who|show|please|since)\b).)*")
_CI = r"(?:ci|checks?|builds?|tests?|pipelines?)"
_CI_IS = rf"{_CI} (?:(?:is|are|has|have) )?"
_NAME = r"[@\w\[][\w+#./\[\]-]*+"
_VALUE = rf'(?P<value>"[^"]+"|{_NAME})'
# Each phrase, with its qualifier.
_PHRASES = {
    rf"{_CI} (?:(?:is |are )?not|(?:is|are)n['’]?t) (?:pass\w*|green)": "-status:success",
    rf"(?:fail(?:ing|ed|s)?|broken|red) {_CI}|{_CI_IS}(?:fail\w*|red|broken)|failing|red": "status:failure",
    rf"(?:pass(?:ing|e[sd])?|green) {_CI}|{_CI_IS}(?:pass\w*|green)|passing|green": "status:success",
    r"(?:merge )?conflict\w*|needs? (?:an? |to be )?rebas\w+": "is:conflicting",
    r"drafts|draft(?= prs?\b| pull\b|\W*$)|(?<=non-)draft": "is:draft",
    rf"(?:labell?ed|label|tagged)(?: as| with)? (?!or |and |in |on |that ){_VALUE}": "label:{value}",
    rf"{_VALUE} label": "label:{value}",
    rf"(?:against|target(?:ing|s)?|(?:on|to|into|for) branch)(?: the)? {_VALUE}(?: branch)?": "base:{value}",
    rf"(?:on|to|into|in|for)(?: the)? {_VALUE} branch": "base:{value}",
    r"(?:on|into|to) (?P<value>(?:branch|release|maint)[/-]\S*[0-9x])": "base:{value}",
    rf"approved by {_VALUE}": "approved-by:{value}",
    rf"reviewed by {_VALUE}": "reviewed-by:{value}",
    rf"merged by {_VALUE}": "merged-by:{value}",
}
_DONE_BY = re.compile(
    rf"(?i)(?:\b(?:that|which|did|has|have) )?(?P<who>{_NAME}) (?:(?:has|have|did) )?(?P<negation>{_NOT})?"
    r"(?:already )?(?P<verb>review|approv|merg)(?:ed|e)?\b"
)
_NO_VALUE = re.compile(r"(?i)a|any|no|the|with|without|(?:no|any|some)(?:body|one)|bots?")
_UNAPPROVED = re.compile(rf"(?i)\bunapproved\b|{_NOT}approv(?:ed|als?)\b")
_WHERE = (
    "opened|written|authored|created|submitted|made|waiting|blocked|assigned|by|from|on|for|to|in|of|about"
)
_ONE_NAME = rf"(?:my own|{_NAME})(?:['’]s)?"
_AND = r"(?:,| or| nor| and) "
_EXCLUDED = re.compile(
    rf"(?i){_NOT}(?P<where>(?:(?:{_WHERE}) )*)(?:the )?(?P<names>{_ONE_NAME}(?:{_AND}{_ONE_NAME})*)"
)
_TEAM = re.compile(rf"(?i)(?:\bthe )?({_NAME}) team(?:['’]s)?\b|\bteam ({_NAME})|(@?[\w.-]+/[\w.-]*\w)")
# What follows one of these is a topic to search for, as in "PRs about merge conflicts".
_TOPIC = re.compile(
    r"(?i)\b(?:about|mention\w*|search\w*|related|regarding|working on|fix(?:es|ed|ing)|discuss\w*)\b"
)
_SELF = ("me", "mine", "my", "my own", "myself")

_Read = Callable[[re.Match[str]], tuple[list[str], str]]  # gives qualifiers, and the words to leave


def split_conditions(sentence: str, known: KnownNames) -> tuple[str, list[str]]:
    """Return the sentence without its conditions, and those as they would be typed."""
    found = [typed[0].rstrip("?!.") for typed in QUALIFIER.finditer(sentence)]

    def without(pattern: re.Pattern[str], read: _Read, text: str) -> str:
        def take(phrase: re.Match[str]) -> str:
            qualifiers, left = read(phrase)
            found.extend(qualifiers)
            return left if qualifiers else phrase[0]

        return " ".join(pattern.sub(take, text).split())

    text = QUALIFIER.sub("", sentence)
    text = _EXCEPTIONS.sub(lambda clause: re.sub(r",? (?:and|n?or) |, ", " except ", clause[0]), text)
    topic = _TOPIC.search(text)
    text, rest = (text[: topic.start()], text[topic.start() :]) if topic else (text, "")
    for words, qualifier in _PHRASES.items():
        pattern = re.compile(rf"(?i)(?P<negation>{_NOT})?(?<![\w@])(?:{words})(?!\w)")
        text = without(pattern, partial(_of_a_phrase, qualifier), text)
    text = without(_DONE_BY, partial(_done_by, known), text)
    text = without(_UNAPPROVED, lambda _: (["-review:approved"], ""), text)
    text = without(_EXCLUDED, partial(_excluded_names, known), f"{text} {rest}")
    return without(_TEAM, partial(_team, known), text), found


def _of_a_phrase(qualifier: str, phrase: re.Match[str]) -> tuple[list[str], str]:
    value = (phrase.groupdict().get("value") or "").removeprefix("@").rstrip(".")
    if _NO_VALUE.fullmatch(value):
        return [], ""
    typed = qualifier.format(value=ME if value.lower() in _SELF else value)
    return [f"-{typed}".removeprefix("--") if phrase["negation"] else typed], ""


def _done_by(known: KnownNames, phrase: re.Match[str]) -> tuple[list[str], str]:
    """Read "that bo has not reviewed", or "did I merge"."""
    login = ME if phrase["who"].lower() == "i" else known.login(phrase["who"])
    qualifier = Qualifier(f"{phrase['verb'].lower()}ed-by", (login or "",), bool(phrase["negation"]))
    is_past = phrase[0].lower().endswith("ed") or "did" in phrase[0].lower().split()
    return [str(qualifier)] if login and is_past else [], ""


def _excluded_names(known: KnownNames, phrase: re.Match[str]) -> tuple[list[str], str]:
    """Read the names that follow a negation, up to the first word that is no name."""
    where, left = phrase["where"].lower().split(), ""
    found: list[str] = []
    for name in re.finditer(rf"(?:^|{_AND})(my own|{_NAME})(['’]s)?", phrase["names"]):
        is_author = bool(name[2]) or name[1].lower() in _SELF[1:] or "by" in where or "from" in where
        is_waited_on = not {"waiting", "blocked", "assigned"}.isdisjoint(where)
        key = "waiting-on" if is_waited_on else "author" if is_author else "person"
        qualifier = _named(name[1].rstrip("."), known, may_be_unknown=where[-1:] == ["by"] and not found)
        if qualifier is None:
            break
        found.append(
            str(qualifier._replace(key=key if qualifier.key == "person" else qualifier.key, is_excluded=True))
        )
        left = phrase["names"][name.end() :]
    return found, left


def _named(name: str, known: KnownNames, *, may_be_unknown: bool) -> Qualifier | None:
    if name.lower() in _SELF:
        return Qualifier("person", (ME,))
    is_a_login = may_be_unknown and valid_login(name) and not _NO_VALUE.fullmatch(name)
    return known.qualifier(name) or (Qualifier("person", (name,)) if is_a_login else None)


def _team(known: KnownNames, phrase: re.Match[str]) -> tuple[list[str], str]:
    name = phrase[1] or phrase[2] or phrase[3]
    team = None if phrase[3] and known.repo(name) else known.team(name.rstrip("."))
    return [f"team:{team}"] if team else [], ""
