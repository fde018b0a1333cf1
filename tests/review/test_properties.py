from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model import PagePosition, Turn
from bot.review import identity, preview, timeline
from bot.verbs import Verb
from tests.review.events import RULES, TITLE, commit, event, opens, says, status, status_of

PHRASES = ["", "LGTM", "Done", "Will do.", "Will", "Will\ndo.", "@cy why?", "-1", "Merged.", "Still a draft."]
PHRASES += ["Never mind.", "bors r+", "/hold", "Merge conflict.", "Good point."]
times = st.sampled_from([None, 0, 0.001, 1, 2, 30])
spots = st.none() | st.builds(PagePosition, st.sampled_from("pq"), st.integers(0, 3))
events = st.builds(
    event,
    st.sampled_from([*Verb, *[Verb.COMMENTED, Verb.CODE_COMMENTED, Verb.OPENED, Verb.CLOSED] * 3]),
    st.sampled_from(["ana", "bo", "cy", "widget-ci", None]),
    times,
    title=st.sampled_from([None, TITLE, "Teach the…", "[WIP] Count"]),
    text=st.sampled_from(PHRASES),
    comment_id=st.sampled_from([None, 1, 2, 3]),
    position=st.sampled_from([0, 0, 1]),
    thread=st.sampled_from(["", "1"]),
    path=st.sampled_from([None, "a.py"]),
    detail=st.sampled_from(["", "failed", "closed", "awaiting-author"]),
    truncated=st.booleans(),
    page_position=spots,
)
commits = st.builds(
    commit,
    st.sampled_from(["Count (#12)", TITLE, "Closes #12, #13", 'Revert "Count (#12)"']),
    times,
    st.sampled_from(["main", "1.x", "sketch"]),
    sha=st.sampled_from(["aaaaaaa", "bbbbbbb"]),
    empty=st.booleans(),
    page_position=spots,
)


def redelivered(things, random):
    copies = [
        thing._replace(seq=random.randrange(99)) for thing in things for _ in range(random.randint(1, 2))
    ]
    random.shuffle(copies)
    return copies


@settings(max_examples=200)
@given(
    st.lists(events, min_size=1, max_size=10), st.lists(commits, max_size=2), st.randoms(use_true_random=True)
)
def test_order_repeats_and_unrelated_commits_change_nothing(copies, pushed, random):
    again = redelivered(copies, random)
    more = redelivered([*pushed, commit("Other work (#13)"), commit("Tidy up")], random)
    assert status_of(again, more, RULES) == status_of(copies, pushed, RULES)
    assert list(map(identity, timeline(again))) == list(map(identity, timeline(copies)))


@given(st.lists(events, min_size=1, max_size=10))
def test_only_what_has_ended_is_nobodys_turn(copies):
    found = status_of(copies, [], RULES)
    assert found.ended == (found.turn is Turn.NOBODY) == (found.ending is not None)


MARKUP = [*"[]()<>`*_~#@|\n .?!:", "```", "<!--", "http://", "lgtm", "I will ", "bo", "İ", "\0", "\u2028"]


@given(st.lists(st.sampled_from(MARKUP), max_size=40).map("".join), st.integers(1, 40))
def test_any_text_gives_one_short_line_and_a_status(text, limit):
    line = preview(text, "apache/widget", limit)
    assert len(line) <= limit
    assert len(line.splitlines()) <= 1
    status(opens(text, title=text), says("bo", text), says("ana", text), commits=[commit(text)])
