import pytest

from bot.text import sanitize, shortened


@pytest.mark.parametrize(
    ("text", "limit", "short"),
    [("one two three four", 15, "one two three…"), ("ab🧑‍🔬cd", 4, "ab…"), ("fits", 4, "fits")],
)
def test_text_is_cut_at_a_word_or_a_whole_character(text, limit, short):
    assert shortened(text, limit) == short


def test_escapes_and_direction_marks_vanish():
    assert sanitize("a\x1b[31mb\u202ec\td\0") == "abc d"
