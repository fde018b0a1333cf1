import pytest

from bot.review.acts import Act, Comment
from tests.review.events import RULES, notes, says


@pytest.mark.parametrize(
    ("text", "does", "does_not"),
    [
        ("Could you add a test?", {Act.QUESTION, Act.REQUEST}, {Act.OBJECT}),
        ("Could you take a look?", {Act.PING}, {Act.QUESTION}),
        ("This could overflow on a long run.", {Act.OBJECT}, {Act.VETO}),
        ("-1, it breaks the API.", {Act.VETO, Act.OBJECT}, {Act.APPROVE}),
        ("I'll widen it.", {Act.PROMISE}, {Act.DONE}),
        ("I'll widen it in a follow-up.", {Act.DEFER}, {Act.PROMISE}),
        ("Renamed, thanks.", {Act.DONE}, {Act.PROMISE}),
        ("Never mind, should have read on.", {Act.WITHDRAW}, {Act.REQUEST}),
        ("+1, we hit this too.", {Act.ME_TOO}, {Act.APPROVE}),
        ("Can this be closed?", {Act.QUESTION}, {Act.GIVE_UP}),
    ],
)
def test_what_a_comment_does(text, does, does_not):
    comment = Comment(says("bo", text), RULES)
    assert {act for act in does | does_not if comment.find(act)} == does


def test_an_act_comes_with_its_sentence():
    comment = Comment(says("bo", "Thanks. Please use `List<U>` here. It reads better."), RULES)
    assert comment.find(Act.REQUEST).shown == "Please use `List<U>` here."


@pytest.mark.parametrize(("text", "act"), [("LGTM", Act.APPROVE), ("This can be closed.", Act.GIVE_UP)])
def test_a_comment_on_code_says_nothing_of_the_whole(text, act):
    assert Comment(says("bo", text), RULES).find(act)
    assert not Comment(notes("bo", text), RULES).find(act)
