"""Parses commit mail from git-wip-us, ASF's git host until 2019."""

import re

from bot.model import Commit, Tag
from bot.names import REPO_NAME, SHA, asf_repo, valid_login
from bot.parse.forms.commits import headers_dropped
from bot.parse.mail import Mail
from bot.parse.text import FormResult, capped_message, phrase

START = phrase(rf"Repository: ({REPO_NAME}) Updated (?:Branches|Tags):")

_HOST = r"https?://[\w.-]{1,100}/repos/asf/"
_SUBJECT = re.compile(r"(?:\[[^\]]{1,40}\] ){0,4}(?:\S+ )?git commit: ")
_UPDATED_REFS = re.compile(
    rf"\s*+{START}" + phrase(rf"(?: refs/\S++ (?:\[\w++\]|{SHA} ->) {SHA}(?: \(forced update\))?)*+")
)
_DETAILS = re.compile(
    phrase(rf"Project: {_HOST}(?P<name>{REPO_NAME})/repo Commit: \S++ Tree: \S++ Diff: \S++")
    + phrase(rf" Branch: (?P<ref>\S{{1,255}}) Commit: (?P<sha>{SHA})(?P<merge> Parents: {SHA} {SHA}\b)?")
)
_REST_OF_A_DIFF = re.compile(rf"\s*+{_HOST}({REPO_NAME})/blob/")
_NO_FILES = re.compile(r"\nCommitted: .{1,60}\n\s*+-{60,}+\s++-{60}")
_TAG = re.compile(rf"refs/tags/(\S++)\s++(\[\w++\]|{SHA}\s++->)\s++({SHA})")
_ADDRESS = re.compile(r"(?<![\w.-])([\w.-]++)(?:@| at )")


def sent_by_hook(mail: Mail) -> bool:
    if mail.header("x-mailer").startswith("ASF-Git"):
        return True
    return bool(_SUBJECT.match(mail.subject) and headers_dropped(mail) and _DETAILS.search(mail.body))


def _pushed_tags(mail: Mail, repo: str | None, updated_refs: str) -> tuple[Tag, ...]:
    if not (repo and mail.at):
        return ()
    rows = _TAG.findall(updated_refs)
    return tuple(Tag(repo, name, mail.at, "" if how == "[deleted]" else sha) for name, how, sha in rows)


def read(mail: Mail) -> FormResult | None:
    refs = _UPDATED_REFS.match(mail.body)
    if mail.excerpt and not refs and not _SUBJECT.match(mail.subject):
        return None  # a person's reply can quote all the rest
    details = _DETAILS.search(mail.body)
    if not details:
        # A tag, a deleted branch, or the next part of a diff too long for one mail.
        named = refs or _REST_OF_A_DIFF.match(mail.body)
        repo = asf_repo(named[1]) if named else None
        return FormResult(repo, tags=_pushed_tags(mail, repo, refs[0]) if refs else ()) if named else None
    repo = asf_repo(details["name"])
    if not repo or not details["ref"].startswith("refs/heads/"):
        return FormResult(repo)
    message, truncated = capped_message(mail.body[refs.end() if refs else 0 : details.start()].strip())
    address = _ADDRESS.search(mail.sender)
    commit = Commit(
        repo,
        details["sha"],
        details["ref"].removeprefix("refs/heads/"),
        mail.at,
        valid_login(address[1]) if address else None,
        message,
        truncated=truncated,
        empty=not details["merge"] and bool(_NO_FILES.search(mail.body, details.end(), details.end() + 1000)),
        page_position=mail.page_position,
    )
    return FormResult(repo, commits=(commit,))
