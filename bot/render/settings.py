"""Describes a subscription, for the reply to `settings`."""

from bot.render.message import Block, Label, Line, line, section
from bot.render.phrases import DisplayContext
from bot.subscription import ItemFilter, Subscription
from bot.times.schedule_words import in_words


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
        "Mentions": "of those whose review is overdue" if subscription.mentions else "",
        "Holidays": ", ".join(str(day) for day in subscription.holidays if day >= display.now.date()),
    }
    lines: list[Line] = [line(f"{name}: {value}") for name, value in rows.items() if value]
    return section(Label(label), lines)


def _filters(item_filter: ItemFilter, joint: str) -> str:
    return joint.join(f"{field} {' or '.join(entries)}" for field, entries in item_filter if entries)
