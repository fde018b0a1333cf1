import random
import re
from dataclasses import replace

import pytest

from bot.model import Basis, Correction, Reason, Turn
from bot.verbs import Verb
from tests.review.events import event, hour, notes, says
from tests.review.language_model.replies import OPTIONS, card_of, history_of, prompt_of, read, with_reply

ASK = "Please bound the size of the cache."
REVIEW = history_of(says("bo", ASK), says("cy", "Is there a benchmark for this?"))


def quoted(history):
    return [(quote.event.actor, quote.text) for quote in card_of(history).summary.quotes]


@pytest.mark.parametrize(
    ("comment", "picked", "shown"),
    [
        ("Thanks. I don't think we need two. One is fine.", "we need two.", "I don't think we need two."),
        ("Remove it, unless it is used.", "Remove it", "Remove it, unless it is used."),
        ("It is slow. It leaks. Bye.", "slow. It le", "It is slow. It leaks."),
        ("Use `a.b()` for “this”.", 'use a.b() for "this"', "Use `a.b()` for “this”."),
        ("Please do not:\n\n- add a second cache", "add a second", "Please do not: add a second cache"),
        ("Try this:\n```\nx\n```\nIt is quicker.", "Try this: {code} It is quicker.", "Try this:"),
        ("> One?\n\nYes.\n\n> Two?\n\nNo.", "Yes. No.", "Yes."),
        ("这里不需要第二个缓存。", "需要第二个缓存", "这里不需要第二个缓存。"),
        ("Never call\n```\nx\n```\nwhen it is closed.", "when it is closed.", None),
        ("> We need a second cache.\n\nNo.", "We need a second cache.", None),
        ("Why?\n```\nrm -rf the cache\n```", "rm -rf the cache", None),
        ("No.\nShip it now.\nReply to this email directly or view it.", "Ship it now.", None),
        ("This leaks memory.", "This wastes memory.", None),
        ("This leaks memory.", "", None),
        (f"It is {'very ' * 80}slow.", "very very", None),
    ],
)
def test_a_quote_is_whole_sentences_of_its_writers_own(comment, picked, shown):
    history = with_reply(history_of(says("bo", comment)), {"points": [{"id": 1, "quote": picked}]})
    summary = card_of(history).summary
    assert ([quote.text for quote in summary.quotes] if summary.picked_by else [None]) == [shown]


def test_a_sentence_that_the_mail_cut_off_is_not_quoted():
    history = history_of(says("bo", "It is slow. Remove it unl", truncated=True))
    assert card_of(read(history, "Remove it")).summary.picked_by is None
    assert quoted(read(history, "slow")) == [("bo", "It is slow.")]


@pytest.mark.parametrize(
    "points",
    [
        [{"id": 2, "quote": ASK}],
        *([{"id": id_, "quote": ASK}] for id_ in (-2, 9, True, "1")),
        [ASK],
        None,
        {},
    ],
)
def test_with_no_point_that_passes_the_card_is_the_usual_one(points):
    reply = {"points": points, "turn": "reviewers", "because": 1, "headline": "Cache size"}
    assert card_of(with_reply(REVIEW, reply)).status == card_of(REVIEW).status
    assert quoted(with_reply(REVIEW, reply)) == quoted(REVIEW)


def test_points_keep_the_models_order_without_repeats_and_an_empty_list_is_an_answer():
    assert [by for by, _ in quoted(read(REVIEW, "benchmark", "bound", "size"))] == ["cy", "bo"]
    summary = card_of(read(REVIEW)).summary
    assert (summary.picked_by, summary.quotes) == ("tiny", [])


def test_a_point_comes_with_its_reply_and_is_a_point_although_the_rules_call_it_settled():
    history = history_of(notes("bo", ASK, thread="1"), notes("ana", "Done.", thread="1"))
    assert quoted(read(history, ASK)) == [("bo", ASK), ("ana", "Done.")]
    assert [point.text for point in card_of(read(history, ASK)).summary.points] == [ASK]
    (answer,) = card_of(read(history, "Done")).summary.quotes
    assert answer.answers == ("bo", ASK)


