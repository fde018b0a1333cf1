"""Scores whose turn it is, from recorded timelines that the GitHub double serves to the real source.

    python -m tests.bench.github_turns FOLDER [--no-token] [--misses]

FOLDER has NAME.jsonl.gz, one pull request with its timeline a line, and turns.tsv, the key. The key is
made from labels and from Gerrit's own marks, so none of those is served. A pull request whose number
divides by four is held out: `--misses` never shows it.
"""

import argparse
import csv
import gzip
import json
import os
import tempfile
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path

from bot.app.ingest.pull import pull_source
from bot.app.startup import open_context
from bot.config.settings import Config
from bot.model import Ref
from bot.store import status_cache
from tests.clocks import FakeClock
from tests.doubles.github import GitHubDouble

HAND_SET = ("awaiting-author set", "awaiting-author removed", "awaiting-review set")


def serve(github, recorded, until):
    """Put a pull request on the double as it stood at a time."""
    events = [event for event in recorded["timeline"] if event["created_at"] <= until]
    toggles = [
        e["event"] for e in recorded["timeline"] if e["event"] in ("ready_for_review", "convert_to_draft")
    ]
    later_titles = (
        e["rename"]["from"] for e in recorded["timeline"][len(events) :] if e["event"] == "renamed"
    )
    pull = github.add_pull(
        recorded["repo"],
        recorded["number"],
        next(later_titles, recorded["title"]),
        author=recorded["user"],
        at=datetime.fromisoformat(recorded["created_at"]),
        body=recorded["body"],
        draft=toggles[0] == "ready_for_review" if toggles else bool(recorded["draft"]),
    )
    pull.files, threads = recorded["files"] or [], {}
    for event in events:
        replay(pull, event, threads)


def replay(pull, event, threads):
    who, at = event["actor"], datetime.fromisoformat(event["created_at"])
    # The records have no write access, so only somebody with no tie at all is taken to lack it.
    if event.get("author_association") == "NONE":
        pull.repo.outsiders.add(who)
    elif event.get("author_association") == "CONTRIBUTOR":
        pull.repo.private_members.add(who)
    match event["event"]:
        case "commented":
            pull.comment(who, event["body"], at, event["id"])
        case "reviewed":
            pull.review(who, event["state"], at, event.get("body") or "", event["id"])
        case "review_comment":
            first = event.get("in_reply_to_id") or event["id"]
            place = {"path": event.get("path") or "unknown", "hunk": event.get("diff_hunk") or ""}
            threads[first] = pull.code_comment(
                who, event["body"], at, thread=threads.get(first), id=event["id"], **place
            )
        case "committed" | "head_ref_force_pushed":
            pull.push(who, at, force=event["event"] != "committed")
        case "review_requested" if event.get("requested_reviewer"):
            pull.request_review(who, event["requested_reviewer"], at)
        case "ready_for_review" | "convert_to_draft":
            pull.set_draft(who, event["event"] == "convert_to_draft", at)
        case "status":
            pull.status(event["context"], event["state"])
        case "closed":
            pull.close(who, at)
        case "reopened":
            pull.reopen(who, at)


def statuses(rows, recorded, database):
    """Return the status for each row of one round, in which no pull request occurs twice."""
    clock = FakeClock()
    clock.time = max(datetime.fromisoformat(row["at"]) for row in rows)
    refs = [Ref(row["repo"], int(row["number"])) for row in rows]
    with GitHubDouble(clock, validates=False) as github:
        for ref, row in zip(refs, rows, strict=True):
            serve(github, recorded[ref], row["at"])
        source = {"type": "github", "repos": list(github.repos), "backfill_days": 36500}
        config = Config(database=database, sources=[source], github={"url": github.url})
        with open_context(config, clock) as ctx:
            for settings in config.sources:
                while (pulled := pull_source(ctx, settings)).read_back_to:
                    clock.advance(minutes=61)
                assert not pulled.error, pulled.error
                clock.advance(minutes=61)
            with ctx.db.read() as tx:
                return [status_cache.get(tx, [ref])[0] for ref in refs]


def report(results, show_misses):
    right, total = Counter(), Counter()
    for row, status in results:
        is_held_out = status.ref.number % 4 == 0
        bases = [row["basis"], *(["labels set by hand, together"] if row["basis"] in HAND_SET else [])]
        for key in ((row["repo"], basis, is_held_out) for basis in bases):
            right[key] += status.turn == row["turn"]
            total[key] += 1
        if show_misses and not is_held_out and status.turn != row["turn"]:
            print(f"miss: {status.ref} at {row['at']}: {status.turn} ({status.reason}), but {row['basis']}")
    print(f"{'':72}{'all':>14}{'held out':>14}")
    for repo, basis in sorted({key[:2] for key in total}):
        parts = [(repo, basis, False), (repo, basis, True)]
        shares = [(sum(right[k] for k in keys), sum(total[k] for k in keys)) for keys in (parts, parts[1:])]
        print(
            f"{repo:32}{basis:40}"
            + "".join(f"{hits / (count or 1):>7.1%} of {count:<3}" for hits, count in shares)
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--no-token", action="store_true", help="read by REST")
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the databases")
    options = parser.parse_args()
    os.environ["GITHUB_TOKEN"] = "" if options.no_token else "made-up"
    recorded, rounds = {}, defaultdict(list)
    for path in options.folder.glob("*.jsonl.gz"):
        with gzip.open(path) as lines:
            recorded |= {Ref(one["repo"], one["number"]): one for one in map(json.loads, lines)}
    with (options.folder / "turns.tsv").open() as key:
        for row in csv.DictReader(key, delimiter="\t"):
            rounds[row["round"]].append(row)
    with tempfile.TemporaryDirectory() as scratch:
        results = [
            pair
            for name, rows in rounds.items()
            for pair in zip(
                rows, statuses(rows, recorded, f"{options.keep or scratch}/{name}.db"), strict=True
            )
        ]
    report(results, options.misses)


if __name__ == "__main__":
    main()
