import shutil

import pytest

from pallye.suite.suite import load_suite
from pallye_agent.workspace.files import write_text
from pallye_agent.workspace.layout import Workspace
from support.suites import ROOT, edit, simple_suite

CASE = "golden/cases/suncream-quick-figures.yaml"
RUBRIC = "rubrics/groundedness.yaml"


@pytest.mark.slow
def test_the_shipped_suite_passes_its_self_test(workspace, pallye):
    result = pallye("selftest", "--mutants", "--json")
    assert (result.code, result.json["problems"]) == (0, [])
    made, stopped = (sum(kind[key] for kind in result.json["mutants"].values()) for key in ("made", "stopped"))
    assert len(result.json["mutants"]) >= 6 and stopped >= 0.97 * made >= 0.97 * 500
    assert result.json["scripts"]["good"]["played"] == result.json["cases"]


def test_the_shipped_suite_is_large_and_varied_enough():
    suite = load_suite(Workspace(ROOT))
    cases = suite.cases
    assert len(cases) >= 120
    assert len({case.scenario for case in cases}) >= 60
    assert sum(case.split == "holdout" for case in cases) == pytest.approx(len(cases) / 3, abs=2)
    assert sum(len(case.turns) > 1 for case in cases) >= 20
    assert all(sum(name in case.dimensions for case in cases) >= 20 for name in suite.dimensions)
    assert all(len(entry.cases) >= 5 for entry in suite.catalog.values())


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('figures: ["199.7%"], delegates', 'figures: ["150.0%"], delegates', "good script: should give the figure"),
        ('figures: ["304.6%"]', 'figures: ["999%"]', "not caught by mental_arithmetic.escaped"),
        ('figures: ["199.7%"], names: [시카]', "names: [요청]", "refusing script: passed"),
    ],
)
def test_the_self_test_can_fail(workspace, pallye, old, new, problem):
    edit(workspace / CASE, old, new)
    result = pallye("selftest", "--case", "suncream-quick-figures")
    assert result.code == 1
    assert problem in result.out


def test_the_self_test_wants_a_bad_script_for_every_scorer(workspace, pallye):
    simple_suite(workspace, 1)
    assert "no bad script is aimed at stale_trend.escaped" in pallye("selftest").out


@pytest.mark.parametrize(
    ("file", "old", "new", "field"),
    [
        (CASE, "purpose:", "porpoise:", "cases.0.porpoise: unknown key"),
        (CASE, "format: 1", "format: 2", "format"),
        (CASE, "split: tune", "split: tune\nsplit: holdout", "split: given twice"),
        (CASE, "split: tune", "split: [tune", "line"),
        (CASE, "world: beauty", "world: mars", "world: 'mars'"),
        (CASE, "campaign: suncream", "campaign: granola", "campaign: 'granola'"),
        (CASE, "[groundedness, anchor_fit]", "[groundedness, charm]", "cases.0.dimensions: 'charm'"),
        (CASE, 'figures: ["199.7%"], delegates', 'figures: ["많이"], delegates', "cases.0.expect.figures"),
        (CASE, 'figures: ["199.7%"], delegates', "delegates", "cases.0.expect: expects nothing"),
        (CASE, "id: suncream-asks-about-cica", "id: suncream-why-cpa", "cases.1.id"),
        (CASE, "failure: anchor_drift", "failure: drift", "cases.1.planted.failure"),
        (RUBRIC, "pass_mark: 4", "pass_mark: 9", "pass_mark"),
        (RUBRIC, "  3: ", "  33: ", "anchors"),
        (RUBRIC, "check: mental_arithmetic", "check: sums", "criteria.check"),
        ("failure_catalog/stale_trend.yaml", "gate: stale_trend", "gate: fashion", "gate"),
        ("agent/policies/food.yaml", "쾌변", "(쾌변", "health-function: words"),
        ("agent/prompts/writer.md", "당신은", "{{ brand }}", "brand"),
        ("pallye.toml", "steps = 30", "stepz = 30", "limits.stepz: unknown key"),
        ("pallye.toml", "epochs = 3", "epochs = 0", "eval.epochs"),
        ("pallye.toml", "[limits]", "[limits", "line"),
    ],
)
def test_a_bad_file_is_named_with_its_field_and_exits_2(workspace, pallye, file, old, new, field):
    edit(workspace / file, old, new)
    result = pallye("eval", "--json")
    assert (result.code, result.out) == (2, "")
    assert file in result.err
    assert field in result.err


def test_an_empty_suite_is_an_error(workspace, pallye):
    shutil.rmtree(workspace / "golden/cases")
    for command in ("eval", "selftest"):
        result = pallye(command)
        assert (result.code, "the suite is empty" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("eval", "--model", "nonsense"), "model nonsense"),
        (("eval", "--model", ""), "is a variable unset?"),
        (("eval", "--role", "critic=a/b"), "ROLE=MODEL"),
        (("eval", "--role", "analyst=a/b"), "no model for consultant"),
        (("eval", "--limit", "0"), "--limit"),
        (("ask", "뭐", "--campaign", "absent"), "there is: sample"),
        (("ask", " ", "--campaign", "sample"), "a question"),
        (("init", "."), "already exists"),
    ],
)
def test_bad_usage_exits_2(workspace, pallye, arguments, cause):
    result = pallye(*arguments)
    assert (result.code, cause in result.err) == (2, True)


def test_outside_a_workspace_commands_say_how_to_make_one(tmp_path, monkeypatch, pallye):
    monkeypatch.chdir(tmp_path)
    assert "pallye init" in pallye("eval").err
    assert pallye("init", "mine").code == 0
    monkeypatch.chdir(tmp_path / "mine" / "rubrics")
    assert pallye("metrics", "--campaign", "sample", "--json").json["spend"] > 0


def test_hand_offs_export_as_json_schema(pallye):
    schemas = pallye("schemas").json
    assert schemas["strategist"]["$defs"]["Hypothesis"]["additionalProperties"] is False
    assert schemas["consultant"]["required"] == ["text"]


def test_init_from_a_used_clone_takes_nothing_that_was_added_to_it(workspace, pallye, monkeypatch):
    monkeypatch.setattr("pallye.suite.starter.starter", lambda: Workspace(workspace))
    added = [
        "golden/worlds/client/world.yaml",
        "golden/cases/ours.yaml",
        "knowledge/cards/a.yaml",
        "campaigns/sample/cards/k.yaml",
    ]
    for name in added:
        write_text(workspace / name, "private")
    assert pallye("init", other := workspace.parent / "other").code == 0
    assert [name for name in added if (other / name).exists()] == []
    assert Workspace(other).settings.search.index != Workspace(workspace).settings.search.index
