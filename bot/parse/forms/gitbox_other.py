"""Recognises GitBox's mail about workflow runs, discussions and diffs, which changes no status."""

import re

from bot.names import LOGIN, REPO, REPO_NAME, asf_repo
from bot.parse.mail import Mail
from bot.parse.text import FormResult, phrase

WORKFLOW_START = phrase('The GitHub Actions job "')
DISCUSSION_START = phrase(rf"GitHub user {LOGIN} (?:[a-z]{{1,12}} ){{1,6}}discussion(?: with a comment)?:")

_WORKFLOW = re.compile(rf'\s*+{WORKFLOW_START}(?:.{{0,400}}?"\s++on\s++({REPO_NAME}))?', re.DOTALL)
_DISCUSSION = re.compile(rf"\s*+{DISCUSSION_START}")
_DISCUSSION_LINK = re.compile(phrase(rf"GitHub link: https://github\.com/({REPO})/discussions/"))
_DIFF_SUBJECT = re.compile(rf"\[({REPO_NAME})\] Diff for: \[GitHub\] ")


def read_workflow(mail: Mail) -> FormResult | None:
    run = _WORKFLOW.match(mail.body)
    return FormResult(run[1] and asf_repo(run[1])) if run else None


def read_discussion(mail: Mail) -> FormResult | None:
    if not _DISCUSSION.match(mail.body):
        return None
    repos = _DISCUSSION_LINK.findall(mail.body)
    return FormResult(repos[-1].lower() if repos else None)


def read_fork_diff(mail: Mail) -> FormResult | None:
    """Recognise the diff of a closed pull request, which was mailed on its own for some days in 2019."""
    subject = _DIFF_SUBJECT.match(mail.subject)
    return FormResult(asf_repo(subject[1])) if subject else None
