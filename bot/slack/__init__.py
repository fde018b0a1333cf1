"""The Slack adapter: the Web API going out, Bolt coming in."""
