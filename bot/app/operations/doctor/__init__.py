"""`prdigest doctor`: tries everything that the service will need, and posts nothing."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

from bot.app.operations.doctor.database import check_database, check_mail
from bot.app.operations.doctor.finding import Finding, Severity
from bot.app.operations.doctor.language_model import check_language_model
from bot.app.operations.doctor.slack import check_slack
from bot.app.operations.doctor.sources import check_sources
from bot.app.operations.doctor.subscriptions import check_subscriptions
from bot.app.startup import open_context
from bot.clock import Clock
from bot.config.settings import Config
from bot.errors import ConfigError, PrdigestError, as_user_error
from bot.render.phrases import counted

__all__ = ["Severity", "diagnose"]


def diagnose(load_config: Callable[[], Config], clock: Clock) -> Iterator[Finding]:
    with ExitStack() as stack:
        subject = "config"
        try:
            config = load_config()
            if config.rules is None:
                raise ConfigError("There is no config file.", "Write one with `prdigest init PROJECT`.")
            yield Finding(Severity.OK, subject, counted(len(config.sources), "source"))
            subject = "database"
            ctx = stack.enter_context(open_context(config, clock))
        except PrdigestError as error:
            yield Finding(Severity.FAIL, "config" if isinstance(error, ConfigError) else subject, str(error))
            return
        checks = {
            "database": check_database,
            "mail": check_mail,
            "sources": check_sources,
            "language model": check_language_model,
            "Slack": check_slack,
            "subscriptions": check_subscriptions,
        }
        for subject, check in checks.items():
            try:
                yield from check(ctx)
            except Exception as error:
                yield Finding(Severity.FAIL, subject, str(as_user_error(error)))
