"""Delivery to an app's request URL, signed as Slack signs it."""

import hmac
import json
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit


def deliver(url, secret, kind, payload, attempt):
    """Send one request and return its acknowledgement's payload, if it has one."""
    if kind == "events_api":
        content_type, body = "application/json", json.dumps(payload)
    else:
        form = {"payload": json.dumps(payload)} if kind == "interactive" else payload
        content_type, body = "application/x-www-form-urlencoded", urlencode(form)
    now = str(int(time.time()))  # Bolt judges a signature's age by the real clock
    signature = hmac.new(secret.encode(), f"v0:{now}:{body}".encode(), "sha256").hexdigest()
    headers = {
        "Content-Type": content_type,
        "X-Slack-Request-Timestamp": now,
        "X-Slack-Signature": f"v0={signature}",
    }
    if attempt:
        headers |= {"X-Slack-Retry-Num": str(attempt), "X-Slack-Retry-Reason": "http_timeout"}
    target = urlsplit(url)
    with closing(HTTPConnection(target.netloc, timeout=20)) as connection:
        connection.request("POST", target.path or "/", body, headers)
        reply = connection.getresponse()
        text = reply.read().decode()
    if reply.status != 200:
        raise AssertionError(f"the app did not acknowledge {kind}: HTTP {reply.status}")
    if not text:
        return None
    return json.loads(text) if text.startswith("{") else {"text": text}
