"""Lists the forms of mail, in the order in which they are tried."""

from collections.abc import Callable
from typing import NamedTuple

from bot.parse.forms import asfgit, commits, git_wip, gitbox, gitbox_other, github_mail, github_tokens, jira
from bot.parse.mail import Mail
from bot.parse.text import FormResult


class Form(NamedTuple):
    name: str
    is_sender: Callable[[Mail], bool]  # whether its generator sent the mail; not asked of an excerpt
    read: Callable[[Mail], FormResult | None]  # None unless the body is in this form
    start: str = ""  # a pattern for how the body begins, by which a saved listing is split
    redact: Callable[[Mail], bytes | None] | None = None  # the mail as it may be stored, if that differs


FORMS = (
    Form("gitbox", gitbox.sent_by_gitbox, gitbox.read, gitbox.START),
    Form("asfgit", gitbox.sent_by_gitbox, asfgit.read, asfgit.START),
    Form("workflow", gitbox.sent_by_gitbox, gitbox_other.read_workflow, gitbox_other.WORKFLOW_START),
    Form("discussion", gitbox.sent_by_gitbox, gitbox_other.read_discussion, gitbox_other.DISCUSSION_START),
    Form("fork-diff", gitbox.sent_by_gitbox, gitbox_other.read_fork_diff),
    Form("commit", commits.sent_by_hook, commits.read, commits.START),
    Form("git-wip", git_wip.sent_by_hook, git_wip.read, git_wip.START),
    Form("jira-relay", jira.sent_by_jira, jira.read, jira.START),
    Form("github", github_mail.sent_by_github, github_mail.read, redact=github_tokens.redact),
)
