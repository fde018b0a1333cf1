"""Replay real mail through the bot, one weekday digest at a time, and measure how much it repeats itself.

python -m tests.replay MBOX... --start 2022-05-02 [--days 30] [--save FOLDER]
"""

import argparse
import json
import re
import tempfile
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

from bot.model import History
from bot.parse.reader import read
from bot.review import Discussion, Rules
from bot.sources.files import read_path
from tests.clocks import FakeClock
from tests.doubles.slack import links_of, text_of
from tests.rig import CHANNEL, LIST, SUBSCRIPTION, rigged

BACKFILL = timedelta(days=90)


def replay(parsed_records, start, days):
    """Yields each morning's time, its channel message and that message's thread."""
    subscription = SUBSCRIPTION | {"repos": ["*"], "schedule": "0 9 * * 1-5"}
    with tempfile.TemporaryDirectory() as folder, rigged(f"{folder}/replay.db", FakeClock(start)) as rig:
        rig.start(subscriptions=[subscription])
        mornings = [start + timedelta(days=day) for day in range(days + 1)]
        for since, morning in pairwise([start - BACKFILL, *mornings]):
            rig.clock.time = morning
            rig.archive.add(
                LIST, *(parsed.record.data for parsed in parsed_records if since <= parsed.at < morning)
            )
            assert rig.pull() == []
            for message in rig.post():
                yield morning, message, rig.slack.thread(CHANNEL, message["ts"])
        assert (rig.slack.violations, rig.slack.pings, rig.slack.rate_limited) == ([], [], 0)


def named_in(message):
    return {match.groups() for url in links_of(message) if (match := re.search(r"com/(.+)/pull/(\d+)$", url))}


def news_times(parsed_records):
    """For each pull request, when a human acted on it or a commit named it."""
    events, times = {}, {}
    for parsed in parsed_records:
        for event in parsed.events:
            events.setdefault((event.ref.repo, str(event.ref.number)), []).append(event)
        for commit in parsed.commits:
            for number in re.findall(r"(?:Closes #|\(#)(\d+)", commit.message):
                times.setdefault((commit.repo, number), []).append(commit.at)
    for key, copies in events.items():
        discussion = Discussion(History(copies[0].ref, copies, []), Rules())
        times.setdefault(key, []).extend(event.at for event in discussion.human_events)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mboxes", nargs="+", type=Path)
    parser.add_argument("--start", required=True, type=datetime.fromisoformat)
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--save", type=Path, help="write each digest there, for docs/picture/render")
    options = parser.parse_args()
    start = options.start.replace(hour=9, tzinfo=UTC)
    parsed_records = (read(record) for path in options.mboxes for record in read_path(path))
    parsed_records = [
        parsed
        for parsed in parsed_records
        if parsed.at and start - BACKFILL <= parsed.at < start + timedelta(options.days)
    ]
    digests, news = list(replay(parsed_records, start, options.days)), news_times(parsed_records)
    for morning, message, thread in digests:
        print(text_of(message), *(f"  | {text_of(r)}".replace("\n", "\n  | ") for r in thread), sep="\n\n")
        print()
        if options.save:
            (options.save / f"{morning:%Y-%m-%d}.json").write_text(json.dumps([message, *thread]))
    named = repeated = 0
    for (since, previous, _), (morning, message, _) in pairwise(digests):
        named += len(named_in(message))
        again = named_in(message) & named_in(previous)
        repeated += sum(not any(since <= at < morning for at in news[key]) for key in again)
    print(
        f"{len(digests)} digests named {named} PRs after the first; {repeated} ({repeated / named:.1%})",
        end=" ",
    )
    print("were in the previous channel message too, with no news since.")


if __name__ == "__main__":
    main()
