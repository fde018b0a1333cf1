"""Parses commit mail from ASF's dual-hosted repositories, since 2017: single commits and push summaries."""

import re
from itertools import islice

from bot.model import Commit, Tag
from bot.names import REPO_NAME, SHA, asf_repo, valid_login
from bot.parse.mail import Mail
from bot.parse.text import MAX_EVENTS, FormResult, capped_message, dedent, phrase

START = phrase(r"This is an automated email from the ASF dual-hosted git repository\.")

_INTRO = re.compile(
    rf"\s*+{START}"
    + phrase(r" (?P<pusher>\S{1,100}) pushed a (?:commit|change) to")
    + phrase(r" (?P<kind>branch|tag|annotated\stag|reference|remote-tracking\sbranch) (?P<ref>\S{1,255})")
    + phrase(rf" in repository https?://\S{{1,100}}?/repos/(?:asf|private)/(?P<name>{REPO_NAME})")
)
_SUBJECT = re.compile(r"[\])] (?:(?:branch|(?:annotated )?tag) \S+ (?:updated|created|deleted)|\d+/\d+: )")
_ROW = rf"(from|new|add|omit|discard|at) ++({SHA})(?!\S)"
_ROW_ON_ITS_LINE = re.compile(rf"\n *+{_ROW}")
_ROW_FLATTENED = re.compile(rf" {_ROW}")
_AFTER_ROWS = re.compile(
    phrase(r"\n\n|No new revisions|The \d+ revisions listed|This update (?:added|removed)|Summary of changes")
)
_DESCRIBED = re.compile(
    rf"\scommit\s({SHA})\s++(Merge:[\s0-9a-f]{{1,200}})?Author:.{{1,400}}?"
    r"Date:[^+]{1,40}?[+-][0-9]{4}(?:\s++Commit:.{1,400}?Date:[^+]{1,40}?[+-][0-9]{4})?",
    re.DOTALL,
)
_AFTER_MESSAGE = re.compile(r"\n(?:--- *+(?:\n|\Z)|-- *+\n|diff --| [^\s|][^|\n]{0,400}+\| )")
_TAGGED_COMMIT = re.compile(rf"\b(?:at|to|tagging) ++({SHA})\s++\(commit\)")
_SUPPRESSED = re.compile(r"\n\.\.\. \d+ lines suppressed")
_AFTER_FLATTENED_MESSAGE = re.compile(r" ---(?!\S)")


def sent_by_hook(mail: Mail) -> bool:
    """Recognise commit mail by its headers, or by its subject if an archive dropped them."""
    if mail.header("x-git-repo"):
        return True
    return headers_dropped(mail) and bool(_SUBJECT.search(mail.subject) and _INTRO.match(mail.body))


def headers_dropped(mail: Mail) -> bool:
    """Return whether the mail has lost most of its headers, as in Pipermail and HyperKitty."""
    return not mail.header("received") and not mail.header("list-id")


def read(mail: Mail) -> FormResult | None:
    intro = _INTRO.match(mail.body)
    repo = asf_repo(intro["name"]) if intro else None
    if not intro or not repo:
        return None
    if intro["kind"].endswith("tag"):
        return FormResult(repo, tags=_pushed_tag(mail, repo, intro))
    if intro["kind"] != "branch":
        return FormResult(repo)
    pushed = Commit(
        repo, "", intro["ref"], mail.at, valid_login(intro["pusher"]), "", page_position=mail.page_position
    )
    content = mail.body[intro.end() :]
    described = _DESCRIBED.search(content)
    commits = _listed(pushed, content[: described.start()] if described else content)
    if described:
        whole = _described(pushed, described, mail.excerpt)
        # An excerpt may stop so early in the message that its row says more.
        row = next((one for one in commits if whole.sha.startswith(one.sha)), None)
        if row and whole.truncated and len(row.message) > len(whole.message):
            whole = whole._replace(message=row.message)
        commits = [*(one for one in commits if one is not row), whole]
    return FormResult(repo, commits=tuple(commits))


def _pushed_tag(mail: Mail, repo: str, intro: re.Match[str]) -> tuple[Tag, ...]:
    tagged = _TAGGED_COMMIT.search(mail.body, intro.end(), intro.end() + 2000)
    is_deleted = " deleted (was " in mail.subject
    if not mail.at or not (tagged or is_deleted):
        return ()
    return (Tag(repo, intro["ref"], mail.at, tagged[1] if tagged and not is_deleted else ""),)


def _listed(pushed: Commit, content: str) -> list[Commit]:
    """Read the rows of a push summary. A commit that is already on another branch gets no other mail."""
    rows = list(islice(_ROW_ON_ITS_LINE.finditer(content), MAX_EVENTS))
    rows = rows or list(islice(_ROW_FLATTENED.finditer(content), MAX_EVENTS))
    ends = [row.start() for row in rows[1:]] + [len(content)]
    commits: dict[str, Commit] = {}
    for row, end in zip(rows, ends, strict=False):
        if row[1] in ("new", "add"):
            line = _AFTER_ROWS.split(content[row.end() : min(end, row.end() + 1000)], maxsplit=1)[0]
            line = " ".join(line.split()).partition(f" {row[2]}")[0]  # "... abc1234 is described below"
            commits[row[2]] = pushed._replace(sha=row[2], message=line.removesuffix(" [...]"), truncated=True)
    return list(commits.values())


def _described(pushed: Commit, header: re.Match[str], excerpt: bool) -> Commit:
    rest = header.string[header.end() :]
    end = (_AFTER_MESSAGE if "\n" in rest else _AFTER_FLATTENED_MESSAGE).search(rest)
    message, shortened = capped_message(dedent(rest[: end.start()] if end else rest, "    "))
    # Git prints "---" and the changed files after the message, unless there are none or it is a merge.
    stops_early = not end and (excerpt or _SUPPRESSED.search(rest) is not None)
    empty = not (excerpt or stops_early or header[2]) and (not end or end[0].rstrip() == "\n--")
    truncated = shortened or stops_early
    return pushed._replace(sha=header[1], message=message, truncated=truncated, empty=empty)
