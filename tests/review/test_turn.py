import pytest

from bot.model import Basis, Kind, PagePosition, Reason, Turn
from bot.verbs import Verb
from tests.review.events import RULES, event, hour, notes, opens, says, status, status_of, summary

ASKS = notes("bo", "Could the counter overflow on a long run?")
LGTM = says("bo", "LGTM")
APPROVES, BLOCKS = event(Verb.APPROVED), event(Verb.CHANGES_REQUESTED)
PUSHES = event(Verb.PUSHED, "ana")
REQUESTS = event(Verb.REVIEW_REQUESTED, "assign[bot]", detail="bo")
DONE = notes("ana", "Done.")

STORIES = {
    "nobody has spoken": ([], Reason.NO_REVIEW, ""),
    "bots and commands move nothing": (
        [says("widget-ci", "-1 overall. Please fix."), says("bo", "retest this please")],
        Reason.NO_REVIEW,
        "",
    ),
    "the author asks for a first review": ([says("ana", "@bo could you review?")], Reason.NO_REVIEW, "bo"),
    "a bystander's cheer is no review": ([says("cy", "So glad to see this!")], Reason.NO_REVIEW, ""),
    "a reviewer asks": ([ASKS], Reason.FEEDBACK, "ana"),
    "a bare suggestion": ([notes("bo", "```suggestion\nn += 1\n```")], Reason.FEEDBACK, "ana"),
    "praise for a line": ([notes("bo", "Very neat.")], Reason.NO_VERDICT, ""),
    "the reviewer takes it back": (
        [ASKS._replace(thread="1"), notes("bo", "Never mind, I misread.", thread="1")],
        Reason.NO_VERDICT,
        "",
    ),
    "the author reports": ([ASKS, DONE], Reason.AUTHOR_REPLIED, "bo"),
    "a colleague reports": (
        [ASKS._replace(thread="1"), notes("cy", "Widened it, done.", thread="1")],
        Reason.AUTHOR_REPLIED,
        "bo",
    ),
    "the author argues": ([ASKS, notes("ana", "It has 64 bits.")], Reason.AUTHOR_REPLIED, "bo"),
    "the author promises": ([ASKS, notes("ana", "I'll widen it.")], Reason.WORK_PROMISED, "ana"),
    "a promise outlasts chat": (
        [ASKS, notes("ana", "Will do."), says("bo", "Thanks!"), says("ana", "What a week.")],
        Reason.WORK_PROMISED,
        "ana",
    ),
    "a promise is kept": ([ASKS, notes("ana", "Will do."), DONE], Reason.AUTHOR_REPLIED, "bo"),
    "a promise for another day": (
        [ASKS, notes("ana", "I'll do it in a follow-up.")],
        Reason.AUTHOR_REPLIED,
        "bo",
    ),
    "the reviewer is content": ([ASKS, DONE, notes("bo", "Ah, I see.")], Reason.AUTHOR_REPLIED, "bo"),
    "a review is promised": ([says("bo", "I'll review on Monday.")], Reason.REVIEW_PROMISED, "bo"),
    "a review is only begun": ([ASKS, says("bo", "I'll read the rest on Monday.")], Reason.FEEDBACK, "ana"),
    "a reviewer calls in another": ([says("bo", "@cy could you take a look?")], Reason.QUESTION, "cy"),
    "the author asks somebody": ([ASKS, says("ana", "@cy is 32 bits enough?")], Reason.QUESTION, "cy"),
    "thanks call nobody": ([ASKS, says("ana", "Fixed, thanks @cy!")], Reason.AUTHOR_REPLIED, "bo"),
    "the question is answered": (
        [says("ana", "@cy is 32 bits enough?"), says("cy", "Some files have more rows than that.")],
        Reason.FEEDBACK,
        "ana",
    ),
    "approved in words": ([ASKS, LGTM], Reason.APPROVED, ""),
    "approved with a nit": ([says("bo", "LGTM, but please sort the imports.")], Reason.FEEDBACK, "ana"),
    "the nit is mended": ([says("bo", "LGTM, one nit."), DONE], Reason.APPROVED, ""),
    "another's feedback is outstanding": ([notes("cy", "This leaks."), LGTM], Reason.FEEDBACK, "ana"),
    "new feedback wants a new look": ([LGTM, notes("cy", "This leaks."), DONE], Reason.AUTHOR_REPLIED, "cy"),
    "only the latest round's reviewers are named": (
        [says("gus", "Please say why."), says("ana", "Added."), ASKS, DONE],
        Reason.AUTHOR_REPLIED,
        "bo",
    ),
    "a passer-by's thanks name nobody": (
        [ASKS, DONE, says("zed", "Makes sense, thanks")],
        Reason.AUTHOR_REPLIED,
        "bo",
    ),
    "whoever is copied in is not waited on": (
        [ASKS, says("ana", "Is that enough, cc @cy?")],
        Reason.AUTHOR_REPLIED,
        "bo",
    ),
    "one of two who were asked answers": (
        [says("ana", "@bo @cy is 32 bits enough?"), says("cy", "Yes.")],
        Reason.NO_REVIEW,
        "",
    ),
    "a review is handed on by command": (
        [says("bo", "r? @cy"), says("cy", "Not mine. r? @dee")],
        Reason.REVIEW_REQUESTED,
        "dee",
    ),
    "a bot requests a review by command": (
        [says("rustbot", "r? @cy\n\nUse `r? @name` to pick.")],
        Reason.NO_REVIEW,
        "cy",
    ),
    "a reply to an AI reviewer is no review": (
        [notes("Copilot", "Guard this.", thread="1"), notes("bo", "It cannot be null.", thread="1")],
        Reason.NO_REVIEW,
        "",
    ),
    "a deleted account is not waited on": ([ASKS._replace(actor="ghost"), DONE], Reason.AUTHOR_REPLIED, ""),
    "a second opinion is wanted": ([says("bo", "LGTM. @cy any thoughts?")], Reason.QUESTION, "cy"),
    "thanks keep an approval": ([LGTM, says("ana", "Thanks!"), PUSHES], Reason.APPROVED, ""),
    "a merge is promised": ([says("bo", "One job failed. Will merge anyway.")], Reason.MERGE_PROMISED, "bo"),
    "a merge waits for the author": ([says("bo", "Please rebase. I'll merge then.")], Reason.FEEDBACK, "ana"),
    "the author will merge": ([says("ana", "I'll merge this tomorrow.")], Reason.MERGE_PROMISED, "ana"),
    "the author wants a merge": ([says("ana", "I think this can be merged.")], Reason.NO_REVIEW, ""),
    "a veto outlasts another's approval": (
        [says("cy", "-1, it breaks the API."), DONE, LGTM],
        Reason.AUTHOR_REPLIED,
        "cy",
    ),
    "approved by the button": ([APPROVES], Reason.APPROVED, ""),
    "changes requested": ([BLOCKS], Reason.CHANGES_REQUESTED, "ana"),
    "a push answers": ([BLOCKS, PUSHES], Reason.AUTHOR_REPLIED, "bo"),
    "so does a request for review": (
        [BLOCKS, event(Verb.REVIEW_REQUESTED, "ana", detail="cy")],
        Reason.REVIEW_REQUESTED,
        "cy bo",
    ),
    "the blocker approves": ([BLOCKS, PUSHES, APPROVES], Reason.APPROVED, ""),
    "a dismissed approval": ([APPROVES, event(Verb.REVIEW_DISMISSED)], Reason.NO_VERDICT, ""),
    "an approval in words does not outlast its writer's later rounds": (
        [LGTM, says("ana", "Thanks!"), ASKS, DONE, notes("bo", "Typo"), DONE],
        Reason.AUTHOR_REPLIED,
        "",
    ),
}


