"""What one comment does."""

from bot.review.prose import sentences
from bot.review.rules import Rules


def tells_of_merge(text: str, rules: Rules) -> bool:
    return any(rules.says("merged", sentence) for sentence in sentences(text))


def is_command(text: str, rules: Rules) -> bool:
    return len(text) < 300 and rules.says("command", text.strip())


def approves(text: str, rules: Rules) -> bool:
    return any(rules.says("approval", sentence) for sentence in sentences(text))
