import pytest

from bot.review.description import describe, template_lines
from tests.review.events import opens

TITLE = "Teach the frobnicator to count"


@pytest.mark.parametrize(
    ("description", "line"),
    [
        (
            "Hi all! This PR adds a `count()` that skips empty rows.",
            "Adds a `count()` that skips empty rows.",
        ),
        ("The loop was slow. Replaces it with one pass over the rows.", ""),
        ("Remembers the last total between calls.", "Remembers the last total between calls."),
        ("Was discussed on the list last week.", ""),
        ("This file seems to have unused imports.", ""),
        ("Removes the semicolon that made the build fail with\n```\nerror\n```", ""),
        ("_Describe what this changes, and why._", ""),
        (
            "### Why?\nUsers keep asking for it.\n### What changes?\nA counter is kept per sink.",
            "A counter is kept per sink.",
        ),
        ("Also enables counting for nested rows.", ""),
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


PROMPT = "Adds the words that the template suggests."


@pytest.mark.parametrize(
    ("authors", "line"),
    [
        ("ana bo", PROMPT),
        ("ana ana ana", PROMPT),
        ("ana bo ana", "Skips the empty rows at last."),
        ("ana " * 6, "Skips the empty rows at last."),
    ],
)
def test_a_line_that_recurs_across_pull_requests_is_a_templates(authors, line):
    templates = template_lines([opens(PROMPT, author)] for author in authors.split())
    assert describe(f"{PROMPT}\n\nSkips the empty rows at last.", TITLE, "apache/widget", templates) == line
