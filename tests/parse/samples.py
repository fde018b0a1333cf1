"""The made-up records in tests/fixtures/forms, and their readings in the shape of the expected files."""

from pathlib import Path

from bot.model import Record
from bot.parse.reader import read_unguarded
from bot.sources.files import read_path

FOLDER = Path(__file__).parents[1] / "fixtures" / "forms"
SAMPLES = sorted(path for path in FOLDER.iterdir() if path.suffix != ".json")


def sample(name):
    return (FOLDER / f"{name}.eml").read_bytes()


def parsed_from(data, *record_format, **fields):
    return read_unguarded(Record(data, *record_format, **fields))


def described(path):
    return [describe(read_unguarded(record)) for record in read_path(path)]


def describe(parsed):
    """Fields that are empty, or that every fact shares with its reading, are left out."""
    facts = [_plain(fact._asdict()) for fact in parsed.events + parsed.commits + parsed.tags]
    assert all(fact.at == parsed.at for fact in parsed.events + parsed.commits)
    about = {"outcome": parsed.outcome, "form": parsed.form, "repo": parsed.repo}
    return _plain(about) | _plain({"sent": parsed.at and parsed.at.isoformat(), "facts": facts})


def _plain(fields):
    fields = {name: value for name, value in fields.items() if value and name != "at"}
    if "ref" in fields:
        fields["ref"] = str(fields["ref"])
    if "page_position" in fields:
        fields["page_position"] = fields["page_position"].order
    return fields
