import pytest

from bot.review import detect_accounts
from tests.review.events import RULES, notes, opens, says

SECOND = 1 / 3600
WELCOME = "Thanks for the patch. Please describe what was broken, and how you fixed it."


def bots(*items):
    return {account.login: account.why for account in detect_accounts(items, RULES) if account.is_bot}


def answered(text, after=5, who="Robin"):
    return [opens(at=0), says(who, text, at=after)]


def test_answers_within_seconds_of_openings_again_and_again():
    assert bots(*[answered(WELCOME, 5 * SECOND)] * 3) == {"robin": "answers within seconds"}
    assert bots(*[answered(WELCOME, 300 * SECOND)] * 3) == bots(*[answered("LGTM", 5 * SECOND)] * 3) == {}


def test_one_sign_makes_nobody_a_bot_and_two_kinds_do():
    report = "Build failed with JDK 21, see https://ci.example.org/7"
    assert bots(answered(WELCOME, 5 * SECOND)) == bots(answered(report)) == {}
    assert bots([*answered(WELCOME, 5 * SECOND), says("Robin", "# Coverage report", at=1)]).keys() == {
        "robin"
    }
    assert bots(answered(report, who="WidgetQA2")).keys() == {"widgetqa2"}


def test_one_quick_answer_among_many_is_chance():
    others = [answered(f"Why does the {part} need this?") for part in ("reader", "writer")]
    assert bots(answered(WELCOME, 5 * SECOND), *others) == {}


def test_the_same_words_on_many_pull_requests():
    reports = [
        answered(f"Coverage of the changed lines is {n}% at commit 1a2b{n}, by the nightly job.")
        for n in range(5)
    ]
    assert bots(*reports) == {"robin": "writes the same words on many pull requests"}
    assert bots(*reports[:4]) == {}


def test_a_committer_may_always_thank_in_the_same_words():
    assert bots(*[answered("Merged to master. Thank you very much for your contribution, @ana!")] * 9) == {}


def test_a_reviewer_may_use_a_saved_reply():
    assert bots(*[answered(WELCOME)] * 5, *[[opens(at=0), notes("Robin", "Why?", at=5)]] * 5) == {}


@pytest.mark.parametrize(("request_", "is_bot"), [("@robin package", True), ("@robin ping", False)])
def test_a_build_report_in_answer_to_a_command(request_, is_bot):
    item = [
        opens(at=0),
        says("ana", request_, at=1),
        says("Robin", "@ana a job has been started for this branch.", at=2),
    ]
    assert bool(bots(item)) == is_bot


@pytest.mark.parametrize(("login", "is_person"), [("dee-bot", True), ("agent[bot]", False)])
def test_a_name_that_only_ends_like_a_bots_may_be_a_persons(login, is_person):
    item = [opens(actor=login, at=0), *(notes(login, "Done", at=n) for n in (1, 2, 3))]
    assert [account.is_bot for account in detect_accounts([item], RULES)] == [False] * is_person
