"""Reads what labels and merge bots say about the turn."""

from bot.model import Verb
from bot.review.acts import Comment
from bot.review.checks import labels_after
from bot.review.discussion import Discussion

_BOT_COMMENT_HEAD_CHARS = 400


def author_label(discussion: Discussion) -> Comment | None:
    """Return the event that set a waiting-on-author label, if the label is still on."""
    current: list[str] = []
    began = None
    for comment in discussion.everything:
        current = labels_after(comment.event, current)
        is_on = any(discussion.rules.find("author_label", label.lower()) for label in current)
        began = (began or comment) if is_on else None
    return began


def bot_says(table: str, discussion: Discussion) -> Comment | None:
    """Return the latest comment by a bot that starts with an idiom of one table."""
    rules = discussion.rules
    for comment in reversed(discussion.everything):
        event = comment.event
        is_bots_comment = event.verb is Verb.COMMENTED and rules.is_bot(event.actor)
        if is_bots_comment and rules.find(table, event.text[:_BOT_COMMENT_HEAD_CHARS].lower()):
            return comment
    return None
