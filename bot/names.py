"""Validates and compares logins, repositories, GitHub links and Slack ids.

The patterns accept only what is safe in a URL and fits the database.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple
from urllib.parse import urlsplit

from bot.errors import InputError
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
    """Build a link from a match of a pattern that contains LINK."""
    ref = Ref(match["repo"].lower(), int(match["number"]))
    kind = Kind.PULL if match["kind"] == "pull" else Kind.ISSUE
    anchor = "discussion_r" if match["anchor"] == "r" else match["anchor"]
    return Link(ref, kind, anchor, int(match["id"]) if match["id"] else None)


def valid_login(text: str) -> str | None:
    return text if _LOGIN.fullmatch(text) else None


def valid_repo(text: str) -> str | None:
    return text.lower() if _REPO.fullmatch(text) else None


def asf_repo(name: str) -> str | None:
    """Add the owner to a repository as ASF mail names it, and drop any ".git"."""
    return valid_repo("apache/" + name.removesuffix(".").removesuffix(".git"))


def owner_of(repo: str) -> str:
    return repo.partition("/")[0]


def short_name(repo: str) -> str:
    return repo.partition("/")[2]


def repo_matches(repo: str, patterns: Iterable[str]) -> bool:
    """Return whether any pattern matches. A pattern may have wildcards, and may leave out the owner."""
    return any(fnmatchcase(repo if "/" in pattern else short_name(repo), pattern) for pattern in patterns)


def with_renames(
    aliases: Mapping[str, str], renames: Mapping[str, str], configured: Collection[str]
) -> dict[str, str]:
    """Add GitHub's renames to the config's aliases. A repository keeps a name that the config gives it."""
    preferred = {*configured, *aliases.values()}
    learnt: dict[str, str] = {}
    for present in set(renames.values()):
        names = [present, *sorted(former for former in renames if renames[former] == present)]
        kept = next((name for name in names if name in preferred), present)
        kept = aliases.get(kept, kept)
        learnt |= {name: kept for name in names if name != kept and name not in aliases}
    return learnt | {old: learnt.get(new, new) for old, new in aliases.items()}


def is_sibling_repo(repo: str, main: str | None) -> bool:
    """Return whether `repo` is named after `main`, as arrow-site is after arrow."""
    return main is not None and repo.startswith(f"{main}-")


def main_repo(repos: Sequence[str]) -> str | None:
    """Return the repository that all the others are named after, if there is one."""
    first = min(repos, default=None)
    return first if all(repo == first or is_sibling_repo(repo, first) for repo in repos) else None


def contains_ignoring_case(name: str, names: Iterable[str | None]) -> bool:
    """Return whether `name` is in `names`, compared as GitHub compares logins and labels."""
    return any(other is not None and other.lower() == name.lower() for other in names)


def is_same_login(typed: str, login: str | None) -> bool:
    """Return whether a typed login names an account. It may leave out an app's "[bot]"."""
    return login is not None and typed.lower() in (login.lower(), login.lower().removesuffix("[bot]"))


def is_channel_name(channel: str) -> bool:
    """Return whether a channel from the config is still known only by its #name."""
    return channel.startswith("#")


def github_site(api_url: str) -> str:
    """Return the web address of the GitHub Enterprise server that has this API, or "" for github.com."""
    url = urlsplit(api_url)
    host = url.netloc.rpartition("@")[2]
    if url.path.rstrip("/").endswith("/api/v3"):
        return f"{url.scheme}://{host}"
    return f"https://{host.removeprefix('api.')}" if host.endswith(".ghe.com") else ""


def is_user_id(slack_id: str) -> bool:
    """Return whether a Slack id belongs to a user rather than a channel."""
    return slack_id.startswith(("U", "W"))


def check_user_id(user: str) -> str:
    if not (is_user_id(user) and user.isalnum() and user.isupper()):
        fix = "Use “Copy member ID” in the person's Slack profile; it looks like U0123456789."
        raise InputError(f"“{user}” is not a member id.", fix)
    return user


def check_group_id(group: str) -> str:
    if not re.fullmatch(r"S[A-Z0-9]+", group):
        fix = "Use “Copy group ID” on the user group's page in Slack; it looks like S0123456789."
        raise InputError(f"“{group}” is not a user group's id.", fix)
    return group
