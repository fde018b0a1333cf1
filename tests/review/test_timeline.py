import pytest

from bot.model import History, PagePosition
from bot.review import Discussion, identity, timeline
from bot.verbs import Verb
from tests.review.events import REF, RULES, event, hour, notes, opens, says, story

OPENED, CLOSED, REOPENED, MERGED = Verb.OPENED, Verb.CLOSED, Verb.REOPENED, Verb.MERGED
LONG = "Could the counter overflow on a long run?"


def texts(*events):
    return [merged.text for merged in timeline(events)]


def verbs(events):
    return [merged.verb for merged in timeline(events)]


def edit(text, at, comment_id=1):
    return event(Verb.EDITED, at=at, text=text, comment_id=comment_id)


def test_a_comment_has_its_latest_text_and_its_first_time():
    (comment,) = timeline([edit("new", 5), says("bo", "old", at=1, comment_id=1)])
    assert (comment.verb, comment.text, comment.at) == (Verb.COMMENTED, "new", hour(1))


def test_a_late_repeat_does_not_undo_an_edit():
    copies = [notes("bo", text, at=at, comment_id=1) for at, text in enumerate(["old", "new", "old"])]
    assert texts(*copies) == ["new"]


def test_a_comment_known_only_from_its_edit_stands():
    assert verbs([edit("new", 5)]) == [Verb.COMMENTED]


def test_a_removal_is_final():
    removal = event(Verb.REMOVED, at=2, comment_id=1)
    assert timeline([says("bo", "old", at=1, comment_id=1), removal, edit("new", 5)]) == []


def test_a_cut_or_rewrapped_copy_changes_nothing():
    whole = says("bo", LONG, at=1, comment_id=1)
    cut = whole._replace(text=LONG[:20], truncated=True, at=hour(2))
    rewrapped = whole._replace(text=LONG.replace(" on", "\non"), at=None)
    assert timeline([cut, rewrapped, whole]) == [whole]


def test_a_dated_copy_supplies_the_time_and_an_undated_one_the_rest_of_the_text():
    (comment,) = timeline(
        [says("bo", LONG, comment_id=1), says("bo", LONG[:9], at=3, comment_id=1, truncated=True)]
    )
    assert (comment.text, comment.truncated, comment.at) == (LONG, False, hour(3))


def test_later_comments_of_a_batch_are_known_by_path_hunk_and_text():
    batch = [("a.py", "1", "Done"), ("a.py", "1", "Done"), ("a.py", "2", "Done"), ("b.py", "1", "Done")]
    copies = [
        notes("bo", text, path, thread=hunk, at=1, comment_id=1, position=n)
        for n, (path, hunk, text) in enumerate(batch)
    ]
    resent = [copy._replace(at=hour(9)) for copy in copies]
    assert [(e.path, e.thread, e.text, e.at) for e in timeline(copies + resent)] == [
        (*row, hour(1)) for row in batch[1:]
    ]


def test_short_replies_in_a_batch_with_no_hunks_are_all_kept():
    batch = [notes("ana", "Done", at=1, comment_id=1, position=n) for n in range(3)]
    assert timeline(batch + batch) == batch


def test_a_later_comment_of_a_batch_may_come_again_under_its_own_id():
    mailed = [notes("bo", "Typo", at=1, comment_id=1), notes("bo", "Why?", at=1, comment_id=1, position=1)]
    assert timeline([*mailed, notes("bo", "Why?", at=0.99, comment_id=2)]) == mailed
    assert len(timeline([*mailed, notes("bo", "Why?", at=30, comment_id=3)])) == 3


def test_a_pages_comment_is_its_mailed_copy_but_not_its_neighbour():
    page = [
        says(None, text, page_position=PagePosition("p", place))
        for place, text in enumerate(["Done", "Done", LONG])
    ]
    assert sorted(texts(*page, says("bo", LONG, at=1, comment_id=1))) == [LONG, "Done", "Done"]


