import pytest

from bot.commands.settings import EXAMPLES, apply_setting
from bot.errors import InputError
from bot.subscription import Subscription
from tests.clocks import NOW

SUBSCRIPTION = Subscription(name="widget", channel="C0REVIEWS")


@pytest.mark.parametrize("example", [example for example in EXAMPLES if not example.startswith("clear")])
def test_every_example_in_the_help_changes_something_that_can_be_saved(example):
    result = apply_setting(SUBSCRIPTION, example, NOW)
    assert result != SUBSCRIPTION
    assert Subscription.model_validate_json(result.model_dump_json()) == result


@pytest.mark.parametrize("pattern", ["(", "(((a{99}){99}){99}){99}", "a{1000000}"])
def test_an_unusable_title_pattern_is_refused(pattern):
    with pytest.raises(InputError, match="not a usable pattern"):
        apply_setting(SUBSCRIPTION, f"include title {pattern}", NOW)


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        ("component [C++][Python], `R`", ("C++", "Python", "R")),
        ("label 'help wanted' “good first issue”", ("help wanted", "good first issue")),
        ("label help wanted, *bug*", ("help wanted", "bug")),
        ("author @ana, `bo` and https://github.com/cy", ("ana", "bo", "cy")),
        (
            "repo *widget* *site* `*widget*` https://github.com/Apache/Gear.git",
            ("widget", "*site*", "*widget*", "apache/gear"),
        ),
        ("path /cpp ./docs/*.md __tests__", ("cpp", "docs/*.md", "__tests__")),
        ("title *[WIP]*", ("[WIP]",)),
        ("title `^fix: .*`", ("^fix: .*",)),
    ],
)
def test_filter_entries_are_saved_as_they_were_meant(typed, entries):
    changed = apply_setting(SUBSCRIPTION, f"include {typed}", NOW, ["apache/widget"])
    assert getattr(changed.include, f"{typed.split()[0]}s") == entries
