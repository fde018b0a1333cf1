"""Reads GitHub's API: by GraphQL with a token, and by REST without."""
