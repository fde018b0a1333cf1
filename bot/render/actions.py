"""Chooses the buttons for an item: only those that make sense for it, and for the reader if that is known."""

from collections.abc import Iterable, Sequence

from bot.commands.settings_form import OPEN_FORM
from bot.digest.cards import Card
from bot.model import CorrectionKind, Reason, Status, Turn
from bot.names import contains_ignoring_case
from bot.render.comments import listed_threads
from bot.render.message import Buttons
from bot.render.phrases import DisplayContext
from bot.text import shortened

Action = tuple[str, str]  # a label, and what pressing it types

PERSONAL = "mine"  # After `status` or `snooze`: the snooze is the reader's own, and not the channel's.
START_ALERTS, STOP_ALERTS = ("Turn on alerts", "alerts on"), ("Stop alerts", "alerts off")
SET_UP, EDIT_SETTINGS = ("Set up a digest…", OPEN_FORM), ("Edit settings…", OPEN_FORM)
_MENU_CHARS = 40
_TURNS = {Turn.AUTHOR: "the author", Turn.REVIEWERS: "reviewers", Turn.COMMITTER: "a committer"}


def card_buttons(
    card: Card, display: DisplayContext, *, snoozed: bool = False, is_personal: bool = False
) -> Buttons:
    """Put the likeliest actions on buttons, and the others in a menu."""
    status, target = card.status, f"{card.status.ref} {PERSONAL * is_personal}".strip()
    if status.ended:
        return Buttons((("Not ended", f"turn {status.ref} undo"),) if status.corrections else ())
    likeliest = [
        *(claim(status, display) if status.is_unclaimed else []),
        *(_not_me(status, display) if display.reader else []),
        *_nudge(status, display),
        *_assign(status),
    ]
    snooze = ("Unsnooze", f"unsnooze {target}") if snoozed else ("Snooze", f"snooze {target}")
    buttons = (*likeliest, *_threads(card), ("Follow", f"follow {status.ref}"), snooze)
    return Buttons(buttons, tuple(action for action in _menu(status, display) if action not in buttons))


def followed_buttons(card: Card, display: DisplayContext) -> Buttons:
    return Buttons(
        (*_threads(card), ("Unfollow", f"unfollow {card.status.ref}")), _menu(card.status, display)
    )


def answer_buttons(status: Status, display: DisplayContext) -> Buttons:
    """Return the answers of somebody who is told that an item waits on them."""
    if _is_own(status, display):
        return Buttons((("It waits on reviewers", f"turn {status.ref} reviewers"),))
    take = [("I'll take it", f"claim {status.ref}")] if claim(status, display) else []
    return Buttons((*take, ("Not me", f"unclaim {status.ref}")))


def assign_buttons(status: Status, logins: Iterable[str]) -> Buttons:
    return Buttons(tuple((f"Assign {login}", f"assign {status.ref} {login}") for login in logins))


def row_menu(
    statuses: Sequence[Status], display: DisplayContext, *buttons: Action, is_personal: bool = False
) -> Buttons:
    """Return a menu that opens the card, and so the actions, of any row that has not ended."""
    rows = (
        (
            shortened("".join(span.text for span in display.item(status)), _MENU_CHARS),
            f"status {status.ref} {PERSONAL * is_personal}".strip(),
        )
        for status in statuses
        if not status.ended
    )
    return Buttons(buttons, tuple(rows), "Act on one…")


def undo(command: str) -> Buttons:
    return Buttons((("Undo", command),))


def claim(status: Status, display: DisplayContext) -> list[Action]:
    claimants = [c.login for c in status.corrections if c.kind is CorrectionKind.CLAIM]
    if status.ended or status.closable or _is_own(status, display) or _is_among(claimants, display):
        return []
    return [("I will review this", f"claim {status.ref}")]


def _menu(status: Status, display: DisplayContext) -> tuple[Action, ...]:
    ref = status.ref
    return (
        *claim(status, display),
        *_assign(status),
        *_nudge(status, display),
        *_not_me(status, display),
        *(
            (f"It waits on {who}", f"turn {ref} {turn}")
            for turn, who in _TURNS.items()
            if turn is not status.turn
        ),
        *([("Reset the turn", f"turn {ref} undo")] if status.reason is Reason.CORRECTED else []),
        ("Already ended", f"turn {ref} ended"),
    )


def _assign(status: Status) -> list[Action]:
    return [] if status.closable else [("Assign…", f"assign {status.ref}")]


def _nudge(status: Status, display: DisplayContext) -> list[Action]:
    is_a_bots_turn = status.turn is Turn.AUTHOR and status.by_bot
    others = [login for login in status.waiting_on if not _is_among([login], display)]
    return (
        [("Nudge", f"nudge {status.ref}")]
        if (others or status.waiting_on_members) and not is_a_bots_turn
        else []
    )


def _not_me(status: Status, display: DisplayContext) -> list[Action]:
    put_on = [correction for correction in status.corrections if not correction.declines]
    reviewers = [*(status.waiting_on if status.turn is not Turn.AUTHOR else ()), *(c.login for c in put_on)]
    if display.reader:
        may_be_on_it = _is_among(
            [*reviewers, *status.called_in, *status.asked_through_teams], display
        ) and not _is_own(status, display)
    else:
        may_be_on_it = any(reviewers) or any(correction.member for correction in put_on)
    return [("Not me", f"unclaim {status.ref}")] if may_be_on_it else []


def _threads(card: Card) -> list[Action]:
    return [("Threads", f"threads {card.status.ref}")] if listed_threads(card.summary.threads) else []


def _is_own(status: Status, display: DisplayContext) -> bool:
    return _is_among([status.author], display)


def _is_among(logins: Iterable[str | None], display: DisplayContext) -> bool:
    return display.reader is not None and contains_ignoring_case(display.reader, logins)
