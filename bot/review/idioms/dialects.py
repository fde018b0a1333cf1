"""How projects with their own tools approve, hold and merge: dialect -> idiom table -> pattern.

Each pattern becomes a row of that table. All dialects apply at once, since none clashes with another.
"""

from bot.review.idioms.fragments import CLAUSE

_BORS = r"(?:bors:?|^@:?)"  # "@bors" is seen as "@"
_WAITING = r"(?:awaiting|waiting|pending|needs?)[-_ :]{1,2}(?:(?:on|for)[-_ ])?"
_HASH = r"(?:[0-9a-f]{7,40}\b|code\b|\(link\)|#[0-9])"

DIALECTS = {
    # Bitcoin Core. A "Concept ACK" or "Approach ACK" approves no code.
    "ack": {
        "approval": rf"(?<!concept )(?<!approach )(?:(?:ut|t|cr|re-?)?ack {_HASH}"
        rf"|{CLAUSE}(?:(?:ut|t|re-?)ack|(?:tested|code review) ack)\W{{0,9}}$)",
        "objection": rf"{CLAUSE}(?:concept |approach )?nack\b",
        "waiver": r"(?:concept|approach) ack\b",
    },
    # bors-ng and homu.
    "bors": {
        "approval": rf"{_BORS} (?:d|delegate)[+=]",
        "delegation": rf"{_BORS} (?:d|delegate)[+=]",
        "merge_promise": rf"{_BORS} (?:r[+=]|merge\W{{0,9}}$)|maintainer merge\W{{0,9}}$",
        "objection": rf"{_BORS} (?:r|merge|d)-(?!\w)",
        "command": r"^@?bors:? (?:try|retry|ping|p=|rollup)|^![a-z]{3,20}$",
        "bot_queued": r"commit .{7,120} has been approved by|placed on the maintainer queue",
        "bot_dequeued": r"\A\W{0,9}(?:build failed:|canceled\.|merge conflict\.|timed out\.)"
        r"|:broken_heart: test failed",
        "bot_merged": r"successfully merged into|test successful(?s:.{0,300})\bpushing \w{7,40} to",
    },
    # Mergify, Trunk, Graphite, Aviator and the like.
    "merge-queue": {
        "merge_promise": r"^(?:@ (?:queue|merge)|/(?:trunk )?merge)(?: -\w.{0,200})?$",
        "bot_queued": r"(?:added|submitted|placed) (?:\w{1,9} ){0,4}merge queue|merge started",
        "bot_dequeued": r"removed (?:\w{1,9} ){0,3}from the (?:merge )?queue|merge failed",
    },
    # Kubernetes.
    "prow": {
        "approval": r"(?<=/)approve\b(?! cancel)",
        "hedge": r"(?<=/)(?:lgtm|approve) cancel|(?<=/)remove-(?:lgtm|approve)",
        "objection": r"(?<=/)(?:lgtm|approve) cancel|(?<=/)remove-(?:lgtm|approve)",
        "hold": r"(?<![\w.]/)(?<=/)hold\b(?! cancel)",
        "unhold": r"(?<=/)(?:unhold|hold cancel|remove-hold)\b",
    },
    # rust-lang's triagebot.
    "triagebot": {
        "to_author": r"^@[\w-]{0,30}bot:? (?:author\W{0,3}$|label .{0,80}\+s-waiting-on-author)",
        "to_reviewers": r"^@[\w-]{0,30}bot:? (?:(?:ready|reviewer)\W{0,3}$|label .*\+s-waiting-on-review)"
        r"|^@rustbot review\W{0,3}$",
    },
    # A label that says whose turn it is or holds the merge, or a comment that sets such a label.
    "labels": {
        "author_label": rf"{_WAITING}(?:author|contributor|response|changes|rebase)\b",
        "review_label": rf"{_WAITING}(?:re-?|change |committer |core )?review(?:ers?)?\b|ready.for.review",
        "hold_label": r"(?:do.?not|don'?t|no).?merge|(?:dnm|wip|work.in.progress|blocked)\b|(?:on.)?hold\W*$",
        "to_author": r"^/?(?:awaiting|waiting-on)-author\s*$",
        "to_reviewers": r"^/?(?:(?:awaiting|waiting-on)-review|-awaiting-author)\s*$|^/ready\s*$",
        "request": r"(?<!-)(?<!remove )(?<!removing )(?<!the )(?:awaiting|waiting-on)-author\b",
        "promise": r"(?<!-)(?<!remove )(?<!removing )(?<!the )(?:awaiting|waiting-on)-author\b",
        "ping": r"(?<!-)(?:awaiting|waiting-on)-review\b|^-awaiting-author",
    },
    # conventionalcomments.org.
    "conventional-comments": {
        "nit": r"non-?blocking|^(?:nitpick|thought|note|optional)(?: \([\w, -]{1,40}\))?:",
        "courtesy": r"^praise(?: \([\w, -]{1,40}\))?:",
    },
}
