import re
from pathlib import Path

import pytest

from bot.app.operations.score_model import sample_reviews
from tests.doubles.language_model import LanguageModelDouble, completion, picking


@pytest.fixture
def model():
    with LanguageModelDouble() as double:
        Path("prdigest.toml").write_text(f'[summaries]\nurl = "{double.url}/v1"\nmodel = "tiny"\n')
        yield double


def from_the_answers(prompt):
    (review,) = (review for review in sample_reviews() if review.title in prompt)
    main = (event.text[:150] for event in review.main)
    return picking(prompt, *main, turn=review.turn)


def test_a_model_that_knows_the_answers_finds_every_main_point(prdigest, model):
    model.reply = from_the_answers
    shown = prdigest("score-model").out
    built_in, of, by_model = map(int, re.search(r"is quoted\W+(\d+) of (\d+)\W+(\d+)", shown).groups())
    assert (by_model, of) == (17, 17)
    assert 6 <= built_in <= 12, "Some samples must be hard for the built-in choice, and some not."
    assert "Quotes: tiny is better than" in shown
    assert "It used 2,000 tokens." in shown


@pytest.mark.parametrize("quirk", [lambda *_: None, lambda *_: completion("Looks fine.")])
def test_one_that_picks_the_last_comment_or_nothing_is_no_better(prdigest, model, quirk):
    model.quirk = quirk
    shown = prdigest("score-model").out
    assert "tiny is no better than the built-in choice" in shown
    assert "Leave summaries.read_turn off" in shown


def test_it_needs_a_model_that_answers(prdigest, model):
    model.fail("5xx")
    assert "answered 503: “Something broke”" in prdigest("score-model", ok=False).err
    Path("prdigest.toml").write_text("")
    assert "No language model is configured" in prdigest("score-model", ok=False).err


def test_every_line_of_the_samples_is_read():
    text = Path(sample_reviews.__code__.co_filename).with_name("sample_reviews.toml").read_text()
    lines = sum(len(block.strip().splitlines()) for block in text.split("'''")[1::2])
    assert sum(len(review.history.events) - 1 for review in sample_reviews()) == lines
