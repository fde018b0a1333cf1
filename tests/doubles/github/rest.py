"""Shows a repository as the REST API does."""

import re

_SCHEMA_NAMES = {
    "commented": "timeline-comment-event",
    "reviewed": "timeline-reviewed-event",
    "committed": "timeline-committed-event",
    "labeled": "labeled-issue-event",
    "unlabeled": "unlabeled-issue-event",
    "review_requested": "review-requested-issue-event",
    "review_request_removed": "review-request-removed-issue-event",
}


def resource(repo, path, params):
    """Return what is at a path under the repository, and the key of its list if it wraps one; or None."""
    if path == "":
        flags = {flag: getattr(repo, flag) for flag in ("private", "archived", "fork", "disabled")}
        return {"full_name": repo.name, **flags}, None
    if path == "/pulls":
        assert params["sort"] == "updated"
        listed = [
            pull for pull in map(_pull, repo.pulls.values()) if params["state"] in ("all", pull["state"])
        ]
        return _sorted(listed, params), None
    if path in ("/issues/comments", "/pulls/comments"):
        return _sorted(_all_comments(repo, path), params), None
    if path in ("/tags", "/releases/latest") or path.startswith("/commits/tags/"):
        return _about_tags(repo, path)
    if path == "/actions/runs":
        waiting = [
            {} for pull in repo.pulls.values() if pull.head == params["head_sha"] and pull.awaits_approval
        ]
        return waiting, "workflow_runs"
    route = re.fullmatch(r"/(?:pulls|issues|commits)/(\w+)(?:/([\w-]+))?", path)
    pull = route and next((p for p in repo.pulls.values() if route[1] in (str(p.number), p.head)), None)
    return _part(pull, route[2]) if pull else None


def _about_tags(repo, path):
    if path == "/tags":
        return [{"name": name} for name in reversed(repo.tags)], None
    if path == "/releases/latest":
        return repo.latest_release and ({"tag_name": repo.latest_release}, None)
    at, message = repo.tags.get(path.removeprefix("/commits/tags/"), (None, ""))
    return at and (
        {"sha": "a" * 40, "commit": {"committer": {"date": f"{at:%Y-%m-%dT%H:%M:%SZ}"}, "message": message}},
        None,
    )


def _sorted(items, params):
    recent = [item for item in items if item["updated_at"] >= params.get("since", "")]
    return sorted(recent, key=lambda item: item["updated_at"], reverse=params.get("direction") == "desc")


def _all_comments(repo, path):
    if path == "/pulls/comments":
        return [comment for pull in repo.pulls.values() for comment in _code_comments(pull)]
    link = f"https://github.com/{repo.name}/issues/9999#issuecomment-1"
    on_issues = [
        {"id": 1, "html_url": link, "created_at": at, "updated_at": at} for at in repo.issue_comments
    ]
    return on_issues + [
        _comment(p, item) for p in repo.pulls.values() for item in p.timeline if item.kind == "commented"
    ]


def _part(pull, name):
    match name:
        case None:
            counts = {"review_comments": len(_code_comments(pull))}
            return _pull(pull) | counts | {
                "mergeable": pull.mergeable,
                "mergeable_state": pull.merge_state.lower(),
                "merged_by": _user(pull.merged_by),
            }, None
        case "timeline":
            return [_timeline_item(pull, item) for item in pull.timeline], None
        case "reviews":
            return [_review(pull, item) for item in pull.timeline if item.kind == "reviewed"], None
        case "comments":
            return _code_comments(pull), None
        case "files":
            return [{"filename": path} for path in pull.files], None
        case "check-runs":
            return [
                {
                    "id": run.id,
                    "name": run.name,
                    "conclusion": run.conclusion,
                    "check_suite": {"id": 100 * run.workflow + run.run},
                }
                for run in pull.check_runs
            ], "check_runs"
        case "status":
            return [{"context": one.context, "state": one.state} for one in pull.statuses], "statuses"
    return None


def _user(login):
    return login and {"login": login, "type": "Bot" if login.endswith("[bot]") else "User"}


def _pull(pull):
    repo = {"full_name": pull.repo.name, "private": pull.repo.private, "default_branch": "main"}
    return {
        **{
            key: getattr(pull, key)
            for key in (
                "number",
                "title",
                "body",
                "draft",
                "created_at",
                "updated_at",
                "closed_at",
                "merged_at",
            )
        },
        "state": "closed" if pull.closed_at else "open",
        "user": _user(pull.author or "ghost"),
        "labels": [{"name": name} for name in pull.labels],
        "requested_reviewers": [_user(name) for name in pull.requested if "/" not in name],
        "requested_teams": [{"slug": name.partition("/")[2]} for name in pull.requested if "/" in name],
        "head": {
            "sha": pull.head,
            "ref": pull.branch,
            "repo": {"full_name": "ana/fork"} if pull.is_fork else repo,
        },
        "base": {"ref": pull.base, "repo": repo},
    }


def _written(pull, item):
    association = pull.repo.association(item.who)
    return {
        "id": item.id,
        "user": _user(item.who or "ghost"),
        "body": item.body,
        "author_association": association,
    }


def _comment(pull, item):
    link = f"https://github.com/{pull.repo.name}/pull/{pull.number}#issuecomment-{item.id}"
    return _written(pull, item) | {
        "created_at": item.at,
        "updated_at": item.edited_at or item.at,
        "html_url": link,
    }


def _review(pull, item):
    sent = {} if item.state == "PENDING" else {"submitted_at": item.at}
    return _written(pull, item) | sent | {"state": item.state, "commit_id": item.head}


def _code_comments(pull):
    return [
        _comment(pull, comment)
        | {"path": thread.path, "diff_hunk": thread.hunk, "pull_request_review_id": comment.review.id}
        | ({} if comment is thread.comments[0] else {"in_reply_to_id": thread.comments[0].id})
        for thread in pull.threads
        for comment in thread.comments
        if not comment.pending
    ]


def _timeline_item(pull, item):
    fields = {"id": item.id, "actor": _user(item.who or "ghost"), "created_at": item.at}
    if item.kind == "commented":
        fields |= _comment(pull, item) | {"minimized": {"reason": "spam"} if item.hidden else None}
    elif item.kind == "reviewed":
        fields = _review(pull, item) | {"state": item.state.lower()}
    elif item.kind == "committed":
        fields = {"sha": item.sha, "committer": {"date": item.at}, "parents": [{}] * item.parents}
    elif item.kind in ("labeled", "unlabeled"):
        fields["label"] = {"name": item.name}
    elif item.kind == "closed":
        fields["commit_id"] = item.commit
    elif item.kind.startswith("review_request"):
        org, _, team = item.reviewer.partition("/")
        fields |= {"requested_team": {"slug": team}} if team else {"requested_reviewer": _user(org)}
    return fields | {
        "event": item.kind,
        "$schema_name": _SCHEMA_NAMES.get(item.kind, "state-change-issue-event"),
    }
