"""Finds the lists that a project's GitHub and commit mail goes to. Each project routes it its own way."""

from collections.abc import Sequence
from difflib import get_close_matches

from bot.errors import SourceError
from bot.sources.archive_client import ArchiveClient
from bot.sources.http import display_url
from bot.sources.ponymail.api import ListedMail, PonyMailApi, lists_of
from bot.sources.ponymail.search import is_commit, is_notice
from bot.typed_names import project_name

_COUNTED_DAYS = 90  # what the server's count of a list's mail covers
_SAMPLE = 1000  # mails, roughly


def discover(http: ArchiveClient, url: str, project: str, known: Sequence[str] = ()) -> list[str]:
    """Return a project's lists: the `known` ones, then the others that qualify, most GitHub mail first.

    `project` may also be a domain or a repository. A quiet list is judged by its last month with mail.
    """
    everything = lists_of(http, url)
    name = project_name(project)
    lists = {address: count for address, count in everything.items() if project_name(address) == name}
    if not lists:
        projects = sorted({project_name(address) for address in everything})
        # Repositories such as arrow-rs are named for their project.
        close = [one for one in projects if name.startswith(f"{one}-")] or get_close_matches(name, projects)
        raise SourceError(
            f"{display_url(url)} has no lists for a project named {project!r}.",
            f"Did you mean {' or '.join(close)}?" if close else "Name it as in dev@NAME.apache.org.",
        )
    unknown = {address: count for address, count in lists.items() if address not in known}
    if found := [*known, *_lists_with_activity(http, url, unknown)]:
        return found
    raise SourceError(
        f"None of the lists of {name} has recent GitHub or commit mail: {', '.join(sorted(lists))}.",
        "Look for `notifications` in the repository's .asf.yaml, and name that list as a source.",
    )


def _lists_with_activity(http: ArchiveClient, url: str, lists: dict[str, int]) -> list[str]:
    ranked = []
    for address, count in sorted(lists.items()):
        sample = _sample(PonyMailApi(http, url, address), count)
        notices = sum(map(is_notice, sample))
        if notices or any(map(is_commit, sample)):
            ranked.append((-notices * max(count, 1) / len(sample), address))
    return [address for _, address in sorted(ranked)]


def _sample(api: PonyMailApi, count: int) -> list[ListedMail]:
    days = min(max(_COUNTED_DAYS * _SAMPLE // max(count, 1), 4), _COUNTED_DAYS)
    listing = api.listing(f"lte={days}d")
    if not listing.entries and listing.months:
        listing = api.listing(max(listing.months))
    return listing.entries
