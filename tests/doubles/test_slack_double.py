"""The double is only worth having if the real SDK and Bolt meet in it what they would meet in Slack."""

import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import IncompleteRead
from wsgiref.simple_server import make_server

import pytest
from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_bolt.adapter.wsgi import SlackRequestHandler
from slack_sdk import WebClient, WebhookClient
from slack_sdk.errors import SlackApiError

from tests.doubles.slack import SlackDouble, links_of, text_of, wait_for

HERE = {"channel": "C0REVIEWS"}
KEY = {"event_type": "part", "event_payload": {"key": "1"}}
MORE = {"type": "button", "action_id": "more", "value": "2", "text": {"type": "plain_text", "text": "More"}}


def section(text, **options):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text, **options}}


def rich(*elements):
    return {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": list(elements)}]}


def actions(*elements):
    return {"type": "actions", "elements": list(elements)}


def refusal(method, **arguments):
    with pytest.raises(SlackApiError) as caught:
        method(**arguments)
    return caught.value.response


@pytest.fixture
def slack(clock):
    with SlackDouble(clock) as slack:
        slack.post_interval = 0
        yield slack


@pytest.fixture
def client(slack):
    return WebClient(slack.bot_token, base_url=slack.url, retry_handlers=[])


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ({"blocks": [{"type": "divider"}] * 51}, "invalid_blocks"),
        ({"blocks": [section("x" * 3001)]}, "invalid_blocks"),
        ({"blocks": [{**section("x"), "type": "header"}]}, "invalid_blocks"),
        ({"blocks": [{"type": "context", "elements": []}]}, "invalid_blocks"),
        ({"blocks": [{"type": "divider", "block_id": "a"}] * 2}, "invalid_blocks"),
        ({"blocks": [actions(MORE, MORE)]}, "invalid_blocks"),
        ({"blocks": [rich({"type": "text", "text": ""})]}, "invalid_blocks"),
        ({"blocks": [rich({"type": "mrkdwn", "text": "x"})]}, "invalid_blocks"),
        ({"blocks": [rich({"type": "date", "timestamp": 1.5, "format": "{ago}"})]}, "invalid_blocks"),
        ({"blocks": [section("x" * 3000)] * 4}, "msg_blocks_too_long"),
        ({"metadata": {"event_type": "part"}}, "invalid_metadata_schema"),
        ({"thread_ts": 1.5}, "invalid_arguments"),
    ],
)
def test_a_broken_limit_is_refused_and_noted(slack, client, content, error):
    assert refusal(client.chat_postMessage, **HERE, text="x", **content)["error"] == error
    assert len(slack.violations) == 1
    assert slack.messages("C0REVIEWS") == []


def test_access_is_checked(slack, client):
    slack.add_channel("C0SECRET", "secret", member=False, private=True)
    slack.kick("C0TEAM")
    slack.archive("C0REVIEWS")
    errors = [refusal(client.chat_postMessage, channel=c, text="x")["error"] for c in slack.channels]
    assert errors == ["is_archived", "not_in_channel", "channel_not_found"]
    assert refusal(client.conversations_history, channel="#reviews")["error"] == "channel_not_found"
    assert refusal(client.conversations_open, users="U0BO")["needed"] == "im:write"
    assert client.chat_postMessage(channel="U0BO", text="x")["channel"] == "D0BO"
    slack.revoke()
    assert refusal(client.auth_test)["error"] == "token_revoked"


def test_a_burst_passes_and_then_one_post_a_second(slack, client, clock):
    slack.post_interval = 1
    for _ in range(4):
        client.chat_postMessage(**HERE, text="x")
    assert refusal(client.chat_postMessage, **HERE, text="x").headers["Retry-After"] == "1"
    client.chat_postMessage(channel="#team", text="x")
    clock.sleep(1)
    client.chat_postMessage(**HERE, text="x")
    assert (slack.rate_limited, slack.violations) == (1, [])


def test_history_pages_and_withholds_metadata_unless_asked(client):
    stamps = [client.chat_postMessage(**HERE, text=str(n), metadata=KEY)["ts"] for n in range(5)]
    pages = client.conversations_history(**HERE, oldest=stamps[0], limit=3, include_all_metadata=True)
    found = [(one["text"], one["metadata"]) for page in pages for one in page["messages"]]
    assert found == [(text, KEY) for text in "4321"]
    assert client.conversations_history(**HERE)["messages"][0]["metadata"] == {"event_type": "part"}
    dotted = {**KEY, "event_type": "a.b"}
    assert "metadata" not in client.chat_postMessage(**HERE, text="x", metadata=dotted)["message"]


def test_a_deleted_parent_keeps_its_thread_only_if_it_had_one(slack, client):
    bare, parent = (client.chat_postMessage(**HERE, text="x")["ts"] for _ in range(2))
    client.chat_postMessage(**HERE, text="reply", thread_ts=parent)
    slack.delete("C0REVIEWS", bare)
    client.chat_delete(**HERE, ts=parent)
    assert "thread_ts" not in client.chat_postMessage(**HERE, text="stray", thread_ts=bare)["message"]
    assert refusal(client.conversations_replies, **HERE, ts=bare)["error"] == "thread_not_found"
    placeholder, reply = client.conversations_replies(**HERE, ts=parent)["messages"]
    assert (placeholder["subtype"], reply["text"]) == ("tombstone", "reply")


