"""A mail's header block, searched as bytes. Parsing all of it would cost more than the rest of an import."""

from bot.parse.charset import decode

_VALUE_BYTES = 4000


class Headers:
    __slots__ = ("_block", "_lowered")

    def __init__(self, block: bytes) -> None:
        self._block = (b"\n" + block + b"\n").replace(b"\n ", b" ").replace(b"\n\t", b" ")
        self._lowered = self._block.lower()

    def get(self, name: bytes) -> str:
        """The first value of a header named in lower case, unfolded; "" if there is none."""
        found = self._lowered.find(b"\n%b:" % name)
        return "" if found < 0 else self._line(found + len(name) + 2)

    def all(self, name: bytes, *, most: int) -> list[str]:
        """The last values of a repeated header, from the bottom up."""
        values: list[str] = []
        found = len(self._block)
        while len(values) < most and (found := self._lowered.rfind(b"\n%b:" % name, 0, found)) >= 0:
            values.append(self._line(found + len(name) + 2))
        return values

    @property
    def envelope(self) -> str:
        """The mbox `From ` line, if the mail came with one."""
        return self._line(1) if self._block.startswith(b"\nFrom ") else ""

    def _line(self, start: int) -> str:
        value = self._block[start : self._block.find(b"\n", start)]
        return decode(value[:_VALUE_BYTES]).strip()
