"""Tries the language model on a made-up review."""

from collections.abc import Iterator

from bot.app.context import Context
from bot.app.operations.doctor.finding import Finding, Severity
from bot.errors import PrdigestError
from bot.model import Ref
from bot.render.phrases import counted
from bot.review.citations import check_reply
from bot.review.prompt import Prompt, PromptComment

_SUBJECT = "language model"
_PROMPT = Prompt(
    Ref("example/widget", 1),
    "Pull request: Cache parsed templates",
    [
        PromptComment("bo", "in an open thread on cache.py", "This cache grows without a limit.", ""),
        PromptComment("ana", "in an open thread on cache.py", "I will evict the oldest templates.", ""),
    ],
)


def check_language_model(ctx: Context) -> Iterator[Finding]:
    """Only warn, since the cards do without it."""
    if not ctx.config.summaries.url:
        return
    try:
        checked = check_reply(ctx.clients.language_model().complete(_PROMPT).text, _PROMPT)
    except PrdigestError as error:
        yield Finding(Severity.WARN, _SUBJECT, str(error))
        return
    if checked is None:
        yield Finding(Severity.WARN, _SUBJECT, "Its reply was not the JSON asked for. Try another model.")
    elif not checked.sentences:
        yield Finding(
            Severity.WARN, _SUBJECT, "No sentence of its reply passed the check. Try a larger model."
        )
    else:
        written = counted(len(checked.sentences) + len(checked.dropped), "sentence")
        yield Finding(Severity.OK, _SUBJECT, f"{len(checked.sentences)} of {written} passed the check")
