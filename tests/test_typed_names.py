import pytest

from bot import typed_names
from bot.errors import InputError
from bot.patterns import title_pattern


@pytest.mark.parametrize(
    "typed",
    [
        "Apache/Widget",
        "`apache/widget`",
        "*apache/widget*",
        "apache/widget.git",
        "https://github.com/apache/widget/",
        "github.com/apache/widget/pulls?q=1",
        "git@github.com:apache/widget.git",
        "<https://github.com/apache/widget>",
        "https://gitbox.apache.org/repos/asf/widget.git",
        "https://gitbox.apache.org/repos/asf?p=widget.git",
    ],
)
def test_a_repository(typed):
    assert (typed_names.check_repo(typed), typed_names.project_name(typed)) == ("apache/widget", "widget")


@pytest.mark.parametrize(
    "typed",
    [
        "Widget",
        "https://widget.apache.org/",
        "dev@widget.apache.org",
        "incubator-widget",
        "https://lists.apache.org/list.html?dev@widget.apache.org",
    ],
)
def test_a_project(typed):
    assert typed_names.project_name(typed) == "widget"


@pytest.mark.parametrize(
    ("typed", "channel"),
    [
        ("C0REVIEWS", "C0REVIEWS"),
        ("#Reviews", "#reviews"),
        ("reviews", "#reviews"),
        ("#CI", "#ci"),
        ("<#C012AB|reviews>", "C012AB"),
        ("https://widget.slack.com/archives/C012AB/p17", "C012AB"),
    ],
)
def test_a_channel(typed, channel):
    assert typed_names.check_channel(typed) == channel


@pytest.mark.parametrize("typed", ["U0ANA", "D0ANA", "two words", ""])
def test_what_is_no_channel(typed):
    with pytest.raises(InputError, match="#name"):
        typed_names.check_channel(typed)


@pytest.mark.parametrize(
    ("pattern", "matching", "other"),
    [
        ("[WIP]", "[wip] Fix", "Wipe it"),
        ("^[WIP]|[DO NOT MERGE]", "x [do not merge]", "Wipe [WIP]"),
        ("[C++][R]", "[C++][R] Fix", "cr"),
        ("[ARROW-12]", "[ARROW-12] Fix", "a"),
        ("C++", "Fix C++", "Fix CI"),
        ("[WIP].*docs", "[WIP] The docs", "In docs"),
        (r"^\[WIP\]", "[WIP] Fix", "Wipe"),
        ("[Ww][Ii][Pp]", "wip", "w"),
        ("^v[0-9]", "v2", "v[0-9]"),
        ("to [0-9a-f]", "to c0", "to x"),
        ("^[a-z]+-[0-9]+", "ab-1", "[ab]"),
        ("fix[:(]", "fix: a", "fixed"),
        ("^[[:alpha:]]+$", "abc", "a1"),
        ("a [^x] b", "a y b", "a x b"),
    ],
)
def test_a_tag_in_a_title_filter_is_text_and_a_pattern_is_a_pattern(pattern, matching, other):
    assert [bool(title_pattern(pattern).find_all(title)) for title in (matching, other)] == [True, False]