def test_a_point_comes_with_the_quotation_that_it_answers():
    history = history_of(
        says("bo", "> Is it quick?\n\nYes.\n\n> Is it safe?\n\nNo, it leaks.\n\n> Why?\n\nNo idea.")
    )
    (quote,) = card_of(read(history, "it leaks")).summary.quotes
    assert quote.answers == (None, "Is it safe?")


def test_a_reply_with_no_room_is_named():
    asks = [notes("bo", f"Why is {n} needed?", thread=str(n)) for n in range(3)]
    replies = [notes("ana", f"It is for case {n}.", thread=str(n)) for n in range(3)]
    quotes = card_of(read(history_of(*asks, *replies), "Why is 0", "Why is 1", "Why is 2")).summary.quotes
    assert [quote.replied_by for quote in quotes] == [None, None, "ana", "ana"]


def test_an_approval_in_words_is_still_quoted():
    summary = card_of(read(history_of(says("bo", "LGTM, thanks.")))).summary
    assert ([quote.text for quote in summary.quotes], summary.points) == (["LGTM, thanks."], [])


def test_a_thread_that_github_marks_resolved_is_not_quoted():
    marks = event(Verb.RESOLVED_SEEN, None, text="101")
    history = history_of(notes("bo", ASK, thread_id=101), says("cy", "Is it quick?"), marks)
    assert quoted(read(history, ASK, "quick")) == [("cy", "Is it quick?")]


def test_a_reading_lapses_with_the_talk_and_belongs_to_one_model():
    stored = read(REVIEW, ASK).model_replies
    later = history_of(
        says("bo", ASK), says("cy", "Is there a benchmark for this?"), event(Verb.PUSHED, "ana")
    )
    assert card_of(REVIEW._replace(model_replies=stored)).summary.picked_by == "tiny"
    assert card_of(later._replace(model_replies=stored)).summary.picked_by is None
    for other in (None, OPTIONS._replace(name="large")):
        assert card_of(REVIEW._replace(model_replies=stored), other).summary.picked_by is None


@pytest.mark.parametrize("headline", ["Size limit for the cache", "C++ 3.11 builds: one or two?", "Größe"])
def test_a_headline_may_name_a_topic(headline):
    assert card_of(read(REVIEW, ASK, headline=f" {headline}.\n")).summary.headline == headline


@pytest.mark.parametrize(
    "headline",
    [
        *("Bo's doubts on size", "Ask @eve", "See evil.example", "https://x", "<!channel> size", "See #12"),
        *("Approved with nits", "Ready for more", "Safe to land", "word " * 13, "x" * 101, "", 7, "a\u202eb"),
    ],
)
def test_any_other_headline_is_dropped_and_the_points_stay(headline):
    summary = card_of(read(REVIEW, ASK, headline=headline)).summary
    assert (summary.headline, summary.picked_by) == (None, "tiny")


def turn_of(history, options=OPTIONS):
    status = card_of(history, options).status
    return status.turn, status.basis, status.waiting_on


def test_it_replaces_an_inferred_turn_only_if_that_is_turned_on():
    history = history_of(says("bo", ASK), says("ana", "I see what you mean."))
    assert turn_of(history) == (Turn.REVIEWERS, Basis.INFERRED, ("bo",))
    by_model = read(history, ASK, turn="author", because=1)
    assert turn_of(by_model) == (Turn.AUTHOR, Basis.MODEL, ("ana",))
    assert card_of(by_model).status.reason_url.endswith("#issuecomment-101")
    assert turn_of(by_model, OPTIONS._replace(reads_turn=False)) == turn_of(history)
    assert turn_of(read(history, turn="reviewers")) == (Turn.REVIEWERS, Basis.MODEL, ("bo",))
    assert card_of(read(history, turn="reviewers")).status.reason is Reason.AUTHOR_REPLIED


@pytest.mark.parametrize("fields", [{"turn": "committer"}, {"turn": "nobody"}, {"because": 9}, {"turn": []}])
def test_it_gives_no_other_turn(fields):
    assert turn_of(read(REVIEW, **{"turn": "reviewers"} | fields)) == turn_of(REVIEW)


