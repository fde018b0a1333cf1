"""Logins, repositories and links, accepted only in shapes that are safe in a URL and fit a database."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.model import Kind, Ref

LOGIN = r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}+(?:\[bot\])?"
REPO_NAME = r"(?!\.\.?(?![A-Za-z0-9_.-]))[A-Za-z0-9_.-]{1,100}"  # neither "." nor ".."
REPO = rf"[A-Za-z0-9][A-Za-z0-9_-]{{0,63}}/{REPO_NAME}"
NUMBER = r"[1-9][0-9]{0,8}(?![0-9])"  # fits 32 bits
COMMENT_ID = r"[1-9][0-9]{0,17}(?![0-9])"  # fits 64 bits
SHA = r"[0-9a-f]{7,64}"
LINK = (
    rf"https?://github\.com/(?P<repo>{REPO})/(?P<kind>pull|issues)/(?P<number>{NUMBER})"
    rf"(?:(?:/files[/0-9a-f.]{{0,140}})?(?:\?[^\s#]{{0,200}})?"
    rf"#(?P<anchor>issuecomment-|discussion_r|pullrequestreview-|event-|r)(?P<id>{COMMENT_ID}))?"
)
ANY_LINK = re.compile(LINK)

_LOGIN = re.compile(LOGIN)
_REPO = re.compile(REPO)


class Link(NamedTuple):
    """A link to an item, or to a place in it."""

    ref: Ref
    kind: Kind
    anchor: str | None = None
    comment_id: int | None = None


def link_of(match: re.Match[str]) -> Link:
    """From a match of a pattern that holds LINK."""
    repo, kind, number, anchor, comment_id = match.group("repo", "kind", "number", "anchor", "id")
    ref, kind = _item(repo, kind, number)
    return Link(
        ref, kind, "discussion_r" if anchor == "r" else anchor, int(comment_id) if comment_id else None
    )


@lru_cache(maxsize=1024)  # an item's mail comes in runs
def _item(repo: str, kind: str, number: str) -> tuple[Ref, Kind]:
    return Ref(repo.lower(), int(number)), Kind.PULL if kind == "pull" else Kind.ISSUE


def valid_login(text: str) -> str | None:
    return text if _LOGIN.fullmatch(text) else None


def valid_repo(text: str) -> str | None:
    return text.lower() if _REPO.fullmatch(text) else None


def asf_repo(name: str) -> str | None:
    """ASF's own mail names a repository without its owner, and at times with ".git"."""
    return valid_repo("apache/" + name.removesuffix(".").removesuffix(".git"))
