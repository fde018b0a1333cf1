"""Shortens text."""

import regex


def shortened(text: str, limit: int) -> str:
    """Cut text to a limit: at a word if one is near, and not inside inline code, an emoji or a letter."""
    if len(text) <= limit:
        return text
    end = text.rfind(" ", limit * 2 // 3, limit)
    if end < 0:
        end = max((cluster.start() for cluster in regex.finditer(r"\X", text[:limit])), default=0)
    if text.count("`", 0, end) % 2 and text.rfind("`", 0, end) > limit // 3:
        end = text.rfind("`", 0, end)
    return text[:end].rstrip(" ,;:.-(") + "…"
