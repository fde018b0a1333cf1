"""Builds the replies to `help` and `settings`, and the hints on a command's arguments."""

from bot.commands.parser import COMMANDS
from bot.render.message import (
    Block,
    Bullets,
    Label,
    Line,
    Message,
    Note,
    Span,
    dotted,
    line,
    message,
    section,
)
from bot.render.phrases import DisplayContext
from bot.subscription import ItemFilter, Subscription
from bot.times.schedule_words import in_words

SINCE_NEEDS_A_NUMBER = "“since” works with a pull request's number, and was not used for the JIRA key."
_OVERVIEW = {
    "One PR": "status 1234, threads 1234, reviewers 1234",
    "You": "iam login, catchup, mine, daily",
    "Lists": "queue C++, queue newcomers, stale, find csv",
    "A period": "digest 3d, changes this week, report Q1, weekly",
    "Act on a PR": "follow, snooze, claim, turn",
    "Undo that": "unfollow, unsnooze, unclaim",
    "This channel": "subscribe, settings, unsubscribe",
}


def unused_words(words: str) -> str:
    return (
        f"I did not use “{words}”. Say “12 in widget-site” for a repository, or “12 since monday” for news."
    )


def help_message(display: DisplayContext, topic: str = "") -> Message:
    """Explain the command that `topic` names; or with "all", each; or else name them all on one screen."""
    listed = [usage for usage in COMMANDS if topic.lower() in (usage.name, "all")]
    rows = [line(Span(f"{u.name} {u.arguments}".strip(), code=True), f"  {u.purpose}") for u in listed]
    if rows:
        return message("What I can do", Bullets(tuple(rows)))
    groups = (
        line(f"{group}: ", dotted(*(Span(example, code=True) for example in examples.split(", "))))
        for group, examples in _OVERVIEW.items()
    )
    return message(
        "What I can do",
        Label("Ask in your own words, such as “what's waiting on me?”, or use a command."),
        Bullets(tuple(groups)),
        Note(
            f"“help queue” explains one, and “help all” each. Start with {display.command}, "
            "which only you see; or mention me, or send a DM."
        ),
    )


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
        "Holidays": ", ".join(str(day) for day in subscription.holidays if day >= display.now.date()),
    }
    lines: list[Line] = [line(f"{name}: {value}") for name, value in rows.items() if value]
    return section(Label(label), lines)


def _filters(item_filter: ItemFilter, joint: str) -> str:
    return joint.join(f"{field} {' or '.join(entries)}" for field, entries in item_filter if entries)