def test_an_update_keeps_metadata_and_the_kind_of_block(slack, client):
    blocks = [rich({"type": "text", "text": "x"})]
    ts = client.chat_postMessage(**HERE, text="x", blocks=blocks, metadata=KEY)["ts"]
    assert client.chat_update(**HERE, ts=ts, text="y", blocks=blocks)["message"]["metadata"] == KEY
    response = refusal(client.chat_update, **HERE, ts=ts, text="z", blocks=[section("z")])
    assert response["error"] == "block_mismatch"


def test_only_live_markup_pings_or_links(slack, client):
    harmless = [section("@here &lt;b&gt;", verbatim=True), rich({"type": "text", "text": "<!here> <a:b|c>"})]
    live = [section("@here <https://a.example|a>"), rich({"type": "user", "user_id": "U0BO"})]
    client.chat_postMessage(**HERE, text="@channel", blocks=harmless)
    client.chat_postMessage(**HERE, text="<!channel>", blocks=live)
    assert slack.pings == ["<!channel>", "@here", "@U0BO"]
    assert [(text_of(one), links_of(one)) for one in slack.messages("C0REVIEWS")] == [
        ("@here <b>\n<!here> <a:b|c>", []),
        ("@here a\n@U0BO", ["https://a.example"]),
    ]


@pytest.mark.parametrize(
    ("kind", "error", "stored"),
    [
        ("drop-before-accept", ConnectionError, False),
        ("drop-after-accept", ConnectionError, True),
        ("cut-body", IncompleteRead, True),
        ("stall", ConnectionError, False),
        ("500", SlackApiError, False),
        ("502-html", SlackApiError, False),
        ("429", SlackApiError, False),
        ("500-after-accept", SlackApiError, True),
        ("internal_error-after-accept", SlackApiError, True),
        ("restricted_action", SlackApiError, False),
    ],
)
def test_a_fault_fires_once_in_its_turn(slack, client, kind, error, stored):
    accepted = []
    slack.on_accept, slack.stall_seconds = accepted.append, 0.05
    slack.fail(kind, after=1)
    client.chat_postMessage(**HERE, text="a")
    with pytest.raises(error):
        client.chat_postMessage(**HERE, text="b")
    client.chat_postMessage(**HERE, text="c")
    assert [one["text"] for one in accepted] == list("abc" if stored else "ac")
    assert (slack.messages("C0REVIEWS"), slack.faults_fired) == (accepted, 1)


@pytest.fixture
def app(slack, client):
    app = App(client=client, signing_secret=slack.signing_secret)

    @app.command("/pr")
    def command(ack, respond, command):
        ack("on it")
        respond(text=command["text"], blocks=[actions(MORE)])

    @app.action("more")
    def more(ack, respond, body, action):
        ack()
        if "response_url" in body:
            respond(text=f"page {action['value']}", replace_original=True)

    @app.event("app_mention")
    @app.event("message")
    def echo(event, say):
        say(event["text"], thread_ts=event["ts"])

    @app.event("app_home_opened")
    def home(event, client):
        client.views_publish(user_id=event["user"], view={"type": "home", "blocks": [actions(MORE)]})

    return app


@pytest.fixture
def over_socket(slack, app):
    handler = SocketModeHandler(app, slack.app_token)
    handler.connect()
    yield
    slack.disconnect(None)  # or the client's close waits out a read
    handler.close()


@pytest.fixture
def over_http(slack, app):
    with make_server("127.0.0.1", 0, SlackRequestHandler(app)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        slack.request_url = f"http://127.0.0.1:{server.server_port}/slack/events"
        yield
        server.shutdown()


@pytest.mark.parametrize("transport", ["over_socket", "over_http"])
def test_what_users_do_reaches_bolt(slack, request, transport):
    request.getfixturevalue(transport)
    asked = slack.slash("queue")
    assert asked.ack["text"] == "on it"
    clicked = slack.click(wait_for(lambda: asked.responses)[0], "More")
    wait_for(lambda: clicked.responses)
    assert sorted(map(text_of, slack.ephemerals)) == ["on it", "page 2"]

    mention = slack.mention("hi").redeliver()
    wait_for(lambda: len(slack.thread("C0REVIEWS", mention.ts)) == 2)
    direct = slack.dm("psst", user="U0BO")
    assert wait_for(lambda: slack.thread("D0BO", direct.ts))[0]["text"] == "psst"

    slack.open_home("U0BO")
    assert "channel" not in slack.click(wait_for(lambda: slack.homes.get("U0BO")), "More").payload

    hook = WebhookClient(asked.payload["response_url"])
    assert [hook.send(text="x").status_code for _ in range(5)] == [200, 200, 200, 200, 404]


@pytest.mark.usefixtures("over_socket")
def test_fifty_ask_at_once_after_a_reconnection(slack):
    wait_for(lambda: slack.connected)
    slack.disconnect()
    with ThreadPoolExecutor(50) as pool:
        asked = list(pool.map(slack.slash, map(str, range(50))))
    wait_for(lambda: all(one.responses for one in asked))
    assert [int(one.responses[0]["text"]) for one in asked] == list(range(50))
