"""Limits on the size and rate of outside input. docs/operations.md lists them."""

_MB = 1024 * 1024

MAIL_BYTES = 16 * _MB  # GitBox mailed diffs of up to 5 MB in 2018, and encoding adds a third.
REPLY_BYTES = 64 * _MB  # One HTTP reply held in memory; a capped Pony Mail listing is about 20 MB.
DOWNLOAD_BYTES = 4096 * _MB  # One export spooled to disk.
MIME_DEPTH = 10
MIME_PARTS = 1000
EXPANSION_RATIO = 200  # Gzipped mail expands about 10 times, a decompression bomb about 1,000.
EVENT_TEXT_CHARS = 8000  # What an event keeps of a comment. Its record keeps the whole.
QUESTIONS_PER_MINUTE = 20  # For each Slack user.
QUESTION_CHARS = 1000
