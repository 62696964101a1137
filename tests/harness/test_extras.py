"""What a user without an extra is told. tests/test_install.py has the same in an environment that really lacks them."""

import sys

import pytest

from support.suites import edit

ASK = ["ask", "어때?", "--campaign", "sample", "--model", "openai-api/stub/m"]


@pytest.mark.parametrize(
    ("extra", "module", "command"),
    [
        ("litellm", "litellm", [*ASK, "--judge", "litellm/hosted_vllm/j"]),
        ("google", "google.genai", [*ASK, "--role", "writer=google/gemini"]),
        ("search", "opensearchpy", ASK),
        ("search", "elasticsearch", ["cards", "retire", "CARD", "--by", "a"]),
        ("tracing", "opentelemetry.sdk.trace", ASK),
        ("video", "av", ["trends", "digest", "inbox", "--model", "openai-api/stub/m"]),
    ],
)
def test_a_missing_extra_is_named_before_any_model_is_called(
    extra, module, command, workspace, stub, pallye, monkeypatch
):
    monkeypatch.setitem(sys.modules, module, None)
    setting = {"search": "url", "tracing": "endpoint"}.get(extra)
    if setting:
        edit(workspace / "pallye.toml", f"[{extra}]\n", f'[{extra}]\n{setting} = "{stub.url}"\n')
    (workspace / "inbox").mkdir()
    (workspace / "inbox/a.txt").write_text("자막", encoding="utf-8")
    (workspace / "inbox/b.mp4").touch()
    result = pallye(*command)
    assert (result.code, stub.requests, stub.pings) == (2, [], [])
    assert f"`{extra}` extra" in result.err and "pip install" in result.err
