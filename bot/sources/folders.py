"""Lists the files in a folder that may hold mail."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

# The indexes and settings of Maildir servers, Thunderbird and Apple Mail, and hidden files.
_NOT_MAIL = re.compile(
    r"\..*|dovecot.*|courier.*|maildirfolder|maildirsize|subscriptions|.*\.msf|msgFilterRules\.dat|popstate\.dat"
    r"|table_of_contents|Info\.plist|.*\.emlxpart"
)


def files_in(folder: Path, on_skip: Callable[[str], None]) -> Iterator[Path]:
    """Yield every file below a folder, and tell `on_skip` of any part of it that is not entered."""

    def unreadable(error: OSError) -> None:
        on_skip(f"{error.filename} cannot be read: {error.strerror}.")

    for parent, folders, files in os.walk(folder, onerror=unreadable):
        if "cur" in folders or ("new" in folders and "tmp" in folders):
            # A Maildir: tmp/ holds half-written mail, and subfolders start with a dot.
            folders[:] = sorted(name for name in folders if name != "tmp")
        else:
            folders[:] = sorted(name for name in folders if not name.startswith("."))
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            on_skip(f"{link} is a link to a folder, which is read only if you name it.")
        for path in (Path(parent, name) for name in sorted(files) if not _NOT_MAIL.fullmatch(name)):
            if path.is_file():
                yield path
            else:
                on_skip(f"{path} is not a regular file.")
