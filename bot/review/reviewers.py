"""Suggests reviewers for a pull request, from who lately reviewed the same files, topic, area and author."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from math import log
from posixpath import dirname
from typing import NamedTuple

from bot.model import Kind, Status, Turn
from bot.review.areas import area_key, area_of
from bot.review.discussion import Discussion
from bot.verbs import COMMENT_VERBS

_REVIEW_HALF_LIFE_DAYS = 90
_INACTIVE_HALF_LIFE_DAYS = 7
_GONE_AFTER_DAYS = 120
_MIN_ACTIVITY = 0.25  # In a small team, a regular reviewer still counts after a holiday.
# Any review counts 1, and these are added. docs/accuracy.md says on which PRs they were chosen.
# An opening mail names no files, so their weight is untested, and equals the title's.
_SAME_AUTHOR = _SAME_AREA = 10
_SAME_TOPIC = _SAME_FILES = 60
_CLOSE_MATCH_POWER = 1.5  # One close match says more than many slight ones.
_PER_WAIT = 0.02
_MIN_ON_TOPIC = 2  # to give it as a reason
_MAX_PATHS = 20
_WORD = re.compile(r"[A-Z]+(?![a-z])[+#]*|[A-Za-z][a-z]+[+#]*")
_COMMON = re.compile(
    r"add|and|are|by|chore|feat|fix|for|from|in|is|not|of|on|the|to|use|when|with|an?|minor|wip"
)


class PastReview(NamedTuple):
    """What one pull request shows about who reviews what."""

    number: int
    author: str
    reviewers: Mapping[str, int]  # when each last wrote on it, in seconds since 1970
    topics: Sequence[str]
    paths: Sequence[str]
    waiting_on: Sequence[str]
    area: str = ""


class Suggestion(NamedTuple):
    login: str
    reviews: int
    of_author: int
    topic: str  # the rarest word that those share with this title, or ""
    on_topic: int
    path: str  # likewise, a file or a folder
    on_path: int
    waiting: int  # pull requests that wait on them


def past_review(discussion: Discussion, status: Status) -> PastReview | None:
    """Return None unless somebody reviewed it. With no author known, any speaker might be that."""
    if status.kind is not Kind.PULL or not discussion.known_author:
        return None
    reviewers = {
        event.actor: int(event.at.timestamp())
        for event in discussion.human_events
        if event.verb in COMMENT_VERBS and event.at and event.actor and event.actor in status.reviewers
    }
    waiting_on = status.waiting_on if status.turn is Turn.REVIEWERS else ()
    if not (reviewers or waiting_on):
        return None
    about = _topics(status), _paths(status)
    return PastReview(
        status.ref.number, discussion.known_author, reviewers, *about, waiting_on, _area(status)
    )


def suggest(
    status: Status, past: Sequence[PastReview], as_of: datetime, away: Iterable[str] = (), most: int = 3
) -> list[Suggestion]:
    """Rank those who have not yet written on it, by similar reviews and by how lately they reviewed."""
    past = [review for review in past if review.number != status.ref.number]
    area = _area(status)
    topics = _rarity(_topics(status), [review.topics for review in past])
    paths = _rarity(_paths(status), [review.paths for review in past])
    # Where nothing has been read since, the last that was read shows who is active.
    now = min(as_of.timestamp(), max((at for review in past for at in review.reviewers.values()), default=0))
    scores: defaultdict[str, float] = defaultdict(float)
    theirs: defaultdict[str, list[PastReview]] = defaultdict(list)
    for review in past:
        weight = (
            1
            + _SAME_AUTHOR * (review.author == status.author)
            + _SAME_AREA * (area != "" and review.area == area)
            + _SAME_TOPIC * _likeness(topics, review.topics)
            + _SAME_FILES * _likeness(paths, review.paths)
        )
        for login, at in review.reviewers.items():
            scores[login] += weight * _faded(now - at, _REVIEW_HALF_LIFE_DAYS)
            theirs[login].append(review)
    waiting = Counter(login for review in past for login in review.waiting_on)
    taken = [status.author, *status.participants, *away, *(c.login for c in status.corrections)]
    left_out = {login.lower() for login in taken if login}

    inactive = {login: min(abs(now - one.reviewers[login]) for one in theirs[login]) for login in scores}
    active = [login for login in scores if inactive[login] <= _GONE_AFTER_DAYS * 86400]

    def rank(login: str) -> tuple[float, str]:
        activity = max(_faded(inactive[login], _INACTIVE_HALF_LIFE_DAYS), _MIN_ACTIVITY)
        return -scores[login] * activity / (1 + _PER_WAIT * waiting[login]), login

    best = sorted((login for login in active if login.lower() not in left_out), key=rank)[:most]
    return [
        Suggestion(
            login,
            len(theirs[login]),
            sum(review.author == status.author for review in theirs[login]),
            *_most_telling(topics, (review.topics for review in theirs[login]), _MIN_ON_TOPIC),
            *_most_telling(paths, (review.paths for review in theirs[login]), 1),
            waiting[login],
        )
        for login in best
    ]


def _faded(seconds: float, half_life_days: int) -> float:
    return float(0.5 ** (abs(seconds) / 86400 / half_life_days))


def _area(status: Status) -> str:
    return area_key(area_of(status.title or "") or "")


def _topics(status: Status) -> list[str]:
    title = status.title or ""
    for ticket in status.tickets:
        title = title.replace(ticket, "")
    words = (word.lower() for word in (*status.components, *_WORD.findall(title)))
    return list(dict.fromkeys(word for word in words if not _COMMON.fullmatch(word)))


def _paths(status: Status) -> list[str]:
    files = [path for path in status.changed_files or status.files if "/" in path or "." in path][:_MAX_PATHS]
    return list(dict.fromkeys([*files, *filter(None, map(dirname, files))]))


def _rarity(own: Sequence[str], others: Sequence[Sequence[str]]) -> dict[str, float]:
    """Weigh each of a pull request's words by how few others have it. The weights add up to one."""
    wanted = set(own)
    counts = Counter(word for words in others for word in words if word in wanted)
    weights = {word: log((len(others) + 1) / count) for word, count in counts.items()}
    return {word: weight / sum(weights.values()) for word, weight in weights.items()}


def _likeness(weights: Mapping[str, float], words: Sequence[str]) -> float:
    return float(sum(weights[word] for word in words if word in weights) ** _CLOSE_MATCH_POWER)


def _most_telling(
    weights: Mapping[str, float], reviewed: Iterable[Sequence[str]], least: int
) -> tuple[str, int]:
    counts = Counter(word for words in reviewed for word in words if word in weights)
    enough = [(word, count) for word, count in counts.items() if count >= least]
    return max(enough, key=lambda pair: (weights[pair[0]] * pair[1], pair[0]), default=("", 0))