@pytest.mark.parametrize("name", STORIES)
def test_whose_turn(name):
    steps, reason, waiting_on = STORIES[name]
    found = status(opens(), *steps)
    assert (found.reason, " ".join(found.waiting_on)) == (reason, waiting_on)


@pytest.mark.parametrize(
    ("text", "approves"),
    [
        ("Nice work. LGTM!", True),
        ("+1 (non-binding)", True),
        ("LGTM, but is it documented?", True),
        ("Will merge on green.", True),
        ("Not LGTM yet.", False),
        ("Does this look good to me?", False),
        ("> LGTM\n\nI disagree.", False),
        ("> Shall we rename it?\n\n+1", False),
        ('Our rule is to write "LGTM" first.', False),
        ("```\nLGTM\n```", False),
        ("+1 for the rename", False),
        ("Looks good. I'll close this, as #13 has it.", False),
    ],
)
def test_approval_in_words(text, approves):
    assert status(opens(), says("bo", text)).approved_by == (("bo",) if approves else ())


@pytest.mark.parametrize(
    "text",
    [
        "The idea is fine, but the logged key has to go before this can be merged.",
        "The key has to go, then this will be merged.",
        "This can be merged once the key is gone.",
        "I'll merge after you add a changelog entry.",
        "Good to go after a rebase.",
        "I won't approve until the lock is gone.",
    ],
)
def test_a_merge_that_hangs_on_the_authors_work_waits_for_the_author(text):
    assert status(opens(), says("bo", text)).reason is Reason.FEEDBACK


