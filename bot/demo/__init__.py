"""A made-up week of mail, through the real pipeline."""

from datetime import UTC, datetime, timedelta
from importlib.resources import as_file, files
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.app import finding, readers, reports
from bot.app.context import opened
from bot.app.importing import import_paths
from bot.config.settings import Config
from bot.digest.subscription import Subscription
from bot.grammar.references import Numbered
from bot.render.digest import thread
from bot.render.message import Message

_NUMBER = 398
QUESTION = f"status of #{_NUMBER}"
MORNING = datetime(2026, 5, 19, 9, 0, tzinfo=UTC)


class Shown(NamedTuple):
    mails: int
    digest: list[Message]
    answer: Message


class _ThatMorning:
    def now(self) -> datetime:
        return MORNING

    def sleep(self, seconds: float) -> None:
        pass


def run() -> Shown:
    subscription = Subscription(
        name="widget", channel="C0DEMO", repos=("apache/widget", "apache/widget-site")
    )
    with (
        TemporaryDirectory() as folder,
        as_file(files(__package__) / "week.mbox") as mail,
        opened(Config(database=f"{folder}/demo.db"), _ThatMorning()) as ctx,
    ):
        mails = import_paths(ctx, [mail]).tally.messages
        with ctx.db.read() as tx:
            reader = readers.for_subscription(ctx, tx, subscription)
        digest = reports.digest(ctx, reader, MORNING - timedelta(days=1), MORNING)
        answer = reports.status(ctx, reader, finding.find(ctx, reader, Numbered(_NUMBER)))
    return Shown(mails, thread(digest, reader.view), answer)
