"""Reads names as people type or paste them, in the config, a shell or Slack: one function for each kind.

Only the `check_` functions refuse anything. A filter that is saved must load again, whatever it holds.
"""

import re
from collections.abc import Collection
from difflib import get_close_matches
from urllib.parse import unquote

from bot.errors import InputError
from bot.names import owner_of, short_name, valid_login, valid_repo

_QUOTED = r"""`[^`]+`|"[^"]+"|'[^']+'|“[^”]+”|‘[^’]+’"""
_FORMATTED = rf"{_QUOTED}|\*.+\*|_.+_|~.+~|<.+>"
_HOST = r"(?:(?:https?|ssh|git)://[^/\s]+/|git@[^:\s]+:|(?:www\.)?github\.com/)"
_ASF_REPO_URL = re.compile(r"https?://[\w.-]+\.apache\.org/repos/asf(?:/|\?p=)([\w.-]+).*")
_REPO_URL = re.compile(rf"{_HOST}(?:orgs/)?([^/?#]+)(?:/([^/?#]+))?.*")
_TEAM_URL = re.compile(rf"{_HOST}orgs/([^/]+)/teams/([^/?#]+).*")
_LOGIN_PREFIX = re.compile(rf"^(?:@|app/|{_HOST}(?:apps/)?)")
_FILE_URL = re.compile(rf"{_HOST}[^/]+/[^/]+/(?:tree|blob)/[^/]+/([^?#]*).*")
_CHANNEL_ID = re.compile(
    r"(?:#|<#|https://[\w.-]+\.slack\.com/(?:archives|client/\w+)/)?([CG][A-Z0-9]*)(?:[/|>].*)?"
)
_CHANNEL_NAME = re.compile(r"#?([\w.-]{1,80})")


def unquoted(text: str) -> str:
    text = text.strip()
    return unquoted(text[1:-1]) if re.fullmatch(_QUOTED, text) else text


def unformatted(text: str) -> str:
    """Remove the quotes, backticks, bold or italics around a name."""
    text = text.strip()
    return unformatted(text[1:-1]) if re.fullmatch(_FORMATTED, text) else text


def split_list(text: str, *, at_spaces: bool = True) -> list[str]:
    """Split names at commas, and at spaces unless they may hold some. A quoted name stays whole."""
    bare = r"[^,\s]+" if at_spaces else r"[^,\s][^,]*"
    entries = [entry.strip() for entry in re.findall(rf"(?:{_QUOTED})(?![^,\s])|{bare}", text)]
    return [entry for entry in entries if entry not in ("and", "or")]


def repo_pattern(text: str) -> str:
    """Return the name or wildcard for a repository that may be given as a URL, with `.git`, or quoted."""
    name = unquoted(text).lower()
    if asf := _ASF_REPO_URL.fullmatch(name):
        name = f"apache/{asf[1]}"
    elif url := _REPO_URL.fullmatch(name):
        name = f"{url[1]}/{url[2] or '*'}"
    return name.strip("/").removesuffix(".git") or text


def repo_among(text: str, repos: Collection[str]) -> str:
    """Like `repo_pattern`, for Slack, where *widget* is bold if that is a repository, and else a wildcard."""
    name = repo_pattern(unformatted(text))
    is_known = any(name in (repo, short_name(repo)) for repo in repos)
    return name if is_known and not text.startswith("`") else repo_pattern(text)


def check_repo(text: str) -> str:
    """Return OWNER/NAME in lower case, or raise InputError."""
    if repo := valid_repo(repo_pattern(unformatted(text))):
        return repo
    raise InputError(f"“{text}” is not a repository.", "Write OWNER/NAME, as in apache/arrow.")


def check_repo_or_wildcard(text: str) -> str:
    """Like `check_repo`, but the name may have wildcards, as in OWNER/*."""
    pattern = repo_pattern(text)
    return pattern if _is_wildcard_of_one_owner(pattern) else check_repo(text)


def _is_wildcard_of_one_owner(pattern: str) -> bool:
    owner, _, name = pattern.partition("/")
    return "*" in name and valid_repo(f"{owner}/{name.replace('*', 'x')}") is not None


