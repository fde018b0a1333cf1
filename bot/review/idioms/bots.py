"""Patterns for bots' logins, their reports, and commands typed to them.

Rows are matched in lower case. Those for bots' reports see the whole comment, markup included.
"""

# Not every login that ends in "bot": some are surnames.
BOT_SUFFIX = r".+[-_](?:bot|robot|ci|jenkins|yetus|qa)"

# Each row matches a whole login.
BOTS = {
    "app": r".+\[bot\]",
    "suffix": BOT_SUFFIX,
    "project-bot": r"(?:ursa|flink|pulsar|rat|mxnet|tvm|dependa|renovate|k8s|review)bot",
    "asf": r"asf(?:git|bot)|apache-(?:hbase|phoenix)|apachespark",
    "spark": r"sparkqa|amplabjenkins",
    "coverage": r"codecov(?:-io|-commenter)?|coveralls",
    "merge-bot": r"bors|homu|rustbot|mergify(?:io)?|pytorch(?:merge)?bot|openjdk",
    "services": r"github-actions|sonarcloud|sonarqubecloud|claassistant|netlify|vercel|renovate",
    "ai-reviewer": r"copilot(?:-pull-request-reviewer)?|coderabbit(?:ai)?|gemini-(?:code-assist|cli)|codex"
    r"|claude|cursor(?:agent)?|bugbot|greptile(?:ai)?|sourcery-ai|cubic-dev-ai",
}


BOT_IDIOMS = {
    # A line that a person types to a bot. A comment of nothing else is not human activity.
    "command": {
        "at-bot": r"^@(?:[\w-]{1,30}[-_]bot|(?:ursa|flink|pulsar|dependa|review)bot|github-actions?)\b",
        "ai-review": r"^@[\w-]{1,39} (?:full |re-?)?review$|^(?:bugbot run|cursor review)$",
        "slash": r"^/(?!cc\b)[a-z][a-z-]{1,30}(?: [^/]{0,60})?$",
        "jenkins": r"^(?:jenkins,? )?(?:(?:re)?test (?:this|it)(?:,? please)?|ok to test"
        r"|add to whitelist)\W*$",
        "rerun": r"^(?:re-?(?:run|test|trigger|build|check)(?: (?:ci|tests?|failure checks))?(?: please)?"
        r"|run (?:[\w-]{1,30} ){0,4}(?:(?:pre|post)commit|validatesrunner|buildall))\W*$",
    },
    # The start of a mailbox's automatic answer.
    "away": {
        "automatic": r"(?:automatic|automated|auto)[- ]?(?:reply|response)|自动回复|abwesenheitsnotiz",
        "out-of-office": r"(?:out of (?:the )?office|on (?:\w{1,9} )?(?:leave|vacation|holiday))\b"
        r"(?s:.*)(?:urgent|contact|access to (?:my )?e-?mail|your (?:e-?mail|message))"
        r"|\A(?s:.*)your (?:e-?mail|message)(?s:.*)(?:out of (?:the )?office|on (?:leave|vacation)|away)"
        r"|\Ai(?: am|'m| will be) (?:currently )?out of (?:the )?office(?s:(?!.*(?:review|look|fix|pr\b)))",
    },
    "bot_welcome": {
        "your-first": r"(?:congrat\w{1,9} on|thank\w{0,1}(?: you)? for \w{3,12}|like this is) your first "
        r"(?:pull request|pr|contribution)\b",
    },
    "bot_merged": {
        "main-commit": r"is a (?:master|main) commit associated with this pr",
        "after-merge": r"^after merging your pr\b|congrats on your first merged pull request",
        "merged": r"^(?:this )?(?:pull request|pr) (?:has been|was) (?:successfully )?merged",
    },
    # A group in a `ci_failed` row names a failing check.
    "ci_failed": {
        "yetus": r"-1 overall",
        "yetus-check": r"^\| {0,3}-1 (?::\w{1,20}: )?\| {0,9}([\w@-]{1,30}) {0,9}\|",
        "spark": r"this patch \*{0,2}fails ([\w -]{1,40}?)(?: tests)?\*{0,2}\.",
        "jenkins": r"\b(?:test|build) failed\b",
        "flink": r"\b(?:azure|travis): \[failure\]",
        "sonar": r"(quality gate) failed",
    },
    "ci_passed": {
        "yetus": r"\+1 overall",
        "spark": r"this patch \*{0,2}passes all tests",
        "jenkins": r"\b(?:test|build) (?:passed|succeeded|success(?:ful)?)\b",
        "flink": r"\b(?:azure|travis): \[success\]",
    },
    "ci_running": {
        "spark": r"test build #[0-9]{1,9} has started",
        "jenkins": r"\b(?:build|job) (?:has (?:been )?)?(?:triggered|started|kicked)\b",
        "flink": r"\b(?:azure|travis): \[pending\]",
    },
}
