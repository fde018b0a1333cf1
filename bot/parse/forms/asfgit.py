"""Parses the notifications that came before GitBox, from 2014 to 2019. They have no verb for a merge."""

import re

from bot.model import Event
from bot.names import LINK, LOGIN, link_of
from bot.parse.mail import Mail
from bot.parse.text import FormResult, asfgit_title, capped, clean_title, dedent, phrase, read_hunk
from bot.verbs import Verb

VERBS = {
    "opened a pull request": Verb.OPENED,
    "opened an issue": Verb.OPENED,
    "reopened a pull request": Verb.REOPENED,
    "reopened an issue": Verb.REOPENED,
    "commented on the issue": Verb.COMMENTED,
    "commented on the pull request": Verb.COMMENTED,
    "commented on a diff in the pull request": Verb.CODE_COMMENTED,
    "closed the pull request at": Verb.CLOSED,
    "closed the issue at": Verb.CLOSED,
}
START = rf"Git[Hh]ub\s++user\s++({LOGIN})\s++({'|'.join(map(phrase, VERBS))}):"

_HEADLINE = re.compile(rf"\s*+{START}\s*+(?:{LINK}|https://github\.com/\S{{1,200}}/commit/)\S*+")
_FOOTER = re.compile(
    r"\n--- *+(?:\n|\Z)|(?<=\S) ---\Z|"
    + phrase(r"(?:--- )?If your project is set up for it|(?<=\s)--- -{60,80} To unsubscribe")
)
_HOW_TO_MERGE = re.compile(phrase("You can merge this pull request into a Git repository"))
_FILE = re.compile(phrase(r"--- Diff: (\S.{0,1000}?) ---"))
_END_OF_HUNK = re.compile(r"---(?<=\s---)\s++End\s++diff\s++--+")
_BLANK_LINE = re.compile(r"(?<![ \t])[ \t]*+\n[ \t]*+\n")
_LINE_END = re.compile(r"\n")
_INDENT = "    "


def read(mail: Mail) -> FormResult | None:
    headline = _HEADLINE.match(mail.body)
    if not headline:
        return None
    if not headline["repo"]:
        return FormResult(None)  # a comment on a commit
    link, verb = link_of(headline), VERBS[" ".join(headline[2].split())]
    content, title, path = mail.body[headline.end() :], asfgit_title(mail.subject), None
    lost, thread, code = False, "", ""
    if verb is Verb.CODE_COMMENTED:
        file, hunk_end = _FILE.search(content, 0, 2000), _END_OF_HUNK.search(content)
        path = file[1] if file else None
        if file and hunk_end:
            thread, code = read_hunk(content[file.end() : hunk_end.start()].replace("\n" + _INDENT, "\n"))
        content, lost = (content[hunk_end.end() :], False) if hunk_end else ("", True)
    footer = _FOOTER.search(content)
    content, truncated = (content[: footer.start()], False) if footer else (content, lost or mail.excerpt)
    if verb in (Verb.OPENED, Verb.REOPENED):
        title, content, truncated = _opening(content, title, truncated)
    text, truncated = ("", False) if verb is Verb.CLOSED else capped(dedent(content, _INDENT), truncated)
    event = Event(link.ref, link.kind, verb, headline[1], mail.at, title, text, link.comment_id, path=path)
    return FormResult(
        link.ref.repo,
        (event._replace(truncated=truncated, thread=thread, code=code, page_position=mail.page_position),),
    )


def _opening(content: str, title: str | None, truncated: bool) -> tuple[str | None, str, bool]:
    """Split the full title from the description, and drop the instructions and commits that follow."""
    if instructions := _HOW_TO_MERGE.search(content):
        content, truncated = content[: instructions.start()], False
    # An archive may have dropped the blank lines.
    blank = _BLANK_LINE.match(content)
    first, *rest = (_BLANK_LINE if blank else _LINE_END).split(content.lstrip(), maxsplit=1)
    if rest:
        return clean_title(first) or title, rest[0], truncated
    return title, content, truncated  # flattened, or cut in the title
