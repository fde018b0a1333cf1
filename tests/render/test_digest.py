import pytest

from bot.render import cards
from bot.render.digest import thread
from bot.render.output.slack import to_slack
from bot.render.output.text import to_text
from bot.render.phrases import DisplayContext
from tests.clocks import NOW
from tests.doubles.slack import text_of
from tests.statuses import card, composed, digest_input, new, waiting

VIEW = DisplayContext(NOW, "/pr", "apache/widget")


@pytest.mark.parametrize(
    ("repos", "default_repo", "heading"),
    [
        (("apache/widget", "apache/widget-site"), "apache/widget", "widget"),
        (("apache/gadget", "apache/widget", "apache/widget-site"), "apache/widget", "widget and gadget"),
        (("apache/a", "apache/b", "apache/c", "apache/d"), None, "a, b and 2 others"),
    ],
)
def test_a_digest_is_headed_by_its_projects(repos, default_repo, heading):
    (only,) = thread(composed(digest_input(repos=repos)), DisplayContext(NOW, "/pr", default_repo))
    assert only.blocks[0].text == f"{heading} · Tue 19 May"


def test_an_undated_wait_shows_no_age():
    status = waiting(7, waiting_since=None, opened_at=None, last_human_at=None)
    assert (
        text_of(to_slack([cards.card_message(card(status), VIEW)])[0])
        == "#7 Fix it · by cy\nProbably waiting on a reviewer · no review seen"
    )


def test_titles_that_differ_only_at_the_end_are_not_cut_to_the_same_words():
    start = "Add a function that extracts from any kind of timestamp or date column its"
    changes = [new(waiting(n, title=f"{start} {end}")) for n, end in enumerate(["week", "leap year"], 1)]
    rows = to_text(thread(composed(digest_input(*changes, names_all=True)), VIEW)[:1])
    assert "week" in rows
    assert "leap year" in rows


def test_a_row_names_the_reviewer_whom_the_author_asked():
    (channel,) = thread(composed(digest_input(new(waiting(1, days=3.5, waiting_on=("bo",))))), VIEW)
    assert "Overdue\n  - #1 Fix it · probably for bo · no review seen · 3 days" in to_text([channel])
