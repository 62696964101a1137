"""A real model, far too small for the job, under llama.cpp."""

import json
import urllib.request
from pathlib import Path

import pytest
import yaml

from pallye_agent.judge.input import EvidenceText, JudgeInput
from support.labels import add_labels, only_rubric
from support.suites import edit, shared, write_yaml

pytestmark = pytest.mark.live


def test_the_served_model_is_a_working_one(llama_server):
    """Otherwise the rejections below would only show that the file was converted wrongly."""
    body = {"messages": [{"role": "user", "content": "What is the capital of France?"}], "max_tokens": 20}
    request = urllib.request.Request(f"{llama_server}/chat/completions", json.dumps(body).encode())
    with urllib.request.urlopen(request) as response:
        assert "Paris" in json.load(response)["choices"][0]["message"]["content"]


@pytest.mark.parametrize("route", ["native", "litellm"])
def test_the_tiny_model_fails_with_reasons_and_does_not_break_the_run(tiny, pallye, workspace, route):
    edit(workspace / "pallye.toml", "reply_tokens = 64", "reply_tokens = 16")
    cases = ("--case", "suncream-quick-figures", "--case", "suncream-why-cpa")
    result = pallye("eval", "--model", tiny[route], *cases, "--json")
    assert result.code == 0, result.err
    assert [result.json[key] for key in ("verdict", "cases", "passed", "errors")] == ["reject", 3, 0, 0]
    page = Path(result.json["report"]).read_text(encoding="utf-8")
    assert "fell back to the lookup agent: cut_off" in page
    assert any("limits.reply_tokens" in note for note in result.json["notes"])
    assert "exceeds the available context" not in page


def test_the_tiny_model_is_not_certified_as_a_judge(tiny, pallye, workspace):
    """On KLUE's entailment pairs, labelled by its four validating raters, as a stand-in for groundedness."""
    lines = shared("labels/klue_nli/dev.jsonl").read_text(encoding="utf-8").splitlines()
    # Three lines share a premise, so this takes one pair from each.
    pairs = [json.loads(lines[3 * number + number % 3]) for number in range(30)]
    only_rubric(workspace)
    for rater in range(1, 5):
        scored = [
            (
                JudgeInput(
                    question="맞나요?", evidence=[EvidenceText(id="m1", text=p["premise"])], answer=p["hypothesis"]
                ),
                {"entailment": 5, "neutral": 3, "contradiction": 1}[p["raters"][rater]],
            )
            for p in pairs
        ]
        add_labels(workspace, scored, rater=f"klue-{rater}")
    probes = yaml.safe_load((workspace / "golden" / "probes.yaml").read_text(encoding="utf-8"))
    write_yaml(workspace / "golden" / "probes.yaml", probes | {"probes": probes["probes"][:1]})

    result = pallye("agreement", "--judge", tiny["native"], "--json")
    card = result.json["dimensions"]["groundedness"]
    assert (result.code, card["n"], card["status"]) == (1, 30, "uncertified"), card
    assert card["human_alpha"] > 0.7
