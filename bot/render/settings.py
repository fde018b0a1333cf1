"""Describes a subscription, for the reply to `settings`, and offers one to a new channel."""

from bot.render.actions import SET_UP
from bot.render.message import Block, Buttons, Label, Line, Message, Note, line, plain, section
from bot.render.phrases import DisplayContext
from bot.subscription import ItemFilter, Subscription
from bot.times.schedule_words import days_in_words, in_words


def welcome(display: DisplayContext) -> Message:
    said = "I can post a short digest here of the pull requests that need somebody, for a project or a team."
    return plain(said).plus(Buttons((SET_UP,)), Note(f"{display.command} help shows what else I can do."))


def subscription_settings(
    subscription: Subscription, label: str, display: DisplayContext
) -> tuple[Block, ...]:
    weekly = subscription.weekly_schedule
    shown = [name for name, on in (("WIP", subscription.wip), ("issues", subscription.issues)) if on]
    bots = {"fold": "folded into one line", "show": "shown", "hide": "hidden"}[subscription.bots]
    rows = {
        "Repositories": "all" if subscription.repos == ("*",) else ", ".join(subscription.repos),
        "Schedule": in_words(subscription.digest_schedule),
        "Next digest": display.moment(subscription.next_digest(display.now)),
        "Weekly review": in_words(weekly) if weekly else "off",
        "Next weekly review": display.moment(weekly.next_after(display.now)) if weekly else "",
        "Only": _filters(subscription.include, " and "),
        "Not": _filters(subscription.exclude, "; "),
        "Also shown": ", ".join(shown),
        "Left out": ", ".join([*subscription.omit, *([] if subscription.cards else ["cards"])]),
        "Bots' PRs": bots,
        "Response target": _target(subscription),
        "Overdue PRs": "listed in every digest" if subscription.overdue == "daily" else "",
        "Mentions": "of those whose review is overdue" if subscription.mentions else "",
        "Holidays": ", ".join(str(day) for day in subscription.holidays if day >= display.now.date()),
    }
    lines: list[Line] = [line(f"{name}: {value}") for name, value in rows.items() if value]
    return section(Label(label), lines)


def _target(subscription: Subscription) -> str:
    days = days_in_words(subscription.working_weekdays)
    if subscription.target:
        return f"{subscription.target}; working days: {days}"
    return f"none; working days: {days}" if subscription.working_days else ""


def _filters(item_filter: ItemFilter, joint: str) -> str:
    return joint.join(f"{field} {' or '.join(entries)}" for field, entries in item_filter if entries)
