"""A strict stand-in for Slack on loopback, written from its documented contract and not from our code."""

from tests.doubles.slack.double import SlackDouble
from tests.doubles.slack.reading import buttons_of, links_of, text_of
from tests.doubles.slack.waiting import wait_for

__all__ = ["SlackDouble", "buttons_of", "links_of", "text_of", "wait_for"]
