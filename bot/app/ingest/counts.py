"""Counts what an import or a pull stored, and says what it could not read in full."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields

from bot.model import LIST_DIGEST, Outcome, ParseResult
from bot.render.phrases import counted

_CAUSES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class IngestCounts:
    messages: int = 0
    events: int = 0
    duplicates: int = 0
    ignored: int = 0
    failed: int = 0
    noted: int = 0
    untitled: int = 0
    undated: int = 0
    list_digests: int = 0
    skipped: int = 0  # files
    causes: Counter[str] = field(default_factory=Counter)  # of the failed ones

    @classmethod
    def of(cls, delivered: Sequence[ParseResult], new: Sequence[ParseResult]) -> "IngestCounts":
        outcomes = Counter(parsed.outcome for parsed in new)
        read = [p for p in new if p.outcome is Outcome.READ and p.record.format.is_mail]
        return cls(
            messages=len(delivered),
            events=sum(len(parsed.events) + len(parsed.commits) for parsed in new),
            duplicates=len(delivered) - len(new),
            ignored=outcomes[Outcome.IGNORED],
            failed=outcomes[Outcome.FAILED],
            noted=outcomes[Outcome.NOT_ABOUT_A_PR],
            untitled=sum(bool(parsed.events) and not parsed.events[0].title for parsed in read),
            undated=sum(parsed.at is None for parsed in read),
            list_digests=sum(parsed.form == LIST_DIGEST for parsed in delivered),
            causes=Counter(parsed.form for parsed in new if parsed.outcome is Outcome.FAILED),
        )

    def __add__(self, other: "IngestCounts") -> "IngestCounts":
        return IngestCounts(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def numbers(self) -> dict[str, int]:
        return {f.name: getattr(self, f.name) for f in fields(self) if f.name != "causes"}

    def remarks(self) -> Iterator[str]:
        """Yield a sentence for each kind of mail that was read only in part, or not at all."""
        if self.untitled:
            yield f"{counted(self.untitled, 'mail')} had no title. A PR takes it from any mail that has."
        if self.undated:
            yield f"{counted(self.undated, 'mail')} had no date, and will be in no dated digest."
        if self.list_digests:
            yield (
                f"{counted(self.list_digests, 'list digest')}, of many mails in one, could not be read. "
                "Turn off the list's digest mode, or import the mbox from its archive."
            )
        for cause, count in self.causes.most_common(_CAUSES_SHOWN):
            yield f"{counted(count, 'mail')} failed: {cause}."
        if self.failed:
            yield "Failed mail is kept. List it with `prdigest failed`."
