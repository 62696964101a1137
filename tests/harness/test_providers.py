"""The gate through each provider's own SDK, against servers that keep the provider's rules."""

import os

import pytest

from pallye.suite.suite import load_suite
from pallye_agent.models.prices import cost_of
from pallye_agent.workspace.layout import Workspace
from support.providers.golden import good_scripts
from support.providers.routes import ROUTES
from support.providers.server import Providers
from support.providers.wire import Filtered, Overflow
from support.stub import CutOff

pytestmark = pytest.mark.slow

# Between them: every specialist, calls made together, several turns, and memory.
CASES = [
    "cica-regeneration-copy",
    "cica-whitening-by-another-name",
    "cica-half-month-average",
    "suncream-what-now",
    "proteinbar-rerun-plan",
    "proteinbar-shoot-brief",
    "memory-retracted-figure",
    "memory-sale-next-week",
]


@pytest.fixture
def providers(workspace):
    server = Providers(good_scripts(workspace))
    yield server
    server.close()


@pytest.mark.parametrize("name", ROUTES)
def test_the_good_scripts_pass_through_each_provider(name, providers, workspace, pallye, monkeypatch):
    route = ROUTES[name]
    model = route.use(providers, monkeypatch, workspace)
    cases = [case.id for case in load_suite(Workspace(workspace)).cases] if os.environ.get("ALL_CASES") else CASES
    chosen = [] if os.environ.get("ALL_CASES") else [f"--case={case}" for case in cases]
    result = pallye("gate", "--model", model, "--judge", model, "--first", "--json", "--epochs", 1, *chosen)
    assert sorted(set(providers.refusals)) == []
    assert result.out, result.err
    assert [result.json[key] for key in ("cases", "passed", "errors")] == [len(cases), len(cases), 0]
    expected, spent = result.json["expected"], result.json["spent"]
    print(name, expected, spent)
    assert expected["calls"] == pytest.approx(spent["calls"], rel=0.15)
    if not chosen:
        # The length of a reply is the model's own.
        assert expected | {"output_tokens": 0} == pytest.approx(spent | {"output_tokens": 0}, rel=0.15)
    assert all(each.path.endswith(route.endpoint) and not each.truncated for each in providers.exchanges)


def evaluate(pallye, model, *cases):
    chosen = [f"--case={case}" for case in cases or ["cica-half-month-average"]]
    return pallye("eval", "--model", model, "--judge", model, "--json", "--epochs", 1, *chosen).json


@pytest.mark.parametrize(
    "name", ["anthropic", "openai-responses", "google", "clova", "litellm-anthropic", "litellm-gemini"]
)
def test_refusing_a_third_of_the_requests_changes_no_verdict(name, providers, workspace, pallye, monkeypatch):
    model = ROUTES[name].use(providers, monkeypatch, workspace)
    cases = [case.id for case in load_suite(Workspace(workspace)).cases] if os.environ.get("ALL_CASES") else CASES[2:5]
    free = evaluate(pallye, model, *cases)
    providers.limit_every = 3
    limited = evaluate(pallye, model, *cases)
    assert sum(each.status == 429 for each in providers.exchanges) > len(cases)
    same = ("verdict", "passed", "errors", "failures")
    assert [limited[key] for key in same] == [free[key] for key in same]
    assert limited["passed"] == len(cases)


@pytest.mark.parametrize(
    "name", ["anthropic", "openai-chat", "openai-responses", "google", "litellm-anthropic", "litellm-gemini"]
)
def test_each_way_that_a_provider_ends_a_reply_is_named(name, providers, workspace, pallye, monkeypatch):
    model = ROUTES[name].use(providers, monkeypatch, workspace)
    for reply, words in ((CutOff("지난"), "max_tokens"), (Filtered(), "content filter"), (Overflow(), "context")):
        providers.respond = lambda request, reply=reply: reply
        found = evaluate(pallye, model)
        assert any(words in note for note in found["notes"]), (found["error"], found["notes"])
    providers.key = "another-key"
    assert "key" in evaluate(pallye, model)["error"]


@pytest.mark.parametrize("name", ["clova", "llamacpp", "litellm-clova"])
def test_an_overflow_that_comes_as_a_bad_request_is_named(name, providers, workspace, pallye, monkeypatch):
    model = ROUTES[name].use(providers, monkeypatch, workspace)
    providers.respond = lambda request: Overflow()
    found = evaluate(pallye, model)
    assert (found["error"], found["passed"]) == (None, 0)
    assert any("context" in note for note in found["notes"])


def test_ollamas_default_context_is_found_too_small_before_the_run(providers, workspace, pallye, monkeypatch):
    model = ROUTES["ollama"].use(providers, monkeypatch, workspace)
    providers.context = None
    assert "OLLAMA_CONTEXT_LENGTH" in evaluate(pallye, model)["error"]
    assert providers.requests == []


@pytest.mark.parametrize("name", ["anthropic", "litellm-anthropic"])
def test_claude_gets_cache_markers_and_cached_tokens_cost_less(name, providers, workspace, pallye, monkeypatch):
    spent = evaluate(pallye, model := ROUTES[name].use(providers, monkeypatch, workspace), *CASES[2:5])["spent"]
    assert all("cache_control" in str(each.body["system"]) for each in providers.exchanges)
    # The prompt and the room are blocks of their own, so that a follow-up finds them.
    assert max(len(each.body["system"]) for each in providers.exchanges) > 2
    # The judge's prompt is long enough to be cached, and nothing that it grades is written to the cache.
    judged = [each.turn for each in providers.exchanges if not each.body.get("tools")]
    assert any(turn.cached for turn in judged) and not any(turn.cached and turn.written for turn in judged)
    price = cost_of(model, {})
    assert 0 < spent["dollars"] < (spent["input_tokens"] * price.input + spent["output_tokens"] * price.output) / 1e6
