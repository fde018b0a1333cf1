from datetime import date
from pathlib import Path

import pytest

from bot.config import secrets
from bot.config.file import load_config
from bot.errors import ConfigError
from bot.subscription import Subscription

SUBSCRIPTION = '[[subscriptions]]\nname = "a"\nchannel = "C0REVIEWS"\n'


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ("databse = 'x'", "databse: No such key. Did you mean `database`?"),
        (
            SUBSCRIPTION + "include.author = []",
            "subscriptions[1].include.author: No such key. Did you mean `authors`?",
        ),
        (
            SUBSCRIPTION + "schedule = '0 9 * *'",
            "subscriptions[1].schedule: “0 9 * *” is not a cron schedule",
        ),
        (
            SUBSCRIPTION + "schedule = 'dayly'",
            "`schedule`: “dayly” is not a day or a time. Did you mean “daily”?",
        ),
        (SUBSCRIPTION + "schedule = '9am PST'\ntimezone = 'CET'", "another zone than `timezone`"),
        (SUBSCRIPTION + "holidays = ['Dec 25']", "holidays[1]: “Dec 25” does not say which year"),
        (SUBSCRIPTION + "timezone = 'Europe/Berln'", "Did you mean Europe/Berlin?"),
        (SUBSCRIPTION + "repos = 'widget'", 'subscriptions[1].repos: It must be a list, as in ["a", "b"]'),
        (SUBSCRIPTION + "bots = 'no'", "subscriptions[1].bots: Make it 'fold', 'show' or 'hide'"),
        (
            SUBSCRIPTION + "exclude.titles = ['[WIP']",
            "subscriptions[1].exclude.titles[1]: “[WIP” is not a usable",
        ),
        (SUBSCRIPTION * 2, "two are named “a”"),
        ("[[subscriptions]]\nname = 'a'", "subscriptions[1].channel: It is missing"),
        (
            SUBSCRIPTION.replace("C0REVIEWS", "U0ANA"),
            "“U0ANA” is not a channel. Give its #name",
        ),
        ("[[sources]]\nlist = 'github'", "sources[1].list: “github” is not a list address"),
        ("[[sources]]\ntype = 'pipermail'", "sources[1]: A source of type pipermail needs `url`"),
        ("[[sources]]\nurl = 'imaps://ana:sesame@host/'", "sources[1].url: That URL holds a password"),
        ("[slack]\ncommand = '/status'", "slack.command: Slack reserves /status"),
        ("[slack]\nbot_token = 'sesame'", "slack.bot_token: Secrets are read from the environment"),
        ("[slack]\nmode = 'http'", "http.port: "),
        ("[rules.idioms]\nnonsense = ['x']", "rules.idioms.nonsense"),
        ("[rules.aliases]\n'a/b' = 'a/c'\n'a/c' = 'a/d'", "a/c is on both sides"),
        ("database = sesame", "line 1"),
        ("database\u00a0= 'sesame'", "It has a no-break space (U+00A0) there"),
    ],
)
def test_a_bad_config_names_the_key_and_the_fix(prdigest, toml, said):
    Path("prdigest.toml").write_text(toml)
    error = prdigest("list", ok=False).err
    assert said in error
    assert "sesame" not in error


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows_is_read(encoding):
    Path("prdigest.toml").write_text(SUBSCRIPTION, encoding, newline="\r\n")
    assert load_config().subscriptions[0].name == "a"


def test_paths_start_at_the_config_file_and_the_environment_wins(monkeypatch):
    Path("etc").mkdir()
    Path("etc/bot.toml").write_text("database = 'bot.db'\n[[sources]]\ntype = 'local'\npath = 'inbox'")
    monkeypatch.setenv("PRDIGEST_CONFIG", "etc/bot.toml")
    config = load_config()
    assert (config.database, config.sources[0].path, config.sources[0].label) == (
        "etc/bot.db",
        "etc/inbox",
        "inbox",
    )
    monkeypatch.setenv("PRDIGEST_DB", "other.db")
    assert load_config().database == "other.db"


def test_imap_is_private_unless_it_says_otherwise():
    imap = "[[sources]]\ntype = 'imap'\npassword_env = 'PW'\nurl = 'imaps://ana@127.0.0.1/{}'\n"
    Path("prdigest.toml").write_text(imap.format("a") + imap.format("b") + "private = false")
    assert [source.is_private for source in load_config().sources] == [True, False]


def test_swapped_tokens_are_noticed_and_not_repeated(monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xapp-sesame")
    with pytest.raises(ConfigError, match="Bot User OAuth Token") as refusal:
        secrets.required("SLACK_BOT_TOKEN")
    assert "sesame" not in str(refusal.value)


def test_the_redactor_blanks_known_secrets_and_anything_shaped_like_one(monkeypatch):
    monkeypatch.setenv("SLACK_SIGNING_SECRET", "open-sesame")
    text = "open-sesame xoxb-1-a ghp_abc postgresql://ana:pw@db wss://h/?ticket=12-ab for a@b.org"
    assert secrets.Redactor()(text) == "*** *** *** postgresql://ana:***@db wss://h/?ticket=*** for a@b.org"


def test_values_are_read_as_in_slack():
    typed = {
        "channel": "#Reviews",
        "repos": ["https://github.com/apache/widget.git"],
        "schedule": "monday to friday at noon, New York",
        "weekly": "friday 4pm",
        "holidays": ["25 December 2026", "2027-01-01"],
        "include": {"components": ["[C++][R]"], "paths": ["/cpp"], "authors": ["@ana, bo"]},
    }
    clean = {
        "channel": "#reviews",
        "repos": ["apache/widget"],
        "schedule": "0 12 * * 1-5",
        "timezone": "America/New_York",
        "weekly": "0 16 * * 5",
        "holidays": [date(2026, 12, 25), date(2027, 1, 1)],
        "include": {"components": ["C++", "R"], "paths": ["cpp"], "authors": ["ana", "bo"]},
    }
    assert Subscription(name="a", **typed) == Subscription(name="a", **clean)
