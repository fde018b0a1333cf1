"""Switches off each built-in idiom row in turn, and counts the labelled turns and approvals that change.

    python -m tests.bench.idioms FOLDER [--misses] [--no-switching]

FOLDER has mbox files, and answer keys whose rows have `repo`, `number`, `at` and `turn`; it may have folders
with more. A new row should mend three real cases. A pull request whose number divides by four is held out:
it is scored apart, `--misses` never shows it, and it earns no row its place.
"""

import argparse
import csv
import gzip
import re
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path

from bot.model import History, Record, Ref
from bot.parse.reader import read
from bot.review import Rules, compute_status, detect_accounts, rules
from bot.review.idioms.bots import BOT_IDIOMS

HAND_SET = ("awaiting-author set", "awaiting-author removed", "awaiting-review set")
KEYS = ("turns.tsv", "points.tsv", "projects/turns.tsv")


def key_rows(folder):
    """Yield the rows that mail can answer, each with the name of its key."""
    for name in KEYS:
        with (folder / name).open() as file:
            rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            yield from (row | {"key": name} for row in rows if row.get("basis", HAND_SET[0]) in HAND_SET)


def events_of(folder, refs):
    """Parse the mail about these pull requests."""
    link, found = re.compile(rb"URL: https://github\.com/(\S+?)/pull/(\d+)"), defaultdict(list)
    for path in folder.glob("**/*.mbox.gz"):
        for mail in re.split(rb"(?m)^(?=From )", gzip.decompress(path.read_bytes())):
            if (url := link.search(mail)) and Ref(url[1].decode(), int(url[2])) in refs:
                for event in read(Record(mail)).events:
                    found[event.ref].append(event)
    return found


def snapshots(folder):
    """Return each row of the keys with its pull request's history at that time."""
    rows = [(row, Ref(row["repo"], int(row["number"]))) for row in key_rows(folder)]
    events = events_of(folder, {ref for _, ref in rows})
    accounts = detect_accounts(events.values(), Rules())

    def history(row, ref):
        until = datetime.fromisoformat(row["at"])
        return History(ref, [event for event in events[ref] if event.at <= until], [], accounts=accounts)

    return [(row, history(row, ref)) for row, ref in rows]


def is_held_out(history):
    return history.ref.number % 4 == 0


def marks(row, status):
    """Return whether the turn is right, and whether the approvals are, if the key has them."""
    approvals = row.get("approved_by", "?")
    return status.turn == row["turn"], approvals in ("?", ",".join(status.approved_by) or "-")


def score(cases):
    counts = [marks(row, compute_status(history, Rules())) for row, history in cases]
    return sum(turn for turn, _ in counts), sum(approvals for _, approvals in counts)


def report(cases, show_misses):
    right, total = Counter(), Counter()
    for row, history in cases:
        status, part = compute_status(history, Rules()), (row["key"], is_held_out(history))
        right[part] += status.turn == row["turn"]
        total[part] += 1
        if show_misses and not is_held_out(history) and not all(marks(row, status)):
            found, wanted = (status.turn, status.reason, *status.approved_by), row.get("approved_by", "")
            print(f"miss: {status.ref} at {row['at']}: {' '.join(found)}, but {row['turn']} {wanted}")
    for key in KEYS:
        held_out = f"{right[key, True] / total[key, True]:.1%} of {total[key, True]}"
        hits, count = right[key, False] + right[key, True], total[key, False] + total[key, True]
        print(f"{key:20}{hits / count:7.1%} of {count:<5}held out: {held_out}")


def switch_off_each(cases):
    turns, approvals = score(cases)
    print(f"{'row':40}{'turns':>6}{'approvals':>10}")
    for table, rows in rules.IDIOMS.items():
        for name, pattern in rows.items() if table not in BOT_IDIOMS else ():
            rows[name] = "(?!)"
            rules._built_in.cache_clear()
            rules._search.cache_clear()
            without = score(cases)
            rows[name] = pattern
            print(f"{f'{table}.{name}':40}{turns - without[0]:>6}{approvals - without[1]:>10}", flush=True)
    rules._built_in.cache_clear()
    rules._search.cache_clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--no-switching", action="store_true", help="only score the rules as they are")
    options = parser.parse_args()
    cases = snapshots(options.folder)
    report(cases, options.misses)
    if not options.no_switching:
        switch_off_each([(row, history) for row, history in cases if not is_held_out(history)])


if __name__ == "__main__":
    main()
