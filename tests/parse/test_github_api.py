import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import limits
from bot.model import Outcome, Record, RecordFormat, Ref
from bot.parse.github_api import graphql, rest
from bot.parse.github_api.reply import Reply
from bot.parse.reader import read_unguarded

REF, AT = Ref("acme/gear", 1), "2026-05-19T09:00:00Z"
KINDS = [*(f"graphql/{kind}" for kind in graphql.READERS), *(f"rest/{kind}" for kind in rest.READERS)]
FIELDS = "author user body title state createdAt created_at id fullDatabaseId nodes commit event labels"
ANYTHING = st.recursive(
    st.none() | st.integers() | st.text(max_size=5) | st.just(AT),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS.split()), inner),
    max_leaves=12,
)


@given(st.sampled_from(KINDS), ANYTHING)
def test_no_reply_breaks_the_reader(kind, data):
    parsed = read_unguarded(Reply(kind, REF, data, seen_at=AT).record())
    assert all(event.ref == REF and event.at for event in parsed.events)


def test_hostile_text_is_made_safe_to_store():
    data = {
        "title": "A\0\n\ud800B",
        "user": {"login": "<!channel>"},
        "body": "\0" + "x" * 100_000,
        "created_at": AT,
    }
    (event,) = read_unguarded(Reply("rest/opening", REF, data).record()).events
    assert (event.actor, event.title, event.text) == (None, "A B", "x" * limits.EVENT_TEXT_CHARS)


@pytest.mark.parametrize(
    ("fact", "outcome"),
    [
        ({"verb": "approved", "id": "7"}, Outcome.READ),
        ({"verb": "reviewed"}, Outcome.NOT_ABOUT_A_PR),
        ({"verb": "?"}, Outcome.FAILED),
    ],
)
def test_the_facts_of_version_1_stay_readable(fact, outcome):
    data = json.dumps({**REF._asdict(), "at": AT, "actor": "bo", **fact}).encode()
    parsed = read_unguarded(Record(data, RecordFormat.GITHUB_FACT, REF.repo))
    assert parsed.outcome is outcome
    assert [(e.verb, e.actor, e.comment_id) for e in parsed.events] == [("approved", "bo", 7)] * (
        outcome is Outcome.READ
    )
