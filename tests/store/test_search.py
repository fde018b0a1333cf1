"""The index on both databases agrees with a plain scan of the text."""

import random
import re
from contextlib import closing
from datetime import timedelta

import pytest

from bot.model import Ref
from bot.review.search_text import SearchText
from bot.review.search_words import other_forms, query_terms
from bot.store import search
from bot.store.database import Database
from tests.clocks import NOW

PIECES = """
    the not null having a r is set leak leaks serialization serialize config configuration utf8 sha256 x86_64
    2.15.3 2.15.30 3.15.2 1.2.15.3 2.15 15 read_csv read csv csv_read io/pool.cc pool.h arrow::table
    --no-color
    widget-7 widget-70 内存泄漏 修复内存泄漏问题 泄漏内存 メモリリーク 메모리 누수를 привет 0xdeadbeef
    src/main/java/org/example/widget/storage/index/reader.java
    src/main/java/org/example/widget/storage/writer.java
""".split()  # noqa: SIM905
UNSPACED = "[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]"


def scan(word, text):
    """Whether a text has a word's beginning, or one of its other forms."""
    if re.match(UNSPACED, word):
        return word in text
    word = re.escape(word.strip("._-/:"))
    start = r"(?<![^\W_])" + (r"(?<![0-9]\.)" if word[0].isdigit() else "")
    is_whole_word, has_whole_number = len(word) == 1, word[-1].isdigit() and not word.isalnum()
    end = r"(?![^\W_]|[._/:-]+\w)" if is_whole_word else r"(?![0-9])" if has_whole_number else ""
    forms = [rf"{form}(?![^\W_]|[._/:-]+\w)" for form in other_forms(word)]
    return re.search(rf"{start}(?:{'|'.join([word + end, *forms])})", text) is not None


def test_it_finds_what_a_plain_scan_does(database):
    dice, repos = random.Random(27), [f"acme/repo{n}" for n in range(40)]
    texts = [
        SearchText(
            Ref(dice.choice(repos), n), NOW - timedelta(hours=n), "", "", " ".join(dice.choices(PIECES, k=6))
        )
        for n in range(1, 201)
    ]
    hits = 0
    with closing(Database(database)) as db, db.write() as tx:
        search.save(tx, texts)
        for _ in range(400):
            pieces = [piece.lstrip("-") for piece in dice.choices(PIECES, k=dice.choice((1, 1, 2)))]
            words = [
                piece[: dice.choice((dice.randint(1, len(piece)), None))].rstrip("._-/:") for piece in pieces
            ]
            among = dice.sample(repos, dice.choice((1, 10, 35)))
            expected = [
                t.ref for t in texts if t.ref.repo in among and all(scan(word, t.body) for word in words)
            ]
            assert search.matching(tx, among, query_terms(" ".join(words)), 1000) == expected, words
            hits += bool(expected)
    assert hits > 200


@pytest.mark.parametrize(
    ("typed", "text", "is_found"),
    [
        ("v2.15.3", "Bump to 2.15.3.", True),
        ("2.15", "since V2.15.3-rc1", True),
        ("2.15.3", "steps 2, 15, 3", False),
        ("QuickPool", "使用QuickPool时", True),
        ("pool", "new QuickPool()", True),
        ("server", "HTTPServer", True),
        ("READ_CSV", "`read_csv()`", True),
        ("read_csv", "read a CSV", False),
        ("cafe", "Café", True),
        ("ｃｓｖ", "CSV", True),
        ("c++", "in C++17", True),
        ("c++", "in C", False),
        ("closing", "it closes", True),
        ("serialize", "serialization", True),
        ("notes", "not this", False),
        ("it's", "It’s", True),
        ("needle", " ".join(f"word{n}x" for n in range(40_000)) + " needle", True),
        ("hay", "hay " + " ".join(f"straw{n}x.{n}y" for n in range(90_000)), True),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_word_is_found_as_typed(database, typed, text, is_found):
    ref = Ref("acme/a.b-c_d", 1)
    with closing(Database(database)) as db, db.write() as tx:
        search.save(tx, [SearchText(ref, NOW, "", "", text)])
        assert search.matching(tx, [ref.repo], query_terms(typed), 10) == [ref] * is_found
