"""GitHub's REST and GraphQL APIs for pull requests, held to their published schemas.

with GitHubDouble(clock) as github:
    pull = github.add_pull("apache/widget", 12, author="ana", at=monday)
    pull.review("bo", "APPROVED", at=tuesday)
    github.slow()  # or .limit(), .down(); .heal() undoes them
"""

from tests.doubles.github.server import GitHubDouble

__all__ = ["GitHubDouble"]
