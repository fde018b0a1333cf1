"""Undoes what lists and security gateways do to mail: subject tags, rewritten links and warning banners."""

import re
import string
from base64 import urlsafe_b64decode
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote

MAX_BANNER_CHARS = 1500
_MAX_BANNERS = 4

_TAG = (
    r"\[[^\[\]]{1,60}\]|\([^()]{1,60}\)|<[^<>]{1,60}>|\{[^{}]{1,60}\}|\*+[^*]{1,60}\*+"
    r"|[^\W\d][\w ]{0,30}:|[^\w\s\[(]+|(?:EXTERNAL|EXT|SPAM)\b"  # "AW:", a warning sign, or a bare word
)
_GENERATOR_TAG = r"\[(?:PR|I|GH|D|GitHub|jira|[\w.-]+/[\w.-]+)\] "
_BEFORE_THE_SUBJECT = re.compile(rf"((?:(?>{_TAG}) ?){{1,6}}?){_GENERATOR_TAG}")
_OWN_TAG = re.compile(rf"(?:Re: |\S+ Diff for: )?{_GENERATOR_TAG}")
_AFTER_THE_SUBJECT = re.compile(r"(?i)(?<=[\])]) ?[\[(*]+(?:ext|external|spam)\b[\w ]{0,20}[\])*]+$")

_REST_OF_LINK = r"""[^\s<>"')]*"""
_LINK_IN_QUERY = rf"""([^\s<>"'&]+){_REST_OF_LINK}"""
_BASE64_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"

_WARNING = re.compile(
    r"(?i)\bthis (?:e?-?mail|message) (?:(?:was|has|is|been|originate[ds]|came|comes|sent|received) ){1,3}"
    r"(?:from |by )?(?:an? |someone |a sender |a source )?(?:outside|external|untrusted|unknown)"
    r"|^\W*(?:(?:caution|warning|notice|attention)\W+)?external"
    r"(?: (?:e?-?mail|message|sender)(?:\s*[^\w\s]|$)|\]|\W*$)"
    r"|\b(?:do not|don['’]t) (?:click|open) (?:on )?(?:any )?(?:links|attachments)"
    r"|\bdon['’]t often get e-?mail from"
)
_PARAGRAPH = re.compile(r"(.{1,600}?)(?:\n\s*\n|\n[-_=*]{5,}\s*\n|\Z)", re.DOTALL)
_RULE = re.compile(r"(?:[-_=*]{5,}\s*)+")
_PROOFPOINT_BANNER_END = "ZjQcmQRYFpfptBannerEnd"


def without_subject_tags(subject: str) -> str:
    """Remove what stands before a generator's own tag, as in "[External] [dev] Re: [PR] Title"."""
    if not _OWN_TAG.match(subject) and (added := _BEFORE_THE_SUBJECT.match(subject)):
        reply = "Re: " if re.search(r"(?i)\bre:", added[1]) else ""
        subject = reply + subject[added.end(1) :]
    return _AFTER_THE_SUBJECT.sub("", subject)


def with_original_links(text: str) -> str:
    """Replace each link that a gateway wrapped in its own. One gateway may have wrapped another's."""
    for _ in range(2):
        before = text
        for marker, pattern, unwrap in _GATEWAYS:
            if marker in text:
                text = pattern.sub(unwrap, text)
        if text is before:
            break
    return text


def without_banner(text: str) -> str:
    """Remove the paragraphs at the start that warn of an external sender."""
    if (end := text.find(_PROOFPOINT_BANNER_END, 0, MAX_BANNER_CHARS)) >= 0:
        return text[end + len(_PROOFPOINT_BANNER_END) :].lstrip()
    rest = _without_rule(text)
    for _ in range(_MAX_BANNERS):
        paragraph = _PARAGRAPH.match(rest)
        if not paragraph or not _WARNING.search(" ".join(paragraph[1].split())):
            break
        text = rest = _without_rule(rest[paragraph.end() :])
    return text


def _without_rule(text: str) -> str:
    rule = _RULE.match(text)
    return text[rule.end() :] if rule else text


def _percent_encoded(link: re.Match[str]) -> str:
    return unquote(link[1])


def _proofpoint_v2(link: re.Match[str]) -> str:
    return unquote(link[1].replace("-", "%").replace("_", "/"))


def _proofpoint_v3(link: re.Match[str]) -> str:
    """Put back the characters that were replaced by * or, for a run of them, by ** and its length."""
    removed = ""
    with suppress(ValueError):
        removed = urlsafe_b64decode(link[2] + "==").decode()
    characters = iter(removed)

    def restore(mark: re.Match[str]) -> str:
        count = _BASE64_DIGITS.index(mark[1]) + 2 if mark[1] else 1
        return "".join(next(characters, "*") for _ in range(count))

    return re.sub(r"\*(?:\*([A-Za-z0-9_-]))?", restore, link[1])


_GATEWAYS: tuple[tuple[str, re.Pattern[str], Callable[[re.Match[str]], str]], ...] = tuple(
    (marker, re.compile(rf"https://(?:[\w-]+\.)?{re.escape(marker)}{rest}"), unwrap)
    for marker, rest, unwrap in (
        ("safelinks.protection.", rf"[\w.]+/[\w/-]*\?url={_LINK_IN_QUERY}", _percent_encoded),  # Microsoft
        ("linkprotect.cudasvc.com", rf"/url\?a={_LINK_IN_QUERY}", _percent_encoded),  # Barracuda
        ("secure-web.cisco.com", rf"/[\w-]+/({_REST_OF_LINK})", _percent_encoded),
        ("urldefense.", rf"[\w.]+/v2/url\?u={_LINK_IN_QUERY}", _proofpoint_v2),
        ("urldefense.", r"[\w.]+/v3/__((?:(?!/v3/__)\S){1,2000}?)__;([\w-]*)!![\w!-]*\$", _proofpoint_v3),
    )
)
