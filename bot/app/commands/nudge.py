"""Declares `nudge`, which reminds whoever a pull request waits on."""

from datetime import timedelta

from sqlalchemy import Connection

from bot.app.commands.base import CommandRequest, command
from bot.app.commands.handing_over import (
    Reviewer,
    live_item,
    not_in_slack,
    notice,
    reviewer_named,
    suggestions,
    why_not_told,
    words_after_the_pr,
)
from bot.app.people import People, load_people
from bot.app.post.direct_messages import Told, take_back, tell
from bot.commands.questions.interpret import has_unlikely_arguments
from bot.commands.usage import Usage
from bot.errors import InputError
from bot.model import Status, Turn
from bot.render.actions import undo
from bot.render.message import Block, Message, Text, line, message, reply
from bot.render.phrases import duration, names
from bot.render.verdicts import turn_phrase
from bot.store import notices
from bot.store.notices import NoticeKind

_NUDGE_QUESTIONS = """
    remind PERSON about PR; ping PERSON about PR; ping PERSON on PR; chase PR; chase PERSON for PR;
    remind the reviewer of PR; ping the reviewers of PR; ping the author of PR; remind the author about PR;
    send PERSON a reminder about PR; send a reminder for PR; bump PR; give PR a nudge; prod PERSON about PR;
    tell PERSON that PR is waiting for them; hurry PERSON up on PR; remind whoever PR is waiting on;
    can you chase up PR; bug PERSON about PR
"""
_ONCE_IN = timedelta(days=1)


@command(
    Usage(
        "nudge",
        "1234 [login|undo]",
        "remind whoever it waits on, once a day at most",
        under="assign",
        changes_something=True,
        questions=_NUDGE_QUESTIONS,
        from_question="{prs} {person}",
        is_a_sentence=lambda rest: has_unlikely_arguments(rest, most_words=1) or "i" in rest.words,
    )
)
def nudge(asked: CommandRequest) -> list[Message]:
    status, word, by = live_item(asked), " ".join(words_after_the_pr(asked)), asked.name()
    if word.lower() == "undo":
        return _undo(asked, status, by)
    item, only = asked.audience.display.item(status), reviewer_named(asked, status, word) if word else None
    with asked.ctx.db.write() as tx:
        people = load_people(asked.ctx, tx)
        waited_on = [one for one in _waited_on(asked, status, people) if not only or _is_same(one, only)]
        if only and not waited_on:
            raise InputError(f"That does not wait on {only.name}.", "Use “assign” to hand it to them.")
        others = [one for one in waited_on if one.user != asked.request.user]
        if not others:
            nobody = reply(item, f" is {turn_phrase(status)}, so I have nobody else to remind.")
            is_free = status.turn is Turn.REVIEWERS and not waited_on
            return [nobody.plus(*(suggestions(asked, tx, status).blocks if is_free else ()))]
        outcomes = {one: _remind(asked, tx, status, one, by) for one in others if one.user}
    reminded = [one.name for one, problem in outcomes.items() if problem is None]
    outside = [one.name for one in others if one.user is None]
    rest = [*filter(None, outcomes.values()), *(not_in_slack(people, outside, status) if outside else ())]
    if not reminded:
        return [
            message(f"No reminder sent for {asked.audience.display.number(status.ref)}", Text(item), *rest)
        ]
    done = reply(f"{by} reminded {names(reminded)} of ", item, ".")
    return asked.announce(status.ref, done.plus(*rest, undo(f"nudge {status.ref} undo")))


def _waited_on(asked: CommandRequest, status: Status, people: People) -> list[Reviewer]:
    logins = [login for login in status.waiting_on if not asked.ctx.rules.is_bot(login)]
    found = [Reviewer(login, login, people.member_of(login)) for login in logins]
    found += [Reviewer(name, None, user) for user, name in status.waiting_on_members.items()]
    return list({one.user or one.name: one for one in found}.values())


def _is_same(one: Reviewer, other: Reviewer) -> bool:
    return one.user == other.user if one.user else one.name.lower() == other.name.lower()


def _remind(asked: CommandRequest, tx: Connection, status: Status, person: Reviewer, by: str) -> Block | None:
    """DM a member, or else return why not."""
    reminder = notice(asked, person.user or "", status.ref, NoticeKind.NUDGE, f"{by} reminds you of")
    last = notices.get(tx, reminder.user, status.ref, NoticeKind.NUDGE)
    is_away = load_people(asked.ctx, tx).away_until(person.user)
    if last and last.post and abs(reminder.at - last.at) < _ONCE_IN and not is_away:
        ago = duration(reminder.at - last.at)
        return Text(line(f"{person.name} was reminded {ago} ago, and I do that once a day at most."))
    told = tell(asked.ctx, tx, reminder, with_card=True)
    return None if told is Told.NOW else why_not_told(asked, tx, person, told)


def _undo(asked: CommandRequest, status: Status, by: str) -> list[Message]:
    item = asked.audience.display.item(status)
    with asked.ctx.db.write() as tx:
        sent = notices.sent_by(tx, asked.request.user, status.ref, NoticeKind.NUDGE)
        for reminder in sent:
            take_back(asked.ctx, tx, reminder, f"{by} took back a reminder of")
    if not sent:
        return [reply("You have reminded nobody of ", item, ".")]
    return asked.announce(status.ref, reply(f"{by} took back the reminder of ", item, "."))
