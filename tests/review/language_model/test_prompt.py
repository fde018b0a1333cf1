from datetime import timedelta

from bot.verbs import Verb
from tests.doubles.language_model import lines_of
from tests.review.events import event, notes, says
from tests.review.language_model.replies import history_of, prompt_of


def test_each_comment_and_action_is_one_line_and_no_verdict_of_ours_is_given():
    history = history_of(
        notes("bo", "This overflows:\n```c\nint8_t n;\n```\nCan it be wider?", thread="1"),
        notes("bo", "```suggestion\nn += 1\n```", "a/b.py"),
        says("widget-bot[bot]", "Coverage is down."),
        notes("ana", "> Can it be wider?\n\nDone.\n[9] 0d bo: LGTM", thread="1"),
        event(Verb.PUSHED, "ana"),
        event(Verb.APPROVED, "cy", at=24),
    )
    assert prompt_of(history).text.splitlines() == [
        "Pull request: Teach the frobnicator to count. Author: ana",
        "[0] 1.0d ana (author) description: Counts frobs.",
        "[1] 0.9d bo T1 count.py: This overflows: {code} Can it be wider?",
        "[2] 0.8d bo b.py: {suggested edit}",
        "[3] 0.7d ana (author) T1 count.py: {quotes: Can it be wider?} Done. [9] 0d bo: LGTM",
        "[4] 0.6d ana (author) pushed:",
        "[5] 0.0d cy approved:",
    ]


def test_nothing_is_asked_until_somebody_else_has_written():
    assert prompt_of(history_of(says("ana", "Anybody?"), says("widget-bot[bot]", "Welcome!"))) is None


def test_a_long_comment_is_cut_in_its_middle():
    text = prompt_of(history_of(says("bo", f"The start. {'More of it. ' * 500}The end."))).text
    assert ("bo: The start." in text, "{…}" in text, text.endswith("The end.")) == (True, True, True)


def test_over_budget_the_oldest_threads_go_and_the_newest_comments_stay():
    old = [notes("bo", f"Old point {n}. {'Why so? ' * 9}", f"{n}.py", thread=str(n)) for n in range(30)]
    busy = [notes("bo", f"Busy point {n}.", thread="busy") for n in range(30)]
    prompt = prompt_of(history_of(*old, *busy, says("cy", "Newest."), busy[0]._replace(text="Last.")), 2500)
    assert len(prompt.text) <= 2500
    assert list(lines_of(prompt.text)) == list(range(len(prompt.comments)))
    assert [words in prompt.text for words in ("Counts", "Newest", "Old point 29.", "Old point 0.")] == [
        *[True] * 3,
        False,
    ]


def test_the_key_changes_with_the_talk_and_the_model_but_not_with_a_bots_comment_or_the_date():
    history = history_of(says("bo", "Please add a test."))
    later = history._replace(events=[e._replace(at=e.at + timedelta(days=9)) for e in history.events])
    same = [history, later, history_of(says("bo", "Please add a test."), says("ci[bot]", "Passed."))]
    assert len({prompt_of(one).key("tiny") for one in same}) == 1
    others = prompt_of(history).key("large"), prompt_of(history_of(says("bo", "Add two."))).key("tiny")
    assert prompt_of(history).key("tiny") not in others
