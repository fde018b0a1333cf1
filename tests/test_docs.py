"""The references stay true to the code."""

import re
from pathlib import Path

import pytest
import typer

from bot.app.commands.catalog import usages
from bot.cli import build_app
from bot.commands.settings import EXAMPLES
from bot.config.file import config_keys, load_config
from bot.config.settings import Config
from bot.render.output.json import digest_data, status_data
from bot.slack.manifest import SCOPES
from tests.statuses import card, composed, digest_input, waiting

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text()


def between(text, start, end):
    return text.partition(start)[2].partition(end)[0]


def rows(text):
    """Each table row that begins with code: the code in its first cell, and the other cells."""
    cells = (re.split(r"(?<!\\)\|", line)[1:-1] for line in text.splitlines() if line.startswith("| `"))
    return [(re.findall("`(.+?)`", first.replace("\\|", "|")), rest) for first, *rest in cells]


def named(text):
    return [name for names, _ in rows(text) for name in names]


def test_every_shell_command_is_listed_with_just_its_options():
    shell = between(page("commands.md"), "## In a shell", "### JSON")
    listed = {
        n.split()[1]: set(re.findall(r"--[\w-]+", rest[0])) for names, rest in rows(shell) for n in names
    }
    actual = {
        name: {flag for option in command.params for flag in option.opts if flag.startswith("--")}
        - {"--config"}
        for name, command in typer.main.get_command(build_app()).commands.items()
    }
    assert listed == actual


def test_every_slack_command_and_setting_is_listed():
    text = page("commands.md")
    assert sorted(named(between(text, "## In Slack", "###"))) == sorted(
        f"{usage.name} {usage.arguments}".strip() for usage in usages().values()
    )
    assert named(between(text, "After `settings`", "##")) == list(EXAMPLES)


def test_every_json_field_is_listed():
    text = page("commands.md").partition("### JSON")[2]
    assert set(named(text)) == set(status_data(card(waiting(1))))
    digest = set(re.findall(r"`(\w+)`", text.partition("A digest has")[2].partition("\n\n")[0]))
    assert digest == set(digest_data(composed(digest_input()), []))


def test_every_config_key_is_listed_under_its_table():
    top, *sections = re.split(r"(?m)^##+ (.*)$", page("configuration.md"))
    listed = {name for name in named(top) if name.islower()}
    for heading, text in zip(sections[::2], sections[1::2], strict=True):
        filters = ["subscriptions.include", "subscriptions.exclude"]
        for table in {"Filters": filters, "Times and names": []}.get(heading, [heading.strip("`[]")]):
            listed |= {table, *(f"{table}.{name}" for name in named(text))}
    assert listed == set(config_keys())


@pytest.mark.parametrize("table", ["slack", "pull", "http", "github", "summaries"])
def test_the_listed_defaults_are_the_defaults(table):
    settings = getattr(Config(), table)
    for (name,), (default, _) in rows(between(page("configuration.md"), f"## `[{table}]`", "\n## ")):
        value = getattr(settings, name)
        assert re.findall("`(.+)`", default) == ([] if value in (None, {}, ()) else [str(value).lower()]), (
            name
        )


def test_every_scope_is_explained():
    assert named(page("slack.md")) == list(SCOPES)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere_and_every_config_loads(path):
    text = path.read_text()
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text())
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
    for toml in re.findall(r"(?s)```toml\n(.*?)```", text):
        Path("example.toml").write_text(toml)
        assert load_config(Path("example.toml")) != Config()