def test_no_approval_from_the_author_a_bot_a_code_comment_or_an_issue():
    assert status(opens(), says("ana", "LGTM"), says("widget-ci", "+1"), notes("bo", "+1")).approved_by == ()
    issue = status(opens(kind=Kind.ISSUE), says("bo", "+1", kind=Kind.ISSUE))
    assert (issue.approved_by, issue.turn) == ((), Turn.REVIEWERS)


def test_an_approval_outlasts_a_push_and_a_merge_but_not_second_thoughts():
    assert summary(opens(), LGTM, PUSHES, event(Verb.MERGED)).approved_by == ("bo",)
    for undoing in (BLOCKS, event(Verb.REVIEW_DISMISSED), says("bo", "I withdraw my +1.")):
        assert status(opens(), LGTM, undoing).approved_by == ()


@pytest.mark.parametrize("ping", ["Ping", "@bo any update?", "@cy could you take a look?", "Rebased."])
def test_a_ping_does_not_reset_the_wait(ping):
    pings = [says("ana", ping)] * 9
    assert status(opens(), *pings).waiting_since == hour(0)
    assert status(opens(), ASKS, DONE, *pings).waiting_since == hour(4)


def test_nor_does_a_reviewers_reminder_or_a_repeated_question():
    assert status(opens(), ASKS, says("bo", "@ana any update?")).waiting_since == hour(2)
    question = says("ana", "@cy is 32 bits enough?")
    assert status(opens(), question, question).waiting_since == hour(2)


def test_those_called_in_are_listed_until_they_speak():
    steps = [opens("cc @Cy @dee @tidy-bot, mail ana@example.org"), says("ana", "@eve thoughts?"), DONE, ASKS]
    assert status(*steps).called_in == ("Cy", "dee", "eve")
    assert status(*steps, says("cy", "Neat.")).called_in == ("dee", "eve")


@pytest.mark.parametrize(
    ("steps", "mark"),
    [
        ([opens(title="[WIP] Count")], "WIP"),
        ([opens(title="[WIP] Count"), says("ana", "Hm", title="Count")], None),
        ([opens("Depends on #9.")], "depends on #9"),
        ([opens("Depends on #9, but please review.")], None),
        ([opens("Depends on #9."), says("ana", "Rebased.")], None),
        ([opens(), says("ana", "This is not ready for review."), ASKS], "not ready for review"),
        ([opens(), ASKS, says("ana", "Fixed. Moving to draft for now.")], "draft"),
        ([opens("Still a draft."), says("ana", "Ready for review!")], None),
        ([opens(), says("bo", "This is not ready for review.")], None),
        ([opens(), event(Verb.DRAFTED, "ana"), ASKS, DONE], "draft"),
        ([opens(), event(Verb.DRAFTED, "ana"), event(Verb.READIED, "ana")], None),
    ],
)
def test_parking(steps, mark):
    found = status(*steps)
    assert (found.parked, found.reason is Reason.PARKED) == (mark, mark is not None)


def test_the_wait_for_a_review_starts_when_the_parking_ends():
    assert status(opens("Still a draft."), says("ana", "Ready for review!")).waiting_since == hour(2)
    assert status(opens(), event(Verb.DRAFTED, "ana"), event(Verb.READIED, "ana")).waiting_since == hour(4)


@pytest.mark.parametrize(
    ("steps", "turn"),
    [
        ([ASKS], Turn.AUTHOR),
        ([ASKS, DONE], Turn.UNKNOWN),
        ([ASKS, DONE, says("ana", "Ready for another review.")], Turn.REVIEWERS),
        ([says("bo", "@ana could you add a test?")], Turn.UNKNOWN),
        ([says("bo", "Thanks for the patch, @ana."), says("ana", "I'll add docs.")], Turn.AUTHOR),
        ([LGTM], Turn.COMMITTER),
        ([says("cy", "What a week.")], Turn.UNKNOWN),
        ([says("widget-ci", "Test PASSed.")], Turn.UNKNOWN),
    ],
)
def test_with_no_opening_the_turn_is_inferred_and_the_author_is_not(steps, turn):
    found = status(*steps)
    assert (found.turn, found.author) == (turn, None)
    assert "ana" not in found.waiting_on


