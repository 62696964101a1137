"""A real model, far too small for the job, under llama.cpp."""

import json
import urllib.request
from pathlib import Path

import pytest

pytestmark = pytest.mark.live


def test_the_served_model_is_a_working_one(llama_server):
    """Otherwise the rejections below would only show that the file was converted wrongly."""
    body = {"messages": [{"role": "user", "content": "What is the capital of France?"}], "max_tokens": 20}
    request = urllib.request.Request(f"{llama_server}/chat/completions", json.dumps(body).encode())
    with urllib.request.urlopen(request) as response:
        assert "Paris" in json.load(response)["choices"][0]["message"]["content"]


@pytest.mark.parametrize("route", ["native", "litellm"])
def test_the_tiny_model_fails_with_reasons_and_does_not_break_the_run(tiny, pallye, route):
    cases = ("--case", "suncream-quick-figures", "--case", "suncream-why-cpa")
    result = pallye("eval", "--model", tiny[route], *cases, "--json")
    assert result.code == 0, result.err
    assert [result.json[key] for key in ("verdict", "cases", "passed", "errors")] == ["reject", 3, 0, 0]
    page = Path(result.json["report"]).read_text(encoding="utf-8")
    assert "fell back to the lookup agent: format_failure" in page
    assert "consultant, draft 3" in page
    assert "exceeds the available context" not in page
