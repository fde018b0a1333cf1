import pytest

from bot.verbs import Verb
from tests.review.events import event, notes, opens, says, summary

OBJECTION = "I don't think that we should cache this. It grows without bound."
QUESTION = "Should this cover the sparse kind of input as well?"
REQUEST = "Please add a test for the case of an empty axis here."
ANSWER = "No, it is dense by then, because the reader converts it."


def review(*texts, **fields):
    return [notes("bo", text, f"{n}.py", thread="1", at=1, **fields) for n, text in enumerate(texts)]


def quotes(*steps):
    return summary(opens(), *steps).quotes


def quoted(*steps):
    return [quote.text for quote in quotes(*steps)]


def test_there_are_four_at_most_in_the_order_of_the_talk():
    texts = [f"Could you say why case {n} needs a branch of its own?" for n in range(9)]
    found = quoted(*review(*texts))
    assert (len(found), found) == (4, sorted(found))


def test_the_same_words_on_several_files_are_quoted_once():
    assert quoted(*review(REQUEST, REQUEST)) == [REQUEST]


@pytest.mark.parametrize("place", [says, lambda who, text: notes(who, text, thread="1")])
def test_a_question_never_comes_without_its_answer_nor_an_answer_without_its_question(place):
    *asked, answer = quotes(place("bo", QUESTION), place("ana", ANSWER))
    assert (answer.text, answer.is_reply) == (ANSWER, True)
    assert [quote.text for quote in asked] == [QUESTION] or answer.answers == ("bo", QUESTION)
    assert not any(quote.no_reply for quote in (*asked, answer))


@pytest.mark.parametrize("greeting", ["", "Thanks @bo for the review.\n\n"])
def test_a_reply_that_quotes_comes_with_the_words_that_it_quotes(greeting):
    (reply,) = quotes(says("ana", f"{greeting}> Is it on the hot path?\n\n{ANSWER}"))
    assert (reply.text, reply.answers) == (ANSWER, (None, "Is it on the hot path?"))


def test_no_reply_is_said_only_where_nobody_has_written_under_it():
    found = quotes(*review(QUESTION, REQUEST), notes("ana", "Will do.", "1.py", thread="1"))
    assert [quote.text for quote in found if quote.no_reply] == [QUESTION]


def test_no_reply_is_not_said_where_a_reply_may_have_been_taken_for_a_new_thread():
    found = quotes(*review(QUESTION), notes("ana", ANSWER, "0.py", thread="moved"))
    assert (QUESTION in [quote.text for quote in found], any(q.no_reply for q in found)) == (True, False)


def test_a_comment_that_was_posted_again_with_a_small_change_is_quoted_once():
    assert len(quoted(*review(f"{QUESTION} {REQUEST}", f"{QUESTION} {REQUEST} Or two."))) == 1


def test_an_older_objection_that_nobody_answered_keeps_its_place():
    later = [
        notes("cy", f"Could you say why case {n} needs a branch of its own?", f"{n}.cc", at=500 + n)
        for n in range(8)
    ]
    assert OBJECTION in quoted(*review(OBJECTION), *later)


@pytest.mark.parametrize(
    ("text", "quote", "is_cut"),
    [
        (f"Hi @ana! {QUESTION}", QUESTION, False),
        (f"{REQUEST}\n```\nf([])\n```\nThat one throws.", REQUEST, True),
        (f"{REQUEST} It could look like this:\n```\nf([])\n```", REQUEST, True),
        (f"{REQUEST} {'So ' * 120}long.", REQUEST, True),
    ],
)
def test_a_quote_is_an_unbroken_run_of_whole_sentences(text, quote, is_cut):
    (found,) = quotes(says("bo", text))
    assert (found.text, found.is_cut) == (quote, is_cut)


def test_a_sentence_that_began_in_code_is_not_quoted():
    assert quoted(says("ana", "```\nnorm(x)\n```\nwas added in the last release, by somebody else.")) == []


def test_an_approval_in_words_is_quoted_however_short():
    assert [(quote.text, quote.is_approval) for quote in quotes(says("bo", "LGTM"))] == [("LGTM", True)]


def test_points_are_the_quotes_that_have_had_no_answer():
    found = summary(opens(), *review(QUESTION, REQUEST), notes("ana", ANSWER, "0.py", thread="1"))
    points = [point.text for point in found.points]
    assert (REQUEST in points, QUESTION in points) == (True, False)


def test_where_the_mail_cut_the_text_the_files_are_named():
    found = summary(opens(), *review("", "", truncated=True))
    assert (found.quotes, found.unread_files) == ([], ["0.py", "1.py"])


def test_an_ended_pull_request_quotes_a_decision_and_nothing_else():
    decision = "Let's keep the flag for one more release and warn."
    assert quoted(*review(OBJECTION), says("bo", decision), event(Verb.MERGED)) == [decision]
    assert quoted(*review(OBJECTION), says("bo", QUESTION), event(Verb.MERGED)) == []
