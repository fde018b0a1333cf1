import pytest

from bot.review.description import describe

TITLE = "Teach the frobnicator to count"


@pytest.mark.parametrize(
    ("description", "line"),
    [
        (
            "Hi all! This PR adds a `count()` that skips empty rows.",
            "Adds a `count()` that skips empty rows.",
        ),
        (
            "The loop was slow. Replaces it with one pass over the rows.",
            "Replaces it with one pass over the rows.",
        ),
        (
            "### Why?\nUsers keep asking for it.\n### What changes?\nA counter is kept per sink.",
            "A counter is kept per sink.",
        ),
        ("Also enables counting for nested rows.", "Also enables counting for nested rows."),
        ("Closes #9.", ""),
        ("Tests will be added once the approach is agreed.", ""),
        ("This does not handle nested rows yet.", ""),
        ("Once merged, the following code will be valid\n```\ncount()\n```", ""),
        ("```\ncount()\n```\nCreated on 2024-05-06 by the example tool", ""),
        ("Not yet ready for review, only for the record.", ""),
        ("### How was this tested?\nAdded a test with a million rows.", ""),
    ],
)
def test_the_line_on_what_it_does(description, line):
    assert describe(description, TITLE, "apache/widget") == line