def test_a_person_overrules_it():
    set_in_slack = Correction("U1", "Cy", hour(99), Turn.COMMITTER)
    history = read(REVIEW, turn="reviewers")._replace(corrections=[set_in_slack])
    assert turn_of(history) == (Turn.COMMITTER, Basis.PERSON, ())


def random_review(chance):
    """Each comment's own words are its number with letters, and no other text has those."""
    steps = []
    for n in range(1, chance.randint(3, 12)):
        own = [f"Own{n}a not own{n}b own{n}c{chance.choice('.?')}", f"Own{n}d own{n}e own{n}f own{n}g."]
        other = [f"> Own{n - 1}d own{n - 1}e other.", "```\nother code\n```", "<!-- other -->", "~~other~~"]
        text = "\n\n".join(chance.sample([*own, *other], chance.randint(2, 6)))
        actor = chance.choice(["ana", "bo", "cy"])
        action = chance.choice([Verb.APPROVED, Verb.CHANGES_REQUESTED, Verb.PUSHED, Verb.DRAFTED])
        comments = [says(actor, text), notes(actor, text, thread=str(n % 2))]
        request = event(Verb.REVIEW_REQUESTED, "ana", detail="cy")
        steps.append(chance.choice([*comments * 4, event(action, actor), request]))
    return history_of(*steps, says("bo", "Hm."))


def random_reply(chance, prompt):
    def point():
        number = chance.randrange(len(prompt.comments))
        text = chance.choice(
            [prompt.text, prompt.comments[number].event.text, prompt.comments[number].event.text]
        )
        start = chance.randrange(len(text) + 1)
        words = text[start : start + chance.randint(1, 40)]
        hostile = [words.replace("not ", ""), f"{words} other", "{code}", None, ["x"]]
        return {
            "id": chance.choice([*[number] * 6, -1, 99, None]),
            "quote": chance.choice([words] * 9 + hostile),
        }

    return {
        "points": [point() for _ in range(chance.randint(0, 6))],
        "because": chance.randint(-1, len(prompt.comments)),
        "turn": chance.choice(["author", "reviewers", "committer", "nobody", "merged", None]),
        "headline": chance.choice(["Cache size", "bo approved it", None]),
        "approved_by": ["eve"],
    }


def test_whatever_the_reply_every_quoted_word_is_its_writers_and_no_fact_changes():
    picked = turned = 0
    for seed in range(600):
        chance = random.Random(seed)
        history = random_review(chance)
        usual, card = card_of(history), card_of(with_reply(history, random_reply(chance, prompt_of(history))))
        points = card.summary.points if card.summary.picked_by else []
        for quote in (
            point for point in points if point.event.verb is not Verb.OPENED and point.text != "Hm."
        ):
            n = history.events.index(quote.event)
            sentence = rf"(?:Own{n}a not own{n}b own{n}c[.?]|Own{n}d own{n}e own{n}f own{n}g\.)"
            assert re.fullmatch(rf"{sentence}(?: {sentence})?", quote.text), seed
            picked += 1
        assert len(card.summary.quotes) <= 4, seed
        assert card.summary.headline in (None, "Cache size"), seed
        if card.status.basis is Basis.MODEL:
            assert usual.status.basis is Basis.INFERRED, seed
            assert card.status.turn in (Turn.AUTHOR, Turn.REVIEWERS), seed
            turn = (
                "turn",
                "basis",
                "reason",
                "reason_url",
                "reason_by",
                "reason_verb",
                "waiting_on",
                "waiting_since",
            )
            assert (
                replace(card.status, **{name: getattr(usual.status, name) for name in turn}) == usual.status
            )
            turned += 1
        else:
            assert card.status == usual.status, seed
        for fact in ("description", "approved_by", "ci", "has_conflict", "closable"):
            assert getattr(card.summary, fact) == getattr(usual.summary, fact), seed
    assert picked > 100
    assert turned > 20
