"""Declares the commands that show one pull request: `status`, `threads` and `reviewers`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from sqlalchemy import Connection

from bot.app.commands.base import CommandRequest, Result, command
from bot.app.commands.lists import listed
from bot.app.query import freshness
from bot.app.query.items import (
    FoundItem,
    NotSeenError,
    card_of,
    find_item,
    one_pr,
    resolve_ticket,
    with_model_reading,
    with_ticket,
)
from bot.app.query.loading import away_note, load_cards, suggested_reviewers
from bot.commands.references import NumberRef, Reference, TicketRef, parse_references, split_since
from bot.commands.usage import HelpSection, Usage
from bot.digest.cards import Card
from bot.digest.hidden import active_snooze
from bot.errors import InputError
from bot.render import cards, lists
from bot.render.actions import assign_buttons, card_buttons
from bot.render.comments import listed_threads, open_threads_message
from bot.render.digest import warning_blocks
from bot.render.message import Block, Message, Note, Text, message
from bot.render.output.json import reviewers_data, status_data, thread_data
from bot.render.reviewers import could_review, reviewers_message
from bot.store import status_cache
from bot.times.periods import past_period

_MAX_AT_ONCE = 5  # in Slack
_SINCE_NEEDS_A_NUMBER = "“since” works with a pull request's number, and was not used for the JIRA key."
_STATUS_QUESTIONS = """
    where does PR stand; how is PR going; what is the state of PR; what is happening with PR;
    any news on PR; what is PR about; what does PR do; give me a summary of PR; explain PR to me;
    recap PR; is PR merged yet; was PR closed; has PR landed; when was PR merged; who merged PR;
    did PR make it in; is PR approved; who approved PR; did PERSON approve PR;
    how many approvals does PR have; is PR ready to merge; can PR be merged; can I merge PR;
    is PR good to go; are the checks passing on PR; why is PR red; does PR have conflicts;
    what is holding up PR; why has PR not been merged; who is PR waiting on; whose turn is PR;
    is PR waiting on me; is PR with the author or the reviewer; what does PR need;
    what are the next steps for PR; who opened PR; who wrote PR; how old is PR; what is new on PR TIME;
    what happened to PR TIME; catch me up on PR; what did I miss on PR; has anybody looked at PR;
    has PR been reviewed; did the author reply on PR; who is reviewing PR; who has claimed PR;
    did somebody take PR; is anybody following PR; did PERSON follow up on PR; remind me what PR is;
    remind me why PR was closed; is PR snoozed; is PR still open; is PR dead; is PR a draft;
    tell me about PR; show me PR; take a look at PR for me; what is your take on PR; who is watching PR;
    how long will PR take; what is the decision on PR; check PR; any progress on PR;
    does PR need a rebase; has the author pushed to PR; how big is PR; is PR blocked;
    why is PR taking so long; where are we with PR; is CI still failing on PR; did PR get a review TIME;
    who has the ball on PR; was PR reverted; is PR done; what is the deal with PR; how far along is PR;
    latest on PR; who is supposed to act on PR; is it true that PR passes; has PERSON replied on PR;
    did PERSON claim PR; should I follow up on PR; am I following PR;
    what is missing for PR to be merged; who objected to PR; who asked for changes on PR;
    which check failed on PR; is anything stopping PR; is it safe to press merge on PR
"""
_THREADS_QUESTIONS = """
    open threads on PR; show the review comments of PR; list the unresolved comments on PR;
    which comments on PR have not been addressed; what feedback is left on PR;
    are all threads resolved on PR; what do I still have to fix in PR;
    which conversations are still open on PR; outstanding feedback for PR;
    any unanswered review comments on PR; what did the reviewers ask for on PR; remaining points in PR;
    how many open discussions does PR have; which files have comments in PR;
    what is left to address on PR; pending comments PR; what are people arguing about in PR;
    what nits are left on PR; what is PERSON objecting to in PR;
    any comments on PR that I need to answer; what is still open on PR; unresolved stuff in PR;
    which remarks of PERSON on PR are open; threads PR; what still needs resolving in PR;
    loose ends on PR; what has not been answered in PR; what changes were requested on PR
