"""Replay real mail through the bot, a poll at a time, and count the alerts of its busiest people.

python -m tests.replay_alerts MBOX... --start 2022-03-01 [--days 30] [--zone ZONE] [--show LOGIN]
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.parse.reader import read
from bot.review import Rules
from bot.sources.files import read_path
from bot.verbs import COMMENT_VERBS
from tests.clocks import FakeClock
from tests.doubles.slack import text_of
from tests.replay import BACKFILL
from tests.rig import LIST, rigged

POLL = timedelta(minutes=5)


def replay(parsed_records, logins, start, end, zone):
    """Return each login's DMs. A poll that would find nothing is left out, unless it is on the hour."""
    people, by_poll = {login: f"U0PERSON{n}" for n, login in enumerate(logins)}, defaultdict(list)
    for parsed in parsed_records:
        by_poll[max(start, start + ((parsed.at - start) // POLL + 1) * POLL)].append(parsed.record.data)
    hours = (start + timedelta(hours=n) for n in range((end - start) // timedelta(hours=1)))
    with tempfile.TemporaryDirectory() as folder, rigged(f"{folder}/replay.db", FakeClock(start)) as rig:
        rig.slack.scopes.add("users:read")
        rig.slack.time_zones = dict.fromkeys(people.values(), zone)
        rig.start(subscriptions=[], people=people)
        for now in sorted({*by_poll, *hours}):
            rig.clock.time = now
            rig.archive.add(LIST, *by_poll[now])
            assert rig.pull() == []
            rig.post()
        return {login: rig.dms(user) for login, user in people.items()}


def sent_at(dm):
    return datetime.fromtimestamp(float(dm["ts"]), UTC)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mboxes", nargs="+", type=Path)
    parser.add_argument("--start", required=True, type=datetime.fromisoformat)
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--zone", help="everybody's time zone; by default none is known")
    parser.add_argument("--show", metavar="LOGIN", help="print this person's DMs")
    options = parser.parse_args()
    start = options.start.replace(tzinfo=UTC)
    end, rules = start + timedelta(options.days), Rules()
    parsed_records = (read(record) for path in options.mboxes for record in read_path(path))
    parsed_records = [
        parsed for parsed in parsed_records if parsed.at and start - BACKFILL <= parsed.at < end
    ]
    events = (event for parsed in parsed_records if parsed.at >= start for event in parsed.events)
    comments = Counter(e.actor for e in events if e.verb in COMMENT_VERBS and not rules.is_bot(e.actor))
    dms = replay(parsed_records, [login for login, _ in comments.most_common(10)], start, end, options.zone)
    for dm in dms.get(options.show, ()):
        print(f"{sent_at(dm):%a %d %b %H:%M}\n{text_of(dm)}\n")
    print(f"{'':20} comments   DMs   a day   most in a day")
    for login, theirs in dms.items():
        most = max(Counter(sent_at(dm).date() for dm in theirs).values(), default=0)
        print(f"{login:20} {comments[login]:8} {len(theirs):5} {len(theirs) / options.days:7.1f} {most:15}")


if __name__ == "__main__":
    main()
