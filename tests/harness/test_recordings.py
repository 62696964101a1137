"""The recorded runs that a newcomer sees first."""

import json
from pathlib import Path

import pytest


@pytest.mark.slow
def test_the_demo_rejects_the_second_run_and_names_what_got_worse(workspace, pallye):
    result = pallye("demo", "--json")
    assert (result.code, result.json["verdict"], result.json["errors"]) == (0, "reject", 0)
    report = Path(result.json["report"]).read_text(encoding="utf-8")
    assert "suncream-why-cpa" in report and "recorded/after" in report


@pytest.mark.slow
def test_the_earlier_recording_still_plays_through_the_gates(workspace, pallye):
    found = pallye("eval", "--model", "recorded/before", "--epochs", 1, "--json").json
    assert found["errors"] == 0 and found["passed"] >= 0.9 * found["cases"] > 40


def test_a_recording_is_never_promoted(workspace, pallye):
    result = pallye("gate", "--model", "recorded/before", "--case", "suncream-last-week-roas", "--first", "--json")
    assert (result.code, result.json["passed"]) == (3, 1)
    assert "A recording" in json.dumps(result.json)
