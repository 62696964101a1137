"""A role's settings, and what a provider does that is no answer of the model's. The models are scripted."""

import json
import re
import time
from collections import Counter
from pathlib import Path

import inspect_ai
import pytest

from pallye.suite.serving import served_by
from pallye.tasks.logs import turns_in
from pallye_agent.contracts.handoffs import Answer
from pallye_agent.contracts.replies import read_as
from pallye_agent.models.prices import SHIPPED_PRICES, cost_of, listed_by_litellm
from pallye_agent.models.schemas import portable_schema
from pallye_agent.tools.lookup import GetMetrics
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Price
from support.gating import certify, promote
from support.stub import CutOff, Status
from support.suites import RIGHT, WEEK, candidate, grade, simple_suite

pytestmark = pytest.mark.slow


@pytest.fixture
def run(workspace, stub, pallye):
    """Evaluate one case on this model, under these settings."""
    simple_suite(workspace, 1)

    def evaluate(respond, settings="", *options, name="m"):
        (workspace / "pallye.toml").write_text(f"format = 1\n{settings}", encoding="utf-8")
        return pallye("eval", "--model", stub.serve(name, respond), "--epochs", 1, "--json", *options)

    return evaluate


def test_each_role_gets_its_own_settings_over_the_default_ones(run, stub):
    settings = "[generation.default]\ntemperature = 0.2\n[generation.judge]\ntemperature = 0\nmax_tokens = 300\n"
    assert run(candidate(), settings, "--judge", stub.serve("j", lambda request: grade(5))).json["passed"] == 1
    sent = {each.model: (each.body["temperature"], each.body["max_tokens"]) for each in stub.requests}
    assert sent == {"m": (0.2, 8192), "j": (0, 300)}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("temprature = 1", "temprature: unknown key"),
        ('temperature = "hot"', "temperature"),
        ("cache = true", "every epoch"),
    ],
)
def test_a_bad_setting_is_refused_before_any_call(run, stub, settings, cause):
    result = run(candidate(), f"[generation.analyst]\n{settings}\n")
    assert (result.code, cause in result.err, stub.pings) == (2, True, [])


def test_a_reasoning_model_is_not_forced_and_its_plain_text_is_no_failed_draft(run, stub):
    def respond(request):
        if len(request.messages) == 2:
            return "생각 중입니다."
        return {"answer": {"text": RIGHT}} if request.after_tool else {"get_metrics": WEEK}

    found = run(respond, '[generation.default]\nreasoning_effort = "low"\n').json
    assert {each.body["tool_choice"] for each in stub.requests} == {"auto"}
    assert found["passed"] == 1 and "0.0% of first drafts" in json.dumps(found["conditions"])


def test_the_check_before_a_run_has_each_roles_real_shape(run, stub):
    run(candidate(), "", "--judge", stub.serve("j", lambda request: grade(5)))
    assert [each.tools[-1] for each in stub.pings if each.tools] == ["answer", "report", "report", "deliver"]
    assert "response_format" in stub.pings[-1].body


@pytest.mark.parametrize(
    ("status", "fix"),
    [
        (Status(401, "bad key"), "provider's key"),
        (Status(400, "max_tokens is too large"), "[generation.consultant]"),
        *((body, "not be in this provider's format") for body in (b"{}", b'{"choices": []}', b'{"cho')),
    ],
)
def test_a_refused_request_stops_the_run_at_once_with_the_fix(run, stub, status, fix):
    stub.pong = lambda request: status
    found = run(candidate()).json
    assert (found["verdict"], fix in found["error"], len(stub.pings), stub.requests) == ("broken", True, 1, [])


def test_a_model_that_refuses_a_forced_choice_is_asked_without_one(run, stub):
    stub.pong = lambda request: (
        Status(400, "tool_choice is not supported") if request.body["tool_choice"] != "auto" else "pong"
    )
    assert run(candidate(), name="free").json["passed"] == 1
    assert 'tool_mode = "auto"' in run(candidate(), '[generation.default]\ntool_mode = "native"\n').json["error"]


@pytest.mark.parametrize(
    ("reply", "setting"),
    [
        (CutOff("지난주"), "limits.reply_tokens"),
        (CutOff("", "content_filter"), "content filter"),
        (Status(400, "too long", "context_length_exceeded"), "--ctx-size"),
    ],
)
def test_a_reply_that_the_provider_ended_is_named_with_its_setting(run, reply, setting):
    found = run(lambda request: reply).json
    assert found["passed"] == 0 and any(setting in note for note in found["notes"])
    assert "format_failure" not in Path(found["junit"]).read_text(encoding="utf-8")


def test_waiting_out_a_rate_limit_is_no_time_of_the_candidates(run):
    seen, respond = Counter(), candidate()

    def limited(request):
        seen[request.text] += 1
        return Status(429, "slow down", retry_after=0.7) if seen[request.text] < 3 else respond(request)

    began = time.monotonic()
    assert run(limited, "[limits]\nturn_seconds = 1.5\n").json["passed"] == 1
    assert time.monotonic() - began > 4 * 0.7


def test_a_rate_limit_that_never_lifts_breaks_the_run(run):
    assert (
        run(lambda request: Status(429, "slow down"), "[limits]\nrate_limit_seconds = 1\n").json["verdict"] == "broken"
    )


def test_arguments_are_read_as_models_write_them():
    given = WEEK | {"by": '["ad"]', "where": None, "top": "3", "ascending": None, "order": None}
    found = read_as(GetMetrics, given)
    assert (found.by, found.where, found.top, found.ascending) == (["ad"], [], 3, False)
    assert read_as(Answer, {"text": '["글"]', "attach": None}).text == '["글"]'
    assert "3개까지" in portable_schema(Answer)["properties"]["visuals"]["description"]


