import pytest

from bot.model import CheckResult, Reason, State
from bot.verbs import Verb
from tests.review.events import event, hour, notes, opens, says, status, summary

YETUS = "**-1 overall**\n\n| +1 :ok: | compile | 1m |\n| -1 :x: | checkstyle | 1m |\n| -1 :x: | unit | 9m |"


def test_counts_people_and_times():
    found = status(
        opens(),
        says("tidy[bot]", "Welcome!"),
        says("ana", "It counts."),
        notes("bo", "Why?", "b.py"),
        notes("cy", "Typo", "a.py"),
        says("dee", "@widget-bot run ci"),
    )
    assert (found.state, found.author, found.participants) == (State.OPEN, "ana", ("ana", "bo", "cy"))
    assert (found.comments, found.review_comments, found.files) == (3, 2, ("a.py", "b.py"))
    assert (found.opened_at, found.first_response_at, found.last_human_at) == (hour(0), hour(6), hour(8))


def test_a_bots_pull_request_waits_for_review_whatever_its_description_says():
    found = status(opens("Depends on #9. cc @cy", actor="dependabot[bot]"))
    assert (found.by_bot, found.reason, found.waiting_since) == (True, Reason.NO_REVIEW, hour(0))
    assert (found.participants, found.called_in) == ((), ())


def test_a_reopen_names_the_author_only_in_gitboxs_wording_and_dates_no_opening():
    mailed = status(event(Verb.CLOSED), opens())
    assert (mailed.state, mailed.author, mailed.opened_at) == (State.OPEN, "ana", None)
    assert status(event(Verb.CLOSED), event(Verb.REOPENED)).author is None
    assert status(says("bo", "Hm"), opens()).opened_at is None


def test_the_latest_title_wins_unless_it_is_a_cut_copy():
    assert status(
        opens(title="Count"), says("bo", "", title="Count rows"), says("bo", "", title=None)
    ).title == ("Count rows")
    assert status(opens(title="Count rows"), says("bo", "", title="Count r…")).title == "Count rows"


@pytest.mark.parametrize(
    ("title", "components", "tickets"),
    [
        ("WIDGET-7: [C++][Docs] Count [0, n) rows", ("C++", "Docs"), ("WIDGET-7",)),
        ("[WIDGET-7][WIP][SQL, Core] Count UTF-8 rows", ("SQL", "Core"), ("WIDGET-7",)),
        ("fix(parser): mend CVE-2024-1234", ("parser",), ()),
        ("Count rows", (), ()),
    ],
)
def test_components_and_tickets(title, components, tickets):
    found = status(opens(title=title))
    assert (found.components, found.tickets) == (components, tickets)


def test_ci_names_the_failing_checks_and_moves_no_turn():
    steps = opens(), says("widget-yetus", YETUS), says("tidy[bot]", "Welcome!")
    found = summary(*steps)
    assert (found.ci.result, found.ci.failing) == (CheckResult.FAILED, "checkstyle, unit")
    assert found.ci.url.endswith("#issuecomment-101")
    assert status(*steps).reason is Reason.NO_REVIEW


def test_the_latest_ci_verdict_counts_and_a_persons_does_not():
    passed = event(Verb.CHECKED, None, detail="passed")
    assert (
        summary(opens(), says("widget-yetus", YETUS), passed, says("bo", YETUS)).ci.result
        is CheckResult.PASSED
    )


def test_a_second_bots_echo_keeps_the_name_of_the_check():
    steps = says("SparkQA", "This patch **fails style tests**."), says("AmplabJenkins", "Test FAILed.")
    assert summary(opens(), *steps).ci.failing == "style"


def test_labels_follow_commands_and_githubs_word():
    steps = [
        opens(),
        says("bo", "@widget-label-bot add [Bug, pr-awaiting-review]"),
        says("bo", "@widget-label-bot remove [bug]\n> @widget-label-bot add [Quoted]"),
        says("bo", "@widget-label-bot[Docs]"),
    ]
    assert status(*steps).labels == ("pr-awaiting-review", "Docs")
    assert status(*steps, says("bo", "@widget-label-bot update [Done]")).labels == ("Done",)
    assert status(*steps, event(Verb.LABELLED, None, detail="a\nb")).labels == ("a", "b")


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        (
            "Hi all!\n\nRows got lost. This PR adds a counter to each reader.",
            "Rows got lost. This PR adds a counter to each reader.",
        ),
        (
            "### Why?\nFixing totals by hand takes ages.\n### What changes?\nKeeps a count for every file.",
            "Keeps a count for every file.",
        ),
        ("<!-- Say what it does -->\n## How was it tested?\nAdded three tests of counting.\n- [x] Docs", ""),
        ("This closes WIDGET-7.", ""),
        ("Teach the frobnicator to count.", ""),
        ("I'm not sure that the counting is right. Hopefully somebody here knows better.", ""),
        ("Hi! Closes the handle on error. It stayed open before.", "Closes the handle on error."),
        ("Run the script below on any large file to see it:\n```\nwc\n```", ""),
    ],
)
def test_summary(description, expected):
    assert summary(opens(description)).description == expected
