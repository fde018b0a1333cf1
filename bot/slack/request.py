"""What somebody asked of the bot in Slack, whichever way it came."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum


class RequestKind(Enum):
    COMMAND = "command"
    BUTTON = "button"
    MESSAGE = "message"  # a mention or a DM
    HOME = "home"
    HOME_BUTTON = "home-button"
    LINKS = "links"  # that were pasted, one a line in `text`
    INVITED = "invited"  # the bot itself, to `channel`
    FORM_OPEN = "form-open"
    FORM_PREVIEW = "form-preview"
    FORM_SAVE = "form-save"
    CHANNEL_MOVED = "channel-moved"  # from the id in `channel` to that in `text`


@dataclass(frozen=True, slots=True)
class SlackRequest:
    id: str  # the same for every delivery
    kind: RequestKind
    user: str
    channel: str = ""
    text: str = ""
    user_name: str = ""
    ts: str | None = None  # of the message that asked, or that holds the button
    thread_ts: str | None = None  # if that message is in a thread
    response_url: str | None = None
    is_external: bool = False  # the user is from another workspace, through Slack Connect
    form: Mapping[str, str] = field(default_factory=dict)  # what is entered in the settings form
    view_id: str = ""  # of that form
    view_hash: str | None = None  # changes whenever the form does

    @property
    def conversation_id(self) -> str:
        """Return the channel's id, or the user's in a DM: the bot cannot post in other people's DMs."""
        return self.user if self.channel[:1] in ("", "D") else self.channel
