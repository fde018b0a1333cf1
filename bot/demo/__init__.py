"""`prdigest demo`: runs a made-up week of mail through the real pipeline."""

from datetime import UTC, datetime, timedelta
from importlib.resources import as_file, files
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.app.audience import audience_of_subscription
from bot.app.commands.base import CommandRequest
from bot.app.commands.catalog import run
from bot.app.ingest.import_files import import_paths
from bot.app.query.digest import digest_between
from bot.app.startup import open_context
from bot.commands.parser import Command
from bot.config.settings import Config
from bot.render.digest import thread
from bot.render.message import Message
from bot.subscription import Subscription

_NUMBER = 398
QUESTION = f"status of #{_NUMBER}"
MORNING = datetime(2026, 5, 19, 9, 0, tzinfo=UTC)


class DemoOutput(NamedTuple):
    mails: int
    digest: list[Message]
    answer: Message


class _FixedClock:
    def now(self) -> datetime:
        return MORNING

    def sleep(self, seconds: float) -> None:
        pass


def run_demo() -> DemoOutput:
    subscription = Subscription(
        name="widget", channel="C0DEMO", repos=("apache/widget", "apache/widget-site")
    )
    with (
        TemporaryDirectory() as folder,
        as_file(files(__package__) / "week.mbox") as mail,
        open_context(Config(database=f"{folder}/demo.db"), _FixedClock()) as ctx,
    ):
        mails = import_paths(ctx, [mail]).counts.messages
        with ctx.db.read() as tx:
            audience = audience_of_subscription(ctx, tx, subscription)
        digest = digest_between(ctx, audience, MORNING - timedelta(days=1), MORNING)
        (answer,) = run(CommandRequest(ctx, audience, Command("status", str(_NUMBER)))).messages()
    return DemoOutput(mails, thread(digest, audience.display), answer)
