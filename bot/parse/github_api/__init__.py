"""Interprets what was stored of the replies of GitHub's GraphQL and REST APIs."""
