"""Knows which Slack member has which GitHub login, who wants alerts, and who is away."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import Connection

from bot.app.context import Context
from bot.store import members
from bot.store.members import DmSettings, Person


class People:
    """The config's `[people]` overrules what members have said with `iam`."""

    def __init__(
        self,
        listed: Mapping[str, str],
        from_iam: Mapping[str, Person],
        settings: Mapping[str, DmSettings],
        now: datetime,
    ) -> None:
        self.from_iam, self._settings, self._now = from_iam, settings, now
        self._listed = {login.lower(): user for login, user in listed.items()}
        self._logins = {p.user: [p.login] for p in from_iam.values() if p.login.lower() not in self._listed}
        for user in listed.values():
            self._logins[user] = []
        for login, user in listed.items():
            self._logins[user].append(login)
        self._users: defaultdict[str, list[str]] = defaultdict(list)
        for user, logins in self._logins.items():
            for login in logins:
                self._users[login.lower()].append(user)

    @property
    def logins(self) -> list[str]:
        return [login for logins in self._logins.values() for login in logins]

    def login_of(self, user: str | None) -> str | None:
        """Return the login that a member goes by, even if another has said the same."""
        return next(iter(self._logins.get(user or "", ())), None)

    def own_logins(self, user: str) -> list[str]:
        """Return a member's logins that nobody else claims."""
        return [login for login in self._logins.get(user, ()) if self.member_of(login) == user]

    def member_of(self, login: str | None) -> str | None:
        """Return the member who has a login. None if nobody has, or if it would be a guess."""
        users = self._users.get((login or "").lower(), [])
        return users[0] if len(users) == 1 else None

    def is_disputed(self, login: str | None) -> bool:
        return len(self._users.get((login or "").lower(), [])) > 1

    def is_listed(self, user: str | None) -> bool:
        return user in self._listed.values()

    def settings(self, user: str) -> DmSettings:
        return self._settings.get(user, DmSettings())

    def wants_alerts(self, user: str) -> bool:
        chosen = self.settings(user).alerts
        return self.is_listed(user) if chosen is None else chosen

    def with_alerts(self) -> list[str]:
        return [user for user in self._logins if self.wants_alerts(user)]

    def away_until(self, user: str | None) -> datetime | None:
        """Return when a member is back, if they are away now."""
        _, start, end = self.settings(user or "")
        return end if start and end and start <= self._now < end else None

    def away_logins(self) -> list[str]:
        return [login for user in self._settings if self.away_until(user) for login in self.own_logins(user)]

    def on_hold(self) -> set[str]:
        """Return who gets no DM unasked: those who are away, or back but not yet caught up."""
        return {user for user, (_, start, _) in self._settings.items() if start and start <= self._now}


def load_people(ctx: Context, tx: Connection) -> People:
    return People(
        ctx.config.people, members.people_by_user(tx), members.dm_settings_by_user(tx), ctx.clock.now()
    )