"""
_REVIEWERS_QUESTIONS = """
    who could review PR; suggest a reviewer for PR; recommend somebody to look at PR;
    whom should I ask about PR; who is the right person for PR; who should I ping for a review of PR;
    find me a reviewer for PR; PR needs a reviewer, any ideas; who is an expert on the code in PR;
    who is familiar with the files of PR; who do I assign PR to; best people to review PR;
    who has time to review PR; who can take PR; who owns the area that PR touches;
    good candidates for reviewing PR; who should look at PR; who else might give a second review on PR;
    who would understand PR; I need somebody to review PR; who should review PR;
    who knows the code in PR; is PERSON the right one to review PR; who do I hand PR to;
    a second pair of eyes for PR, ideas; reviewer for PR; who would be a good fit for PR;
    who to tag on PR; who has context on PR; who usually reviews changes like PR; pick somebody for PR;
    who is best placed to check PR; any suggestions who to ask for PR; who can take a look at PR;
    would PERSON be a good reviewer for PR; which committer should review PR
"""


@command(
    Usage(
        "status",
        "1234 [since monday]",
        "where a PR stands; also a URL, a JIRA key, or several",
        ("state",),
        help_section=HelpSection.ONE_PR,
        questions=_STATUS_QUESTIONS,
        from_question="{prs} {since}",
        is_a_sentence=lambda rest: bool(rest.words) and not rest.names_a_pr,
    )
)
def status(asked: CommandRequest) -> Result:
    asked = asked.with_own_snoozes_if_asked()
    text, period = split_since(asked.command.rest)
    since = past_period(period, asked.audience.display.now).start if period else None
    return _of_each(asked, text, partial(_status, since=since))


@command(
    Usage(
        "threads",
        "1234",
        "its open review threads, by file",
        ("thread",),
        under="status",
        questions=_THREADS_QUESTIONS,
        from_question="{prs}",
    )
)
def threads(asked: CommandRequest) -> Result:
    if asked.shell and not asked.command.rest:
        return _all_threads(asked)
    return _of_each(asked, asked.command.rest, _threads)


@command(
    Usage(
        "reviewers",
        "1234",
        "three people who could review it, and why",
        under="status",
        questions=_REVIEWERS_QUESTIONS,
        from_question="{prs}",
    )
)
def reviewers(asked: CommandRequest) -> Result:
    return _of_each(asked, asked.command.rest, _reviewers)


def _of_each(
    asked: CommandRequest, text: str, answer: Callable[[CommandRequest, Reference], Result]
) -> Result:
    """Answer for each pull request that a text names. One that is not found stops no other."""
    wanted, unused = parse_references(text, asked.audience.visible)
    if not wanted:
        cause = f"“{text}” names no pull request." if text and asked.shell else "Which pull request?"
        raise InputError(cause, f"Give its number, URL or JIRA key, as in “{asked.command.name} 1234”.")
    results, errors, remarks = [], [], []
    if len(wanted) > _MAX_AT_ONCE and not asked.shell:
        del wanted[_MAX_AT_ONCE:]
        remarks.append(f"I answer {_MAX_AT_ONCE} at a time. Ask again for the rest.")
    if unused:
        fix = "Say “12 in widget-site” for a repository, or “status 12 since monday” for news."
        remarks.append(f"I did not use “{unused}”. {fix}")
    for reference in wanted:
        try:
            results.append(answer(asked, reference))
        except NotSeenError as error:
            errors.append(error)
    warnings = [warning for result in results for warning in result.warnings]
    if not results:
        with asked.ctx.db.read() as tx:
            warnings += freshness.warnings(asked.ctx, tx, asked.audience, asked.audience.repos)
    return Result(
        lambda: [one for result in results for one in result.messages()],
        lambda: (row for result in results for row in result.data()),
        warnings,
        [*(remark for result in results for remark in result.remarks), *remarks],
        errors,
    )


def _status(asked: CommandRequest, wanted: Reference, since: datetime | None) -> Result:
    wanted, unsearched = resolve_ticket(asked.ctx, asked.audience, wanted, offline=asked.options.offline)
    if isinstance(wanted, TicketRef):
        return _with_that_ticket(asked, wanted.key, unsearched, since)
    asked, found = _found(asked, wanted)
    if asked.shell and not asked.options.offline:
        found = with_model_reading(asked.ctx, found)
    ctx, display, card = asked.ctx, asked.audience.display, card_of(found, since)

    def messages() -> list[Message]:
        with ctx.db.read() as tx:
            snooze = active_snooze(found.status, asked.audience.snoozes(tx), display.now)
            suggested = suggested_reviewers(ctx, tx, found.status) if found.status.is_unclaimed else []
            away = away_note(ctx, tx, found.status.waiting_on, display)
        is_personal = asked.audience.conversation_id != asked.conversation_id
        activity = card.news.events if card.news else found.discussion.human_events
        return [
            cards.answer(card, activity, display, since, snooze).plus(
                Note(away),
                Text(could_review(found.status, suggested)),
                *lists.elsewhere(found.others, replace(display, default_repo=None)),
                *_footer(asked, found),
                assign_buttons(found.status, (one.login for one in suggested)),
                card_buttons(card, display, snoozed=snooze is not None, is_personal=is_personal),
            )
        ]

    return Result(messages, lambda: [status_data(card)], found.warnings)


def _with_that_ticket(
    asked: CommandRequest, key: str, warnings: tuple[str, ...], since: datetime | None
) -> Result:
    def lister(tx: Connection) -> lists.ItemList:
        found = lists.found(f"find {key}", with_ticket(asked.ctx, tx, asked.audience, key), key)
        return replace(found, warnings=warnings)

    return listed(asked, lister)._replace(remarks=[_SINCE_NEEDS_A_NUMBER] if since else [])


def _threads(asked: CommandRequest, wanted: Reference) -> Result:
    asked, found = _found(asked, one_pr(asked.ctx, asked.audience, wanted, offline=asked.options.offline))
    card = card_of(found)
    return Result(
        lambda: [open_threads_message(card, asked.audience.display).plus(*_footer(asked, found))],
        lambda: (thread_data(card.status.ref, thread) for thread in card.summary.threads),
        found.warnings,
    )


def _all_threads(asked: CommandRequest) -> Result:
    ctx, audience = asked.ctx, asked.audience
    with ctx.db.read() as tx:
        warnings = freshness.warnings(ctx, tx, audience, audience.repos)

    def reviewed() -> Iterator[Card]:
        with ctx.db.read() as tx:
            yield from load_cards(
                ctx, tx, [one for one in status_cache.all_statuses(tx) if one.review_comments]
            )

    def messages() -> Sequence[Message]:
        unfinished = (
            card for card in reviewed() if listed_threads(card.summary.threads) and not card.status.ended
        )
        shown = [open_threads_message(card, audience.display) for card in unfinished]
        return [*shown, message("Warnings", *warning_blocks(warnings))] if warnings else shown

    return Result(
        messages,
        lambda: (thread_data(card.status.ref, one) for card in reviewed() for one in card.summary.threads),
        warnings,
    )


def _reviewers(asked: CommandRequest, wanted: Reference) -> Result:
    asked, found = _found(asked, one_pr(asked.ctx, asked.audience, wanted, offline=asked.options.offline))
    with asked.ctx.db.read() as tx:
        suggested = suggested_reviewers(asked.ctx, tx, found.status)
    return Result(
        lambda: [
            reviewers_message(found.status, suggested, asked.audience.display).plus(*_footer(asked, found))
        ],
        lambda: [reviewers_data(found.status, suggested)],
        found.warnings,
    )


def _found(asked: CommandRequest, wanted: NumberRef) -> tuple[CommandRequest, FoundItem]:
    """Find an item with all its warnings. The audience is reloaded if its repository is new."""
    found = find_item(asked.ctx, asked.audience, wanted, offline=asked.options.offline)
    repo = found.status.ref.repo
    with asked.ctx.db.read() as tx:
        audience = asked.audience if repo in asked.audience.visible else asked.audience.reload(tx)
        behind = freshness.warnings(asked.ctx, tx, audience, [repo])
    return replace(asked, audience=audience), replace(found, warnings=(*behind, *found.warnings))


def _footer(asked: CommandRequest, found: FoundItem) -> list[Block]:
    with asked.ctx.db.read() as tx:
        footnote = freshness.footnote(asked.ctx, tx, asked.audience, [found.status.ref.repo])
    return [*warning_blocks(found.warnings), Note(footnote)]
