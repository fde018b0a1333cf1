"""Has a language model summarise stored pull requests, and prints what passes the check and what does not.

    python -m tests.bench.model_summaries --url http://127.0.0.1:8080/v1 --model NAME

It reads the database and the config that `prdigest` would, stores nothing, and sends no private repository.
By default it takes the pull requests with the most comments. `--key` is a TSV file with the columns repo,
number, at and gist: then it takes evenly spaced rows, each as it stood at that time.
"""

import argparse
import csv
import time
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path

from bot.app.history import load_histories
from bot.app.query.model_summaries import allowed_prompt
from bot.app.startup import open_context
from bot.clock import SystemClock
from bot.config.file import load_config
from bot.config.settings import SummarySettings
from bot.digest.changes import until
from bot.errors import SourceError
from bot.model import Ref
from bot.render.message import SummarySlot
from bot.review import Discussion, status_of
from bot.review.citations import check_reply
from bot.store import status_cache


def chosen(ctx, tx, key, count):
    """Each pull request, with the time to stop at and what a reader wants to learn."""
    if key is None:
        statuses = sorted(status_cache.all_statuses(tx), key=lambda s: -s.comments - s.review_comments)
        return [(status.ref, ctx.clock.now(), "") for status in statuses[:count]]
    rows = list(csv.DictReader(key.read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        (Ref(row["repo"], int(row["number"])), datetime.fromisoformat(row["at"]), row["gist"])
        for row in rows[:: max(1, len(rows) // count)][:count]
    ]


def prompts(ctx, key, count):
    with ctx.db.read() as tx:
        for ref, at, gist in chosen(ctx, tx, key, count):
            for history in load_histories(ctx, tx, [ref]):
                discussion = Discussion(until(history, at + timedelta(seconds=1)), ctx.rules)
                if prompt := allowed_prompt(ctx, tx, SummarySlot(status_of(discussion), discussion)):
                    yield prompt, gist


def judge(model, prompt, counts):
    start = time.monotonic()
    try:
        completion = model.complete(prompt)
    except SourceError as error:
        print(f"  {error}")
        counts["calls that failed"] += 1
        return
    counts.update(seconds=round(time.monotonic() - start), tokens=completion.tokens)
    checked = check_reply(completion.text, prompt)
    if checked is None:
        counts["replies that were not the JSON asked for"] += 1
        return
    counts.update({"sentences kept": len(checked.sentences), "summaries": int(bool(checked.sentences))})
    for sentence in checked.sentences:
        print(f"  kept: {sentence.text} {' '.join(sentence.urls)}")
    for problem, text in checked.dropped:
        print(f"  dropped, since it {problem}: {text}")
        counts[f"sentences dropped, since each {problem}"] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--url", required=True)
    parser.add_argument("--model", required=True)
    parser.add_argument("--key", type=Path)
    parser.add_argument("--count", type=int, default=20)
    options = parser.parse_args()
    settings = SummarySettings(url=options.url, model=options.model, timeout_seconds=600)
    counts = Counter()
    with open_context(load_config(None).model_copy(update={"summaries": settings}), SystemClock()) as ctx:
        for prompt, gist in list(prompts(ctx, options.key, options.count)):
            print(f"\n{prompt.ref} {gist}", flush=True)
            counts["pull requests"] += 1
            judge(ctx.clients.language_model(), prompt, counts)
    print("", *(f"{count:7,} {name}" for name, count in counts.items()), sep="\n")


if __name__ == "__main__":
    main()