@pytest.mark.parametrize(
    ("seen", "told"),
    [
        ([OPENED, OPENED], [OPENED]),
        ([OPENED, CLOSED, CLOSED, OPENED, OPENED], [OPENED, CLOSED, REOPENED]),
        ([CLOSED, OPENED], [CLOSED, REOPENED]),
        ([OPENED, CLOSED, REOPENED, OPENED], [OPENED, CLOSED, REOPENED]),
        ([OPENED, CLOSED, MERGED], [OPENED, MERGED]),
        ([MERGED, CLOSED, OPENED, MERGED], [MERGED]),
    ],
)
def test_openings_and_closes(seen, told):
    assert verbs(story(*map(event, seen))) == told
    assert (
        verbs([event(verb, page_position=PagePosition("p", place)) for place, verb in enumerate(seen)])
        == told
    )


def test_a_later_close_by_somebody_else_shows_that_a_reopen_was_missed():
    first, repeat = event(CLOSED, "ana", at=1), event(CLOSED, "ana", at=9)
    assert timeline([first, repeat])[-1].at == hour(1)
    assert timeline([first, repeat._replace(actor="bo")])[-1].at == hour(9)


def test_a_close_and_a_reopen_in_one_second_leave_it_open():
    assert verbs([opens(at=0), opens(at=1), event(CLOSED, at=1)]) == [OPENED, CLOSED, REOPENED]
    assert verbs([opens(at=1), event(CLOSED, at=1)]) == [OPENED, CLOSED]


def test_a_page_neither_repeats_nor_undoes_the_dated_story():
    dated = story(opens(), event(CLOSED), opens())
    assert timeline([*dated, event(CLOSED, page_position=PagePosition("p", 1))]) == timeline(dated)
    page = [event(CLOSED, page_position=PagePosition("p", 1)), opens(page_position=PagePosition("p", 2))]
    assert verbs([dated[0], *page]) == [OPENED, CLOSED, REOPENED]


def test_undated_comments_sort_by_id_and_then_by_place():
    copies = [
        says("bo", "first", at=1, comment_id=1),
        says("bo", "second", comment_id=2, page_position=PagePosition("p", 9)),
        says("bo", "fourth", at=2, comment_id=3),
        notes("bo", "third", comment_id=900, page_position=PagePosition("p", 10)),
        says("bo", "last", comment_id=4, page_position=PagePosition("p", 11)),
    ]
    order = texts(*copies)
    assert [text for text in order if text != "third"] == ["first", "second", "fourth", "last"]
    assert order.index("second") < order.index("third") < order.index("last")


def test_a_retold_push_is_one_push_and_unchanged_labels_are_no_news():
    pushes = [event(Verb.PUSHED, "ana", at) for at in (1, 1.001, 5)]
    labels = [event(Verb.LABELLED, None, at, detail="bug") for at in (6, 7)]
    assert [merged.at for merged in timeline(pushes + labels)] == [hour(1), hour(5), hour(6)]


def test_identities_are_distinct_and_survive_more_copies():
    first = story(opens(), says("bo", "old"), event(CLOSED), opens(), event(CLOSED), notes("bo", "Why?"))
    repeated = [copy._replace(at=copy.at - (hour(0.001) - hour(0))) for copy in first]
    known = list(map(identity, timeline(first)))
    assert len(set(known)) == len(first)
    assert list(map(identity, timeline([*first, *repeated, edit("new", 20, 101)]))) == known


def test_human_acts_leave_out_bots_commands_labels_and_checks():
    steps = story(
        opens(),
        says("tidy[bot]", "Welcome!"),
        says("bo", "@widget-bot run ci\n\n/rerun"),
        event(Verb.LABELLED, detail="bug"),
        event(Verb.CHECKED, None, detail="passed"),
        says("bo", "@widget-bot run ci\nThe last run hung."),
    )
    assert Discussion(History(REF, steps, []), RULES).human_events == [steps[0], steps[-1]]