def test_a_comment_by_nobody_known_leaves_the_turn_unknown():
    assert (
        status_of([opens(), says(None, "Hm", page_position=PagePosition("p", 1))], [], RULES).turn
        is Turn.UNKNOWN
    )


@pytest.mark.parametrize(
    ("steps", "basis"),
    [
        ([], Basis.INFERRED),
        ([ASKS], Basis.INFERRED),
        ([LGTM], Basis.INFERRED),
        ([BLOCKS, PUSHES], Basis.INFERRED),
        ([says("ana", "Not ready yet.")], Basis.INFERRED),
        ([BLOCKS], Basis.FACT),
        ([APPROVES], Basis.FACT),
        ([REQUESTS], Basis.FACT),
        ([says("bo", "/hold")], Basis.FACT),
        ([says("bo", "/lgtm")], Basis.FACT),
        ([says("bo", "r? @cy")], Basis.FACT),
        ([ASKS, says("ana", "@rustbot ready")], Basis.FACT),
        ([event(Verb.LABEL_ADDED, detail="do-not-merge/hold")], Basis.FACT),
    ],
)
def test_the_basis_and_that_mail_alone_makes_nothing_ready(steps, basis):
    found = status(opens(), *steps)
    assert (found.basis, found.is_ready) == (basis, False)


@pytest.mark.parametrize(
    ("steps", "turn"),
    [
        ([ASKS, REQUESTS], Turn.REVIEWERS),
        ([says("ana", "Not ready yet."), REQUESTS], Turn.REVIEWERS),
        ([APPROVES, REQUESTS], Turn.REVIEWERS),
        ([BLOCKS, REQUESTS], Turn.REVIEWERS),
        ([REQUESTS, says("cy", "LGTM")], Turn.REVIEWERS),
        ([REQUESTS, says("zed", "What is this?", can_merge=False)], Turn.REVIEWERS),
        ([notes("cy", "This leaks."), APPROVES], Turn.COMMITTER),
        ([REQUESTS, LGTM], Turn.COMMITTER),
        ([REQUESTS, says("bo", "Please add a test.")], Turn.AUTHOR),
        ([BLOCKS._replace(actor="cy"), REQUESTS], Turn.AUTHOR),
    ],
)
def test_a_fact_overrules_older_words_and_stands_until_a_later_act(steps, turn):
    assert status(opens(), *steps).turn is turn


def test_a_guess_dates_from_the_act_that_it_rests_on():
    found = status(
        opens(), ASKS, notes("ana", "It has 64 bits. I'll add a note."), says("cy", "Please add a test.")
    )
    assert (found.turn, found.reason_by, found.waiting_since) == (Turn.AUTHOR, "cy", hour(6))


def test_a_wait_on_reviewers_dates_from_the_last_answer_and_not_from_a_ping():
    asked = notes("bo", "Use a set.", path="a.py"), notes("bo", "Rename this.", path="b.py")
    answered = notes("ana", "Done", path="a.py"), notes("ana", "Done", path="b.py")
    found = status(opens(), *asked, *answered, says("ana", "Gentle ping"))
    assert (found.turn, found.waiting_since) == (Turn.REVIEWERS, hour(8))


def test_thanks_in_one_thread_does_not_answer_the_others():
    asked = notes("bo", "Use a set.", path="a.py"), notes("bo", "Rename this.", path="b.py")
    assert status(opens(), *asked, notes("ana", "Thanks!", path="b.py")).turn is Turn.AUTHOR


def test_a_guess_names_nobody_whom_the_author_has_turned_away_from():
    steps = opens(), says("cy", "Please rebase."), says("ana", "Rebased.")
    assert status(*steps).waiting_on == ("cy",)
    assert status(*steps, says("ana", "@bo two more functions are in now.")).waiting_on == ()


@pytest.mark.parametrize(
    ("agent", "name"), [("Copilot", "@copilot"), ("helper-ai-integration[bot]", "@helper")]
)
def test_a_coding_agent_is_the_author_of_its_pull_request(agent, name):
    steps = opens(actor=agent), says("bo", f"{name} the empty list is not handled")
    assert status(*steps).waiting_on == (agent,)
    answered = status(*steps, says(agent, "Handled in 1a2b3c4."))
    assert (answered.waiting_on, answered.participants) == (("bo",), ("bo",))


def test_with_no_opening_the_authors_good_to_go_is_no_approval():
    assert status(says("ana", "This is good to go.")).approved_by == ()
