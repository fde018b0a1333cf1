"""The client, against a double that answers as the servers in use are reported to."""

import json
from contextlib import closing

import pytest

from bot.errors import SourceError
from bot.sources.language_model import LanguageModel, UnusableReplyError
from tests.doubles.language_model import LanguageModelDouble, completion
from tests.doubles.server import as_json
from tests.review.events import says
from tests.review.language_model.replies import history_of, prompt_of

PROMPT = prompt_of(history_of(says("bo", "Please bound its size.")))
POINTS = [{"id": 1, "quote": "Please bound its size."}]


@pytest.fixture
def server(clock):
    with LanguageModelDouble(clock) as double:
        yield double


@pytest.fixture
def model(server, clock):
    with closing(LanguageModel(clock, f"{server.url}/v1/", "tiny", "sesame", 30)) as client:
        yield client


def refusal(message, status=400, **more):
    return as_json({"error": {"message": message, **more}}, status)


def openai_reasoning(asked, content):
    if "max_tokens" in asked:
        return refusal("'max_tokens' is not supported. Use 'max_completion_tokens'.")
    return refusal("Only the default is supported.", param="temperature") if "temperature" in asked else None


def anthropic(asked, content):
    if "temperature" in asked:
        return refusal("`temperature` is deprecated for this model.")
    return refusal("Property 'maxItems' is not supported") if "maxItems" in str(asked) else None


def ollama_thinking(asked, content):
    assert "max_tokens" in asked, "It reads no other limit."
    return None if asked.get("reasoning_effort") == "none" else completion("", "length", reasoning="Hm")


def vllm_thinking(asked, content):
    if "reasoning_effort" in asked:
        return as_json({"message": "reasoning_effort: Input should be 'low', 'medium' or 'high'"}, 400)
    return None if "chat_template_kwargs" in asked else completion(None, "length")


def vllm_small_context(asked, content):
    has_limit = asked.keys() & {"max_tokens", "max_completion_tokens"}
    words = "'max_tokens' or 'max_completion_tokens' is too large. The maximum context length is 4096."
    return refusal(words) if has_limit else None


def no_json_mode(asked, content):
    return refusal("response_format is unavailable", 422) if "response_format" in asked else None


@pytest.mark.parametrize(
    "quirk",
    [
        *(openai_reasoning, anthropic, ollama_thinking, vllm_thinking, vllm_small_context, no_json_mode),
        lambda _, content: completion(f"Here it is:\n```json\n{content}\n```"),
        lambda _, content: completion(f'<think>Perhaps {{"points": []}}?</think>\n{content}'),
        lambda _, content: completion(f"The template opened the tag. {{}}</think>{content}"),
    ],
)
def test_it_finds_a_request_that_the_server_takes_and_remembers_it(model, server, quirk):
    server.quirk = quirk
    assert model.complete(PROMPT).reply["points"] == POINTS
    server.requests.clear()
    assert (model.complete(PROMPT).tokens, len(server.requests)) == (100, 1)


def test_the_schema_is_strict_and_allows_only_the_ids_that_were_sent(model, server):
    model.complete(PROMPT)
    (request,) = server.requests
    schema = json.loads(request.body)["response_format"]["json_schema"]["schema"]
    assert (schema["required"], schema["additionalProperties"]) == (list(schema["properties"]), False)
    assert schema["properties"]["points"]["items"]["properties"]["id"]["enum"] == [0, 1]
    assert request.headers["Authorization"] == "Bearer sesame"


@pytest.mark.parametrize("end", ["", "/chat/completions"])
def test_an_azure_deployment_keeps_its_query_and_gets_its_header(server, clock, end):
    url = f"{server.url}/openai/deployments/ours{end}?api-version=2024-10-21"
    with closing(LanguageModel(clock, url, "tiny", "sesame", 30)) as model:
        model.complete(PROMPT)
    (request,) = server.requests
    assert (request.path, request.params) == (
        "/openai/deployments/ours/chat/completions",
        {"api-version": "2024-10-21"},
    )
    assert (request.headers["api-key"], request.headers["Authorization"]) == ("sesame", None)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (completion(None, refusal="I can't help."), "The model refused: “I can't help.”"),
        (completion('<think>Perhaps {"points": []}', "length"), "ran out of tokens"),
        (completion(None, "content_filter"), "content filter"),
        (completion("Looks fine to me."), "not the JSON asked for"),
        (refusal("It exceeds 512.", type="exceed_context_size_error"), "“It exceeds 512.”. Lower summaries"),
        (refusal("Filtered.", code="content_filter"), "“Filtered.”. That review gets the usual card."),
    ],
)
def test_a_failure_of_one_prompt_pauses_nothing(model, server, answer, said):
    server.quirk = lambda *_: answer
    with pytest.raises(UnusableReplyError, match=said):
        model.complete(PROMPT)
    assert not model.is_paused


def test_a_prompt_that_the_server_cut_in_silence_is_noticed(model, server):
    long = prompt_of(history_of(*(says("bo", f"Point {n}. {'Why so? ' * 90}") for n in range(50))), 50_000)
    server.quirk = lambda _, content: completion(content, usage={"prompt_tokens": 4096})
    with pytest.raises(UnusableReplyError, match="cut the prompt to 4096 tokens"):
        model.complete(long)
    assert model.complete(PROMPT).reply["points"] == POINTS


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (refusal("No model\n\x1b[2Jcalled tiny"), "400: “No model called tiny”. Check summaries.model"),
        (as_json({"error": "model 'tiny' not found"}, 404), "404: “model 'tiny' not found”"),
        (refusal("Bad key", 401), "“Bad key”. Check the key"),
        (refusal("The schema and temperature and max_tokens are all wrong"), "all wrong"),
        (as_json({"error": {"message": "Overloaded"}}), "“Overloaded”. That is no chat completion"),
    ],
)
def test_a_failure_of_the_server_gives_its_words_and_a_pause_that_grows(model, server, clock, answer, said):
    server.quirk = lambda *_: answer
    paused = []
    for _ in range(2):
        with pytest.raises(SourceError, match=said):
            model.complete(PROMPT)
        clock.advance(seconds=61)
        paused.append(model.is_paused)
    assert paused == [False, True]