def test_prices_are_the_pinned_litellms_unless_they_are_set():
    assert json.loads(SHIPPED_PRICES.read_bytes()) == listed_by_litellm(), "run `make constraints`"
    listed = cost_of("anthropic/claude-sonnet-4-5", {})
    assert listed == cost_of("litellm/anthropic/claude-sonnet-4-5", {})
    assert listed.input_cache_read == pytest.approx(listed.input / 10)
    own = cost_of("anthropic/claude-sonnet-4-5", {"anthropic/claude-sonnet-4-5": Price(input=1, output=2)})
    assert (own.input, own.input_cache_read) == (1, pytest.approx(0.1))
    assert cost_of("openai-api/mine/gpt-4o", {}) is None


def test_a_run_says_what_it_will_cost_and_what_it_did(run):
    result = run(candidate(), '[prices]\n"openai-api/stub/m" = { input = 1000, output = 2000 }\n')
    assert result.json["spent"] == {
        "calls": 2,
        "input_tokens": 200,
        "output_tokens": 20,
        "dollars": pytest.approx(0.24),
    }
    assert re.search(r"Expect about 4 model calls for 1 epoch: [\d,]+ tokens in and \d+ out, \$", result.err)


def test_inspects_token_limit_caps_a_turn_and_batch_is_refused(workspace, stub):
    simple_suite(workspace, 1)
    model, options = stub.serve("m", candidate()), {"display": "none", "epochs": 1}
    [capped] = inspect_ai.eval("pallye/golden", model=model, token_limit=50, **options)
    assert capped.status == "success" and turns_in(capped.samples[0].store)[0].fallback == "token_cap"
    assert RIGHT not in capped.samples[0].output.completion
    [batched] = inspect_ai.eval("pallye/golden", model=model, batch=True, **options)
    assert "--batch cannot be used" in batched.samples[0].error.message


def test_a_promotion_and_a_certificate_are_of_settings_an_endpoint_and_a_version(
    models, workspace, pallye, monkeypatch
):
    certify(workspace, pallye, 20)
    promote(workspace, pallye)
    settings = (workspace / "pallye.toml").read_text(encoding="utf-8")

    def verified():
        found = pallye("gate", "--verify", "--json").json
        return found["status"], " ".join(found["changed"])

    (workspace / "reports/runs/.versions.json").unlink()
    assert verified() == ("promoted", "")
    (workspace / "pallye.toml").write_text(f"{settings}\n[generation.judge]\ntemperature = 1\n", encoding="utf-8")
    assert verified() == ("void", "generation.judge.temperature: none -> 1")
    assert "endpoint or setting has changed" in json.dumps(pallye("eval", "--limit", 1, "--json").json)
    (workspace / "pallye.toml").write_text(settings, encoding="utf-8")
    with monkeypatch.context() as moved:
        moved.setenv("STUB_BASE_URL", "http://127.0.0.1:9/v1")
        assert "endpoint.consultant" in verified()[1]
    models.version = "stub-2"
    assert "version has changed" in json.dumps(pallye("eval", "--limit", 1, "--json").json)
    assert "version.consultant: stub -> stub-2" in verified()[1]
    assert pallye("serve").code == 1


def test_a_judge_is_not_sent_to_the_default_endpoint_unasked(run, stub):
    settings = '[generation.default]\nbase_url = "http://127.0.0.1:9/v1"\n'
    assert "generation.judge must name its own" in run(candidate(), settings, "--judge", stub.serve("j", grade)).err
    assert not stub.requests


def test_plain_inspect_does_not_pass_over_a_roles_endpoint(workspace, stub):
    simple_suite(workspace, 1)
    settings = 'format = 1\n[generation.consultant]\nbase_url = "http://127.0.0.1:9/v1"\n'
    (workspace / "pallye.toml").write_text(settings, encoding="utf-8")
    [log] = inspect_ai.eval("pallye/golden", model=stub.serve("m", candidate()), display="none", epochs=1)
    assert "--model-base-url" in log.samples[0].error.message
    assert not stub.requests


def test_a_secret_header_is_kept_out_of_errors_and_logs(run, stub, workspace):
    secret, headers = (
        "gateway-secret-0123",
        '[generation.default]\nextra_headers = { X-Api-Key = "gateway-secret-0123" }\n',
    )
    stub.pong = lambda request: Status(401, f"bad key {secret}")
    result = run(candidate(), headers)
    assert "bad key ***" in result.json["error"]
    assert secret not in result.out + result.err


def test_an_attempt_that_times_out_is_made_again(run):
    waits, answer = [2], candidate()

    def respond(request):
        time.sleep(waits.pop() if waits else 0)
        return answer(request)

    assert run(respond, "[generation.default]\nattempt_timeout = 1\n").json["passed"] == 1


def test_a_new_version_is_kept_though_another_role_is_out_of_reach(run, stub, workspace):
    stub.version = "stub-2"
    assert run(candidate(), "", "--judge", "openai-api/stub/absent").code == 4
    assert "stub-2" in (workspace / "reports/runs/.versions.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("model", "variable", "counts"),
    [
        ("openai/azure/gpt", "AZURE_OPENAI_BASE_URL", True),
        ("openrouter/anthropic/claude", "OPENROUTER_BASE_URL", True),
        ("openrouter/anthropic/claude", "ANTHROPIC_BASE_URL", False),
    ],
)
def test_an_endpoint_is_read_from_the_variable_of_the_service(workspace, monkeypatch, model, variable, counts):
    monkeypatch.setenv(variable, "http://127.0.0.1:9/v1")
    assert bool(served_by(Workspace(workspace), {"consultant": model})) == counts