def project_name(text: str) -> str:
    """Return the Apache project that a name, a repository, a domain or a list's address stands for."""
    text = unformatted(text).lower()
    if site := re.match(r"https?://(?!lists\.|gitbox\.)([\w-]+)\.apache\.org", text):
        return site[1]
    name = text if "@" in text and "git@" not in text else repo_pattern(text)
    return name.rpartition("/")[2].rpartition("@")[2].removeprefix("incubator-").partition(".")[0]


def repo_outside_apache(text: str) -> str | None:
    """Return OWNER/NAME or OWNER/* if a project is given so and is not Apache's, and so has no list."""
    pattern = repo_pattern(unformatted(text))
    is_repo = valid_repo(pattern) or _is_wildcard_of_one_owner(pattern)
    return pattern if is_repo and owner_of(pattern) != "apache" and ".apache.org" not in text else None


def require_a_wildcard(exclude: Collection[str], projects: Collection[str]) -> None:
    if exclude and not any("*" in (repo_outside_apache(project) or "") for project in projects):
        raise InputError("--exclude goes with a wildcard, such as 'acme/*'.", "Leave it out.")


def login(text: str) -> str:
    """Return a login that may be given with an @, or as a link to the profile."""
    return _LOGIN_PREFIX.sub("", unformatted(text)).removesuffix("/") or text


def check_login(text: str) -> str:
    if valid := valid_login(login(text)):
        return valid
    raise InputError(f"“{text}” is not a GitHub login.", "Give one name, such as octocat.")


def team(text: str) -> str:
    """Return a team's name, which may be given with an @, or as a link to its page."""
    name = unformatted(text).lower().removeprefix("@")
    url = _TEAM_URL.fullmatch(name)
    return f"{url[1]}/{url[2]}" if url else name or text


def team_among(text: str, teams: Collection[str]) -> str:
    """Like `team`, but the organisation may be left out if that leaves no doubt."""
    name = team(text)
    alike = [one for one in teams if short_name(one) == name]
    return alike[0] if len(alike) == 1 and name not in teams else name


def check_team(text: str) -> str:
    name = team(text)
    if valid_repo(name) or re.fullmatch(r"[\w.-]{1,100}", name):
        return name
    raise InputError(f"“{text}” is not a team's name.", "Write ORG/TEAM, or one word such as platform.")


def did_you_mean(name: str, known: Collection[str]) -> str | None:
    """Return the question for the closest of some names. The owner in OWNER/NAME is not compared."""
    by_last_part = {one.rpartition("/")[2]: one for one in sorted(known)}
    near = get_close_matches(name.rpartition("/")[2], by_last_part, n=1)
    return f"Did you mean “{by_last_part[near[0]]}”?" if near else None


def components(text: str) -> list[str]:
    """Return the components in "C++", "[C++]" or "[C++][Python]"."""
    text = unformatted(text)
    tags = re.findall(r"\[([^\]]+)\]", text) if re.fullmatch(r"(?:\[[^\]]+\] ?)+", text) else [text]
    return [name.strip() for tag in tags for name in tag.split(",") if name.strip()] or [text]


def path(text: str) -> str:
    """Return a path from the top of the repository. It may be given with a leading slash, or as a link."""
    text = unquoted(text)
    url = _FILE_URL.fullmatch(text)
    return re.sub(r"^(?:\.?/)+", "", unquote(url[1]) if url else text.replace("\\", "/")) or text


def check_channel(text: str) -> str:
    """Return a channel's id, or its "#name" if that is what was given, or raise InputError."""
    text = unquoted(text)
    by_id, by_name = _CHANNEL_ID.fullmatch(text), _CHANNEL_NAME.fullmatch(text)
    if by_id and (not text.startswith("#") or re.search(r"[0-9]", text)):
        return by_id[1]
    if by_name and (text.startswith("#") or not text.isupper()):  # else it is the id of a DM or a member
        return f"#{by_name[1].lower()}"
    fix = "Give its #name, or the id at the foot of its details in Slack, such as C0123456789."
    raise InputError(f"“{text}” is not a channel.", fix)
