"""What people write in review."""

REVIEW_IDIOMS = {
    "approval": {"lgtm": r"\blgtm\b", "vote": r"^\+1\b"},
    "merged": {"merged": r"^(?:merged|merging)\b"},
    "parked_title": {"wip": r"\bwip\b"},
}
