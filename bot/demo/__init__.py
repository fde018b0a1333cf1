"""A made-up week of mail, through the real pipeline."""

from datetime import UTC, datetime, timedelta
from importlib.resources import as_file, files
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.app.audience import audience_of_subscription
from bot.app.context import opened
from bot.app.ingest.import_files import import_paths
from bot.app.query.lists import digest_between, status_message
from bot.app.query.status import find_item
from bot.commands.references import Numbered
from bot.config.settings import Config
from bot.render.digest import thread
from bot.render.message import Message
from bot.subscription import Subscription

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
            reader = audience_of_subscription(ctx, tx, subscription)
        digest = digest_between(ctx, reader, MORNING - timedelta(days=1), MORNING)
        answer = status_message(ctx, reader, find_item(ctx, reader, Numbered(_NUMBER)))
    return Shown(mails, thread(digest, reader.view), answer)
