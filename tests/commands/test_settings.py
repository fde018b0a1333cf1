import pytest

from bot.commands.settings import EXAMPLES, apply_setting
from bot.errors import InputError
from bot.subscription import Subscription

SUBSCRIPTION = Subscription(name="widget", channel="C0REVIEWS")


@pytest.mark.parametrize("example", [example for example in EXAMPLES if not example.startswith("clear")])
def test_every_example_in_the_help_changes_something_that_can_be_saved(example):
    result = apply_setting(SUBSCRIPTION, example)
    assert result != SUBSCRIPTION
    assert Subscription.model_validate_json(result.model_dump_json()) == result


@pytest.mark.parametrize("pattern", ["(", "(((a{99}){99}){99}){99}", "a{1000000}"])
def test_an_unusable_title_pattern_is_refused(pattern):
    with pytest.raises(InputError, match="not a usable pattern"):
        apply_setting(SUBSCRIPTION, f"include title {pattern}")
