"""Finds the period between two tags, from commit mail or GitHub."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest.github_due import covers
from bot.app.ingest.github_refresh import FOR_AN_ANSWER
from bot.commands.tags import LAST_RELEASE, TagRange, tags_called
from bot.errors import InputError, SourceError
from bot.model import Commit, Ref, Tag
from bot.names import owner_of, short_name
from bot.render.phrases import names
from bot.review import numbers_named
from bot.store import status_cache, tags
from bot.times.dates import Period

_MERGE_RECORDED_WITHIN = timedelta(seconds=3)  # of its commit's date
_CLOSED_WITHIN = timedelta(hours=1)
_MAX_OFFERED = 5


class TaggedPeriod(NamedTuple):
    repo: str
    tags: TagRange  # by their whole names
    period: Period


def tagged_period(ctx: Context, audience: Audience, repos: Sequence[str], typed: TagRange) -> TaggedPeriod:
    """`repos` are those that the tags may be of. Raise InputError unless they are found in one."""
    with ctx.db.read() as tx:
        mailed = tags.in_repos(tx, repos)
    repo = _repo_meant(audience, repos, mailed, typed.first)
    theirs = [tag for tag in mailed if tag.repo == repo]
    first, last = _find(ctx, repo, theirs, typed.first), typed.last and _find(ctx, repo, theirs, typed.last)
    period = Period(_just_after(ctx, first), _just_after(ctx, last) if last else audience.display.now)
    if last and period.start > period.end:
        raise InputError(f"{last.name} is older than {first.name}.", "Give the earlier tag first.")
    return TaggedPeriod(repo, TagRange(first.name, last.name if last else None), period)


def _repo_meant(audience: Audience, repos: Sequence[str], mailed: Sequence[Tag], typed: str) -> str:
    if len(repos) == 1:
        return repos[0]
    if audience.display.default_repo in repos:
        return audience.display.default_repo or ""
    having = {tag.repo for tag in mailed if tags_called(typed, [tag.name])}
    if len(having) == 1 and typed != LAST_RELEASE:
        return having.pop()
    example = short_name(min(having or repos, default="owner/widget"))
    raise InputError("A tag belongs to one repository.", f"Name it, as in “changes {example} since {typed}”.")


def _find(ctx: Context, repo: str, mailed: Sequence[Tag], typed: str) -> Tag:
    known = [tag.name for tag in mailed]
    is_on_github = covers(ctx, repo)
    try:
        if is_on_github and (tag := _from_github(ctx, repo, typed, known)):
            return tag
    except SourceError as error:
        if not tags_called(typed, known):
            raise InputError(f"I could not ask GitHub for {typed}. {error.cause}", "Try again.") from None
    called = tags_called(typed, list(dict.fromkeys(known)))
    if len(called) > 1:
        raise InputError(
            f"{repo} has several tags for {typed}.", f"Choose from {names(called, _MAX_OFFERED)}."
        )
    if found := [tag for tag in mailed if tag.name in called]:
        with ctx.db.read() as tx:
            return tags.with_its_commit(tx, found[0])
    what = "release" if typed == LAST_RELEASE else f"tag {typed}"
    have = f"It has {', '.join(known[-_MAX_OFFERED:])}. " if known else ""
    why = (
        "" if is_on_github else "Only GitHub, or the commit list as far back as it was read, tells of tags. "
    )
    raise InputError(
        f"I know no {what} in {repo}.", f"{have}{why}A date will do, as in “changes since Feb 1”."
    )


def _from_github(ctx: Context, repo: str, typed: str, known: list[str]) -> Tag | None:
    """If there is no tag of just that name, GitHub's are added to `known`."""
    from bot.sources.github.tags import fetch_tag, latest_release, tag_names

    with ctx.github_wait.until(FOR_AN_ANSWER) as deadline:
        client = ctx.clients.github().for_owner(owner_of(repo), deadline)
        if typed == LAST_RELEASE:
            name = latest_release(client, repo, deadline)
            return fetch_tag(client, repo, name, deadline) if name else None
        for name in (typed, typed[1:] if typed.startswith("v") else f"v{typed}"):
            if tag := fetch_tag(client, repo, name, deadline):
                return tag
        listed = tag_names(client, repo, deadline)
        known += reversed(listed)
        called = tags_called(typed, listed)
        return fetch_tag(client, repo, called[0], deadline) if len(called) == 1 else None


def _just_after(ctx: Context, tag: Tag) -> datetime:
    """Return the first moment that is not in a tag. Its commit's own PR may be closed a little later."""
    commit = Commit(tag.repo, tag.sha, "", tag.at, None, tag.message)
    with ctx.db.read() as tx:
        own = status_cache.get(tx, [Ref(tag.repo, number) for number in numbers_named(commit)])
    ends = (status.ending.at for status in own if status.landed and status.ending and status.ending.at)
    return max([tag.at, *(at for at in ends if at < tag.at + _CLOSED_WITHIN)]) + _MERGE_RECORDED_WITHIN
