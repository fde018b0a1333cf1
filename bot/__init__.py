"""prdigest: pull request digests and status answers, read from a mailing list."""

__version__ = "1.0.0"
