"""Words the suggested reviewers. They are plain logins, and ping nobody."""

from collections.abc import Sequence

from bot.model import Status
from bot.render.actions import assign_buttons, claim
from bot.render.message import Bullets, Buttons, Line, Message, Note, Span, Text, line, message
from bot.render.phrases import DisplayContext, counted, names
from bot.review.reviewers import Suggestion


def reviewers_message(status: Status, suggestions: Sequence[Suggestion], display: DisplayContext) -> Message:
    already = status.reviewers
    assign = assign_buttons(status, () if status.ended else (one.login for one in suggestions))
    return message(
        f"Reviewers for {display.number(status.ref)}",
        Text(line(Span("Reviewers for ", bold=True), display.item(status))),
        Bullets(tuple(line(Span(one.login, bold=True), f": {why(one, status)}") for one in suggestions)),
        None if suggestions else Text(line("I have seen nobody else review in this repository lately.")),
        Note("It has ended, so it needs no review.") if status.ended else None,
        Note(f"Already on it: {names(already, 6)}") if already else None,
        Buttons((*assign.commands, *claim(status, display))),
    )


def could_review(status: Status, suggestions: Sequence[Suggestion]) -> Line:
    people = [f"{one.login} ({_reasons(one, status)[0]})" for one in suggestions]
    return line("Could review: ", ", ".join(people)) if people else ()


def why(suggestion: Suggestion, status: Status) -> str:
    waiting = suggestion.waiting
    load = f"{waiting} {'waits' if waiting == 1 else 'wait'} on them" if waiting else "nothing waits on them"
    *particular, in_all = _reasons(suggestion, status)
    return (
        f"lately reviewed {in_all}" + (f", of which {names(particular)}" if particular else "") + f"; {load}"
    )


def _reasons(suggestion: Suggestion, status: Status) -> list[str]:
    reasons = [
        suggestion.on_path and f"{suggestion.on_path} in {suggestion.path}",
        suggestion.on_topic and f"{suggestion.on_topic} on “{suggestion.topic}”",
        suggestion.of_author and f"{suggestion.of_author} by {status.author}",
    ]
    return [*(reason for reason in reasons if reason), counted(suggestion.reviews, "PR")]
