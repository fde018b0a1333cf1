"""Shortens text."""

import regex


def shortened(text: str, limit: int) -> str:
    """Cut text to a limit: at a word if one is near, and never inside an emoji or an accented letter."""
    if len(text) <= limit:
        return text
    end = text.rfind(" ", limit * 2 // 3, limit)
    if end < 0:
        end = max((cluster.start() for cluster in regex.finditer(r"\X", text[:limit])), default=0)
    return text[:end].rstrip(" ,;:.-(") + "…"
