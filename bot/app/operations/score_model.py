"""`prdigest score-model`: scores a language model beside the built-in choice, on made-up reviews."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from bot.app.clients import Clients
from bot.clock import Clock
from bot.config.settings import Config
from bot.digest.cards import Card, card_from
from bot.errors import ConfigError
from bot.model import Event, History, Kind, ModelOptions, Ref, Turn
from bot.render.message import Message, Table, Text, line, message
from bot.review import Discussion, Rules
from bot.review.language_model.prompt import prompt_for
from bot.verbs import Verb

if TYPE_CHECKING:
    from bot.sources.language_model import LanguageModel

_COMMENT = re.compile(r"([!+-]) +(\d+)h (\w+)(?: (\S+))?: (.+)")
_START = datetime(2026, 5, 4, tzinfo=UTC)
_CLEAR_LEAD = 3  # reviews. With so few, less may be chance.


class SampleReview(NamedTuple):
    title: str
    history: History
    turn: Turn
    main: frozenset[Event]  # the comments that state its main point
    outstanding: frozenset[Event]  # those too


class ModelCard(NamedTuple):
    card: Card  # the usual one, if there is a problem
    tokens: int
    problem: str | None


class Score(NamedTuple):
    message: Message
    problems: Sequence[str]


def score(config: Config, clock: Clock, on_progress: Callable[[int, int], None]) -> Score:
    """Score the cards that each would give. Nothing is stored, and the day's limit does not apply."""
    if not (options := config.summaries.options):
        raise ConfigError("No language model is configured.", "Give `url` and `model` under [summaries].")
    reviews, answers = sample_reviews(), []
    with closing(Clients(config, clock)) as clients:
        for review in reviews:
            answers.append(card_by_model(clients.language_model(), options, review.history))
            on_progress(len(answers), len(reviews))
    usual = _count(reviews, [card_from(review.history, Rules()) for review in reviews])
    picked = _count(reviews, [answer.card for answer in answers])
    problems = [f"{r.title}: {a.problem}" for r, a in zip(reviews, answers, strict=True) if a.problem]
    rows = {
        "The main point is quoted": "{main_quoted} of {with_a_point}",
        "It is the first point": "{main_first} of {with_a_point}",
        "Points that are still outstanding": "{outstanding} of {points}",
        "The turn is right": "{turn} of {reviews}",
    }
    table = tuple((name, form.format_map(usual), form.format_map(picked)) for name, form in rows.items())
    tokens = sum(answer.tokens for answer in answers)
    lines = (
        f"{len(reviews) - len(problems)} of its replies could be used. Any other review got the usual card.",
        f"It used {tokens:,} tokens." if tokens else "The server did not say how many tokens it used.",
        *_advice(options.name, usual, picked),
    )
    header = (f"{len(reviews)} made-up reviews", "Built in", options.name)
    return Score(message("Score", Table(header, table), *(Text(line(text)) for text in lines)), problems)


def card_by_model(model: "LanguageModel", options: ModelOptions, history: History) -> ModelCard:
    """Ask about one review, and make its card as the bot would with `read_turn`."""
    from bot.sources.language_model import UnusableReplyError

    rules = Rules(language_model=options._replace(reads_turn=True))
    prompt = prompt_for(Discussion(history, rules), options.input_chars)
    assert prompt, "Every sample has a reviewer's comment."
    try:
        reply, tokens = model.complete(prompt)
    except UnusableReplyError as error:
        return ModelCard(card_from(history, rules), error.tokens, str(error))
    card = card_from(history._replace(model_replies={prompt.key(options.name): json.dumps(reply)}), rules)
    problem = None if card.summary.picked_by else "None of the model's quotes was its writer's words."
    return ModelCard(card, tokens, problem)


def sample_reviews() -> list[SampleReview]:
    """Read `sample_reviews.toml`, which explains its own form."""
    samples = tomllib.loads((files(__package__) / "sample_reviews.toml").read_text(encoding="utf-8"))
    return [_sample(number, **sample) for number, sample in enumerate(samples["review"], 1)]


def _sample(number: int, title: str, description: str, turn: str, comments: str) -> SampleReview:
    opening = Event(Ref("example/widget", number), Kind.PULL, Verb.OPENED, "dee", _START, title, description)
    marks = {
        opening._replace(
            verb=Verb.CODE_COMMENTED if file else Verb.COMMENTED,
            actor=by,
            at=_START + timedelta(hours=int(hour), seconds=place),
            text=text,
            comment_id=place,
            path=file or None,
            thread=file,
        ): mark
        for place, (mark, hour, by, file, text) in enumerate(_COMMENT.findall(comments), 1)
    }
    return SampleReview(
        title,
        History(opening.ref, [opening, *marks], []),
        Turn(turn),
        main=frozenset(event for event, mark in marks.items() if mark == "!"),
        outstanding=frozenset(event for event, mark in marks.items() if mark != "-"),
    )


def _count(reviews: Sequence[SampleReview], cards: Sequence[Card]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for review, card in zip(reviews, cards, strict=True):
        points = [point.event for point in card.summary.points]
        counts.update(
            reviews=1,
            with_a_point=int(bool(review.main)),
            main_quoted=int(any(quote.event in review.main for quote in card.summary.quotes)),
            main_first=sum(point in review.main for point in points[:1]),
            points=len(points),
            outstanding=sum(point in review.outstanding for point in points),
            turn=int(card.status.turn is review.turn),
        )
    return counts


def _advice(name: str, usual: Counter[str], picked: Counter[str]) -> tuple[str, str]:
    def share_outstanding(counts: Counter[str]) -> float:
        return counts["outstanding"] / max(counts["points"], 1)

    finds_more = picked["main_quoted"] >= usual["main_quoted"] + _CLEAR_LEAD
    if finds_more and share_outstanding(picked) >= share_outstanding(usual):
        quotes = f"Quotes: {name} is better than the built-in choice."
    else:
        quotes = f"Quotes: {name} is no better than the built-in choice. Do without it, or try another."
    if picked["turn"] >= usual["turn"] + _CLEAR_LEAD:
        return quotes, "Turns: it is better than the rules, so summaries.read_turn is worth a try."
    return quotes, "Turns: it is no better than the rules. Leave summaries.read_turn off."
