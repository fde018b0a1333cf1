"""A mail's header block, searched as one text. Parsing it all would cost more than the rest of an import."""

import string

from bot.parse.charset import decode

_VALUE_CHARS = 4000
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


class Headers:
    __slots__ = ("_block", "_lowered")

    def __init__(self, block: bytes) -> None:
        text = "\n" + decode(block).replace("\n ", " ").replace("\n\t", " ") + "\n"
        self._block = text
        # Offsets must agree, and `lower` lengthens some letters.
        self._lowered = text.lower() if text.isascii() else text.translate(_ASCII_LOWER)

    def get(self, name: str) -> str:
        """The first value of a header named in lower case, unfolded; "" if there is none."""
        start = self._lowered.find(f"\n{name}:") + 1
        if not start:
            return ""
        return self._block[start + len(name) + 1 : self._block.find("\n", start)][:_VALUE_CHARS].strip()

    def last(self, name: str, count: int) -> list[str]:
        """The last values of a repeated header, in lower case and from the bottom up."""
        values = self._lowered.split(f"\n{name}:")[:0:-1][:count]
        return [value.partition("\n")[0][-_VALUE_CHARS:] for value in values]

    @property
    def envelope(self) -> str:
        """The mbox `From ` line, if the mail came with one."""
        return self._block[1:_VALUE_CHARS].partition("\n")[0] if self._block.startswith("\nFrom ") else ""
