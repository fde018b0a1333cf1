from bot.model import Verb
from bot.review.asks import Response
from tests.review.events import event, notes, opens, says, summary

OBJECTION = "This could overflow when the input has many rows."
QUESTION = "Should this cover the sparse kind of input as well?"
REQUEST = "Please add a test for the case of an empty axis here."


def review(*texts, **fields):
    return [notes("bo", text, f"{n}.py", thread="1", at=1, **fields) for n, text in enumerate(texts)]


def points(*steps):
    return [point.text for point in summary(opens(), *steps).points]


def test_the_same_words_on_several_files_are_quoted_once():
    found = summary(opens(), *review(REQUEST, REQUEST))
    assert (len(found.points), found.more_points) == (1, 1)


def test_a_point_is_the_matter_and_not_the_reply():
    (point,) = summary(
        opens(), *review(REQUEST), notes("ana", "Oh, yes, will do!", "0.py", thread="1")
    ).points
    assert (point.event.actor, point.text, point.response) == ("bo", REQUEST, Response.WILL_DO)


def test_what_was_withdrawn_answered_or_done_is_not_open():
    replies = ("bo", "Never mind."), ("ana", "No, it is dense by then."), ("ana", "Done")
    answers = [notes(who, text, f"{n}.py", thread="1") for n, (who, text) in enumerate(replies)]
    assert points(*review(OBJECTION, QUESTION, REQUEST), *answers) == []


def test_the_conversation_has_points_too():
    assert points(says("bo", QUESTION)) == [QUESTION]
    assert points(says("bo", QUESTION), says("ana", "It is dense by then.")) == []
    assert points(says("bo", OBJECTION), says("ana", "I disagree.")) == []
    assert points(says("bo", OBJECTION), says("bo", "LGTM")) == []


def test_a_question_that_the_author_goes_on_to_answer_is_no_point():
    answer = "Do you mean the benchmark? It is built with the flag. It runs on one host."
    assert points(says("bo", "How was it tested?"), says("ana", answer)) == []


def test_what_is_no_review_is_no_point():
    assert points(says("cy", "+1, we need this too. Any update?"), says("dee", "Thanks for this!")) == []


def test_where_the_mail_cut_the_text_the_files_are_named():
    found = summary(opens(), *review("", "", truncated=True))
    assert (found.points, found.unread_files) == ([], ["0.py", "1.py"])


def test_an_ended_pull_request_has_its_decision_and_no_points():
    decision = "Let's keep the flag for one more release and warn."
    found = summary(opens(), *review(OBJECTION), says("bo", decision), event(Verb.MERGED))
    assert (found.points, found.decision.actor, found.decision.text) == ((), "bo", decision)


def test_a_question_comes_with_what_leads_up_to_it():
    text = "Such changes of style make the history hard to read. Would it be much work for you to undo them?"
    assert points(*review(f"Thanks! {text}")) == [text]


def test_with_no_known_author_anybody_elses_reply_answers_a_point():
    assert [point.text for point in summary(says("bo", QUESTION), says("cy", REQUEST)).points] == [REQUEST]
