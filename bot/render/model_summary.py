"""Words a language model's summary: plain text, with a link to each comment that a sentence rests on."""

from collections.abc import Sequence

from bot.render.message import Message, Span, SummarySlot, Text, line, with_code
from bot.review.citations import CitedSentence


def slots_in(messages: Sequence[Message]) -> list[SummarySlot]:
    return [block for one in messages for block in one.blocks if isinstance(block, SummarySlot)]


def filled(slot: SummarySlot, sentences: Sequence[CitedSentence], model: str) -> Text:
    cited = (
        line(" ", with_code(sentence.text), *(line(" ", Span("↗", url)) for url in sentence.urls))
        for sentence in sentences
    )
    return Text(line(Span(f"AI summary{slot.of and f' of {slot.of}'} ({model}):", bold=True), *cited))
