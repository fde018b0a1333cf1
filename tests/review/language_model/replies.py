"""Made-up reviews with a language model's reply stored beside them."""

import json

from bot.digest.cards import card_from
from bot.model import History, ModelOptions
from bot.review import Discussion, Rules
from bot.review.language_model.prompt import prompt_for
from tests.doubles.language_model import picking
from tests.review.events import REF, opens, story

OPTIONS = ModelOptions("tiny", 8000, reads_turn=True)


def history_of(*steps):
    return History(REF, story(opens("Counts frobs."), *steps), [])


def prompt_of(history, budget=OPTIONS.input_chars):
    return prompt_for(Discussion(history, Rules()), budget)


def with_reply(history, reply):
    return history._replace(model_replies={prompt_of(history).key(OPTIONS.name): json.dumps(reply)})


def read(history, *quotes, **fields):
    """Return a history in which the model has picked these words."""
    return with_reply(history, picking(prompt_of(history).text, *quotes, **fields))


def card_of(history, options=OPTIONS):
    return card_from(history, Rules(language_model=options))
