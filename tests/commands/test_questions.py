import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.app.commands.catalog import classifier, usages
from bot.commands.parser import parse
from bot.commands.questions.classifier import fitted
from bot.commands.questions.interpret import interpret
from bot.commands.references import NumberRef
from bot.commands.selection import KnownNames
from tests.clocks import NOW

KNOWN = KnownNames(["apache/widget", "apache/widget-site"], ["ana", "bo-b"], ["C++", "R"], [12, 1234])


def meant(sentence, in_thread_of=None):
    return interpret(classifier(), sentence, KNOWN, NOW, in_thread_of).command


@pytest.mark.parametrize(
    ("sentence", "command"),
    [
        ("what's waiting on me?", "mine"),
        ("what does bo-b still have to review", "mine bo-b"),
        ("hey, is #1234 merged yet", "status 1234"),
        ("anything new on 1234 since thursday?", "status 1234 since thursday"),
        ("which comments are unresolved in widget-site#12", "threads widget-site#12"),
        ("who'd be good to review WIDGET-7", "reviewers WIDGET-7"),
        ("any C++ PRs that need a review?", "queue reviewers C++"),
        ("what landed between Feb 1 and Feb 10", "changes between feb 1 and feb 10"),
        ("what did we ship in the last 12 days", "changes in the last 12 days"),
        ("I was away for two weeks, what did I miss?", "catchup for two weeks"),
        ("is anyone working on bloom filters", "find bloom filters"),
        ("how quickly did we merge last month?", "report last month"),
        ("please ping me when 12 lands", "follow 12"),
        ("thanks a lot, good night", None),
    ],
)
def test_a_sentence_reaches_its_command_with_its_arguments(sentence, command):
    assert meant(sentence) == command


@pytest.mark.parametrize(
    "question",
    [
        "who is following 12?",
        "did somebody snooze 12",
        "anything stopping me from merging 12?",
        "can I take 12",
    ],
)
def test_a_question_is_never_taken_for_an_order(question):
    assert not usages()[parse(meant(question), usages()).name].changes_something


def test_in_a_thread_it_means_that_pull_request():
    assert meant("who should review this?", NumberRef(12, "apache/widget")) == "reviewers apache/widget#12"
    assert meant("what's waiting on me?", NumberRef(12, "apache/widget")) == "mine"


def test_the_shipped_weights_are_those_of_the_declared_questions():
    def flat(weights):
        return {
            (word, meaning): w for word, row in weights.items() for meaning, w in [*row.items(), (None, 0)]
        }

    assert flat(classifier().weights) == pytest.approx(flat(fitted(usages())), abs=0.011), (
        "Run `make weights`."
    )


@given(st.lists(st.sampled_from(["what", "12", "C++", "@", "since", "feb", "'s", "?"]) | st.text(max_size=6)))
def test_any_words_give_a_real_command_or_none(words):
    command = meant(" ".join(words))
    assert command is None or parse(command, usages()).name
