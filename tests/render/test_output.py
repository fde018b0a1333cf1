import json
import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.model import Reason
from bot.render import cards
from bot.render.digest import thread
from bot.render.message import Label, line, message, section
from bot.render.output.markdown import to_markdown
from bot.render.output.slack import to_slack
from bot.render.output.text import to_text
from bot.render.phrases import DisplayContext
from tests.clocks import NOW
from tests.doubles.slack import limits, links_of, text_of
from tests.doubles.slack.reading import pings_of
from tests.statuses import card, composed, digest_input, discussed, ended, new, waiting

VIEW = DisplayContext(NOW, "/pr", "apache/widget")
MARKUP = [
    *("<!channel>", "@here", "<@U123>", "<https://evil.example|click>", "[x](https://evil.example)"),
    *("```", "1.", "<b>", "&amp;", "\x1b[2J", "\x1b]8;;https://evil.example\x07"),
    *"`*_~|#>-&![]\\ \n\r\x9b\u202e",
]
HOSTILE = st.lists(st.sampled_from(MARKUP) | st.text(max_size=5), max_size=8).map("".join)


def digest_saying(words, each=1):
    said = {
        "title": words,
        "labels": (words,),
    }
    reasons = [
        Reason.QUESTION,
        Reason.AUTHOR_REPLIED,
        Reason.APPROVED,
        Reason.NO_REVIEW,
        Reason.FEEDBACK,
    ] * each
    # Comments are Markdown, so the words reach a card as typed only inside code.
    comments = [(f"{words}.py", f"Why does it call `` {words} `` twice?")] * 3
    changes = [
        discussed(
            waiting(number, reason, 3.5, **said),
            *comments,
            description=f"Adds to every reader and sink a check for `` {words} ``.",
        )
        for number, reason in enumerate(reasons, 1)
    ]
    changes += [new(ended(1000 + number, title=words)) for number in range(each)]
    return thread(composed(digest_input(*changes)), VIEW)


def assert_slack_accepts(parts):
    for part in parts:
        assert list(limits.block_problems(part["blocks"])) == []
        assert limits.size_of(part["blocks"]) <= 10_000
        assert pings_of(part) == pings_of({"text": part["plain"]}) == []
        assert all(url.startswith("https://github.com/") for url in links_of(part))


@given(HOSTILE)
def test_words_stay_text_in_slack(words):
    assert_slack_accepts(to_slack(digest_saying(words)))


@given(HOSTILE)
def test_words_stay_text_in_a_terminal(words):
    def invisible(text, *, styled):
        shown = to_text(digest_saying(text), styled=styled)
        return [c for c in shown if unicodedata.category(c) in ("Cc", "Cf", "Zl") and c not in "\u200c\u200d"]

    for styled in (False, True):
        assert invisible(f"{words}x", styled=styled) == invisible("x", styled=styled)


@given(HOSTILE)
@example("`](https://evil.example) <b>`")
def test_words_stay_text_in_markdown(words):
    def tokens(text):
        blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(to_markdown(digest_saying(text)))
        return [inner for token in blocks for inner in (token, *(token.children or ()))]

    def structure(text):
        return [
            (t.type, t.attrs) for t in tokens(text) if t.type not in ("text", "text_special", "code_inline")
        ]

    assert structure(f"{words}x") == structure("x")
    # GitHub notifies nobody who is named inside code.
    assert not any("@here" in token.content for token in tokens(words) if token.type == "text")


def test_a_title_is_shown_as_it_was_typed_with_its_code_as_code():
    shown = [cards.card_message(card(waiting(7, title="Use `*args` & <T> for _all_")), VIEW)]
    (part,) = to_slack(shown)
    elements = part["blocks"][0]["elements"][0]["elements"]
    assert text_of(part).startswith("#7 Use *args & <T> for _all_ · by cy")
    assert [element["text"] for element in elements if element.get("style", {}).get("code")] == ["*args"]
    assert to_text(shown).startswith("#7 Use `*args` & <T> for _all_ · by cy")


@pytest.mark.parametrize("words", ["x" * 100_000, "🧑‍🔬" * 30_000, "e" + "\u0301" * 100_000, "漢" * 100_000])
def test_a_huge_day_of_huge_titles_stays_within_slacks_limits(words):
    parts = to_slack(digest_saying(words, each=200))
    assert_slack_accepts(parts)
    assert len(parts) <= 25


def test_a_long_list_is_split_between_rows_and_loses_none():
    rows = [f"row {number} {'x' * 200}" for number in range(100)]
    parts = to_slack([message("Rows", *section(Label("Rows"), map(line, rows)))])
    assert_slack_accepts(parts)
    assert "\n".join(map(text_of, parts)).splitlines() == ["Rows", *(f"• {row}" for row in rows)]
    assert len(parts) > 1
    assert len(json.dumps(parts[0]["text"])) < 20
