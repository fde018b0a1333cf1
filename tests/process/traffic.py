"""The mail that a fault run replays: made up, or read from mbox files."""

import gzip
from datetime import UTC, datetime, timedelta
from email.parser import BytesHeaderParser
from email.utils import parsedate_to_datetime
from itertools import count
from typing import NamedTuple

from bot.sources.mbox import split
from tests.mails import Pull, human

PEOPLE = ("ana", "bo", "cy", "dee", "eli", "fay")
REMARKS = ("Should this cover empty input?", "Done.", "Please add a test.", "LGTM", "Rebased, have a look.")


class Mail(NamedTuple):
    at: datetime
    raw: bytes
    counts: bool = True  # people's mail does not


def made_up(random, start, end, pulls_a_day):
    mails, numbers = [], count(1)
    for day in range((end - start).days):
        morning = start + timedelta(days=day)
        for _ in range(pulls_a_day):
            mails += _life(random, next(numbers), morning + timedelta(seconds=random.randrange(86400)))
        mails.append(Mail(morning, human(morning, f"Day {day}: shall we release?"), counts=False))
    return sorted(mail for mail in mails if mail.at < end)


def _life(random, number, at):
    pull = Pull(number, f"Tune part {number}", random.choice(["apache/widget"] * 4 + ["apache/widget-site"]))
    author, reviewer = random.sample(PEOPLE, 2)
    yield Mail(at, pull.opened(author, at, "It was too slow."))
    for turn in range(random.randrange(10)):
        at += timedelta(seconds=random.randrange(60, 6 * 3600))
        who = random.choice([author, reviewer, reviewer, "github-actions[bot]"])
        write = random.choice([pull.comment, pull.review])
        yield Mail(at, write(who, at, f"{random.choice(REMARKS)} ({turn})"))
    at += timedelta(seconds=random.randrange(60, 2 * 86400))
    for ending in random.choice([[pull.merged], [pull.closed, pull.commit], [pull.closed], []]):
        yield Mail(at, ending(reviewer, at))


def from_mboxes(paths, start, end):
    """Dated mail only. What counts is decided from headers, and not by the parser under test."""
    mails = {}
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            for raw in split(file):
                head, _, body = raw.replace(b"\r\n", b"\n").partition(b"\n\n")
                headers = BytesHeaderParser().parsebytes(head)
                if (at := _date(headers)) and start <= at < end:
                    counts = "git@apache.org" in str(headers["From"]) or "X-Git-Repo" in headers
                    # An archive may hold one mail twice.
                    mails[at, str(headers["Subject"]), body.strip()] = Mail(at, raw, counts)
    return sorted(mails.values())


def _date(headers):
    try:
        at = parsedate_to_datetime(str(headers["Date"]))
    except ValueError:
        return None
    return at if at.tzinfo else at.replace(tzinfo=UTC)
