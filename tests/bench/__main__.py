"""Measure prdigest beside its peers. The largest size needs about 3 GB of temporary disk."""

import argparse
import gc
import gzip
import shutil
import tempfile
from pathlib import Path
from statistics import median

from bot.sources.files import read_path
from tests.bench import answers, growth, organisation, processes, serving
from tests.bench.foundation import REPOS, Foundation


def beside_peers(mbox, folder):
    mails, database = sum(1 for _ in read_path(mbox)), folder / "peers.db"
    pairs = [(processes.mailbox_read(mbox), processes.prdigest_import(mbox, database)) for _ in range(5)]
    parsed, importing = (median(cost.seconds for cost in costs) for costs in zip(*pairs, strict=True))
    perceval = processes.perceval_fetch(mbox)
    fetching = f"{mails / perceval.seconds:8,.0f} mails/s" if perceval else "not installed"
    print(f"\n{mails:,} mails, {mbox.stat().st_size / 1e6:.0f} MB")
    print(f"  prdigest import        {mails / importing:8,.0f} mails/s, {parsed / importing:.2f} times")
    print(f"  mailbox.mbox, reading  {mails / parsed:8,.0f} mails/s")
    print(f"  Perceval, fetching     {fetching}")
    print(f"  database               {database.stat().st_size / mbox.stat().st_size:8.0%} of the mbox")


def at_size(mails, folder):
    mbox, database = folder / "made-up.mbox", folder / "made-up.db"
    now = Foundation().write(mbox, mails)
    runs = 3 if mails < 500_000 else 1  # a short run feels the machine's noise more
    cost = sorted(processes.prdigest_import(mbox, database, watch_memory=True) for _ in range(runs))[
        runs // 2
    ]
    status = (processes.PRDIGEST, "status", f"{REPOS[0]}#1")
    whole = median(processes.run(*status, database=database).seconds for _ in range(9))
    print(f"\n{mails:,} made-up mails over {len(REPOS)} repositories, {mbox.stat().st_size / 1e6:,.0f} MB")
    print(f"  import                 {cost.seconds:8.1f} s, {cost.megabytes:.0f} MB of memory")
    print(f"  database               {database.stat().st_size / 1e6:8,.0f} MB")
    for name, milliseconds in answers.measure(database, now).items():
        print(f"  {name:22} {milliseconds:8.1f} ms")
    print(f"  prdigest status        {whole:8.2f} s")


def as_it_grows(folder):
    def row(name, small, large):
        print(f"  {name:34} {small:6.0f} ms {large:6.0f} ms {large / small:5.1f} times")

    print("\nWith 500, and with 5,000")
    for name, shape in growth.SHAPES.items():
        row(f"One PR's card: {name}", growth.card(shape, 500), growth.card(shape, 5000))
    row("Importing closes and commits", *(growth.closes_and_commits(folder, count) for count in (500, 5000)))
    print("\nA round over 2,000 follows")
    for changed, milliseconds in growth.follow_rounds(folder, 2000, (0, 20, 200)):
        print(f"  {changed:3} changed {milliseconds:6.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--mbox", type=Path, help="race the peers on this, plain or gzip, not on made-up mail"
    )
    parser.add_argument("--sizes", type=int, nargs="*", default=[10_000, 100_000, 1_000_000])
    options = parser.parse_args()
    gc.freeze()  # as `prdigest` itself does at start-up
    gc.set_threshold(50_000)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        mbox = folder / "peers.mbox"
        if options.mbox:
            opener = gzip.open if options.mbox.suffix == ".gz" else open
            with opener(options.mbox, "rb") as given, mbox.open("wb") as plain:
                shutil.copyfileobj(given, plain)
        else:
            Foundation().write(mbox, 40_000)
        beside_peers(mbox, folder)
        for mails in options.sizes:
            at_size(mails, folder)
        as_it_grows(folder)
        for repos in (300, 3000):
            organisation.measure(folder, repos)
        ack, answered = serving.questions_during_a_backfill(folder)
        print(
            f"\n50 questions during a backfill: acknowledged in {ack:.2f} s, all answered in {answered:.2f} s"
        )
        print(f"Requests in a poll that finds nothing: {serving.requests_of_an_idle_poll(folder)}")


if __name__ == "__main__":
    main()
