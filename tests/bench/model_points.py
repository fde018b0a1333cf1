"""Measures how often a review's main point reaches its card, through the real request and checks.

    python -m tests.bench.model_points KEY.tsv

It reads the database that `prdigest` would, and stores nothing. The key has the columns repo, number, at,
open and main; the last two list comments as ID.PLACE_IN_BATCH. The model is a double that knows the key, so
every miss is the bot's own: a comment that was cut or left out, or a quote that was refused.
"""

import argparse
import csv
import re
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from bot.app.history import load_histories
from bot.app.operations.score_model import card_by_model
from bot.app.startup import open_context
from bot.clock import SystemClock
from bot.config.file import load_config
from bot.config.settings import SummarySettings
from bot.digest.changes import until
from bot.model import Ref
from bot.sources.language_model import LanguageModel
from tests.doubles.language_model import LanguageModelDouble, lines_of, picking

_NOT_OWN_WORDS = re.compile(r"(?ms)```.*?(?:```|\Z)|^ *>[^\n]*|https?://\S+")


def first_sentence_found(text, prompt):
    """Return a comment's first sizeable sentence that the prompt has, as the prompt spells it."""
    sentences = re.split(r"(?<=[.?!])\s|\n", _NOT_OWN_WORDS.sub("\n", text))
    for words in sorted((re.findall(r"\w+", one) for one in sentences), key=lambda words: len(words) < 5):
        pattern = re.compile(r"\W+".join(words))
        for line in reversed(lines_of(prompt).values()):
            if words and (found := pattern.search(re.sub(r"\{quotes: [^}]*\}", "", line))):
                return found[0]
    return None


def answer_from(main):
    return lambda prompt: picking(prompt, *filter(None, (first_sentence_found(e.text, prompt) for e in main)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("key", type=Path)
    lines = parser.parse_args().key.read_text().splitlines()
    rows = [r for r in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE) if r["open"] != "-"]
    clock, shown = SystemClock(), {}
    with open_context(load_config(None), clock) as ctx, LanguageModelDouble() as double, ctx.db.read() as tx:
        settings = SummarySettings(**double.settings)
        with closing(LanguageModel(clock, settings.url, settings.model, None, 60)) as model:
            for row in rows:
                (whole,) = load_histories(ctx, tx, [Ref(row["repo"], int(row["number"]))])
                history = until(whole, datetime.fromisoformat(row["at"]) + timedelta(seconds=1))
                wanted = row["main"].split(",")
                main = [e for e in history.events if f"{e.comment_id}.{e.position}" in wanted]
                double.reply = answer_from(main)
                summary = card_by_model(model, settings.options, history).card.summary
                quoted = {f"{quote.event.comment_id}.{quote.event.position}" for quote in summary.quotes}
                shown[history.ref] = bool(summary.picked_by and quoted & set(wanted))
    print("Missed:", *(ref for ref in shown if not shown[ref]))
    set_aside = [found for ref, found in shown.items() if ref.number % 4 == 0]
    print(
        f"Shown for {sum(shown.values())} of {len(shown)}; set aside, {sum(set_aside)} of {len(set_aside)}."
    )


if __name__ == "__main__":
    main()
