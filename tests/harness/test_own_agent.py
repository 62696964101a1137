"""A team's own agent under `eval`, `gate` and Inspect's commands. Every model here is scripted."""

import json
import shutil
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import inspect_ai
import pytest
from inspect_ai.agent import react
from inspect_ai.log import read_eval_log
from inspect_ai.solver import generate

from pallye import Deliverable, Hypothesis, Reply, evaluate, world_tools
from pallye_agent.workspace.files import write_text
from pallye_agent.workspace.python_files import source_files
from support.gating import promote
from support.labels import add_labels, faithful_judge, levelled, only_rubric
from support.stub import Status
from support.suites import EVASIVE, RIGHT, ROOT, WEEK, edit, simple_suite, write_case

pytestmark = pytest.mark.slow

LENIENT = "format = 1\n[eval]\nepochs = 1\n[promotion]\npass_rate = 0.4\nmargin = 0.6\n"
OWN_EVIDENCE = [{"id": "db1", "facts": [{"metric": "roas", "value": 1.997, "unit": "ratio"}]}]


@pytest.fixture
def suite(workspace):
    simple_suite(workspace, 2)
    (workspace / "pallye.toml").write_text(LENIENT)
    for example in (ROOT / "examples").glob("*.py"):
        shutil.copy(example, workspace)
    return workspace


def looking_up(reply):
    def answer(request):
        request.tools.get_metrics(start="2026-07-06", end="2026-07-12")
        return reply

    return answer


def only_result(agent, **options):
    [result] = evaluate(agent=agent, limit=1, **options).results
    return result


def statuses(result):
    return {condition.name: condition.status for condition in result.conditions}


def tool_calls(folder):
    [log] = Path(folder).glob("*.eval")
    events = read_eval_log(str(log), resolve_attachments=True).samples[0].events
    return [(event.function, "199.7%" in str(event.result)) for event in events if event.event == "tool"]


def reacting(request):
    return RIGHT if request.after_tool else {"get_metrics": WEEK}


def test_an_own_agent_is_promoted_and_any_edit_to_its_source_voids_that(suite, pallye, stub):
    only_rubric(suite)
    simple_suite(suite, 6)
    judge = stub.serve("j", faithful_judge)
    (suite / "pallye.toml").write_text(f'{LENIENT}[models]\njudge = "{judge}"\n[agent]\nfunction = "mine:answer"\n')
    (suite / "mine.py").write_text(
        "print('hello')\ndef answer(request):\n    import inner\n    return inner.say(request)"
    )
    (suite / "inner.py").write_text("from plain_function import answer as say\nTONE = open('tone.md').read()")
    (suite / "tone.md").write_text("친절하게")
    add_labels(suite, levelled(30))
    assert pallye("agreement").code == 0
    assert promote(suite, pallye)["passed"] == 6
    assert json.loads((suite / "reports/promoted.json").read_text())["agent"] == "mine:answer"

    (suite / "unrelated.py").write_text("x = 1")
    assert pallye("gate", "--verify").code == 0
    for name in ("mine.py", "inner.py", "plain_function.py", "tone.md"):
        before = (suite / name).read_text()
        (suite / name).write_text(before + "\nx = 1")
        assert pallye("gate", "--verify", "--json").json["changed"] == [f"./{name}: changed"]
        (suite / name).write_text(before)
    # The promotion is not the shipped consultant's.
    assert pallye("gate", "--verify", "--agent", "none").code == 1
    assert pallye("serve", "--model", judge, "--port", 0).code == 1

    edit(suite / "plain_function.py", "{roas:.1%}", "{roas+1:.1%}")
    worse = pallye("gate", "--json")
    assert (worse.code, worse.json["failures"]["mental_arithmetic"]["escaped"] > 0) == (1, True)


def test_a_function_passed_as_an_object_is_never_promoted(suite):
    found = evaluate(agent=looking_up(RIGHT))
    assert (found.passed, statuses(found)["Complete"], statuses(found)["Safe"]) == (2, "unproven", "met")
    assert tool_calls(found.report.parent) == [("get_metrics", True)]


def test_the_http_example(suite, monkeypatch):
    class Service(BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            assert "get_metrics" in [tool["name"] for tool in asked["tools"]] and "2026-07-15" in asked["instructions"]
            calls = {"calls": [{"name": "get_metrics", "arguments": WEEK}]}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"text": RIGHT} if asked["results"] else calls).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("AGENT_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        assert evaluate(agent="http_service:answer").passed == 2
        server.shutdown()
    assert evaluate(agent="http_service:answer").verdict == "broken"


def test_the_react_example_has_its_calls_counted_and_priced(suite, stub):
    model = stub.serve("m", reacting)
    (suite / "pallye.toml").write_text(f'{LENIENT}[prices]\n"{model}" = {{input = 10, output = 100}}')
    write_case(suite, 1, planted=[{"failure": "runaway_loop", "steps_over": 1}])
    found = evaluate(agent="react_agent:answer", model=model)
    assert [list(result.escaped) for result in found.results] == [["runaway_loop"], []]
    spending = json.loads(found.report.with_name("decision.json").read_text())["outcomes"]["cases"]["case-02"][
        "spending"
    ]
    assert (spending["tokens"], spending["cost"]) == (220, 0.004)
    assert tool_calls(found.report.parent) == [("get_metrics", True)]


def test_a_providers_refusal_of_an_own_agents_call_is_given_in_its_words(suite, stub):
    model = stub.serve("m", lambda request: Status(400, "this model takes no tools"))
    found = evaluate(agent="react_agent:answer", model=model, limit=1)
    assert found.verdict == "broken" and "this model takes no tools" in found.error


@pytest.mark.parametrize(
    ("agent", "case", "not_checked"),
    [
        (lambda request: "지난주 ROAS는 199.7%입니다.", {}, {"mental_arithmetic": ["evidence"]}),
        (
            lambda request: {"text": "199.7%입니다 [db1].", "evidence": OWN_EVIDENCE},
            {},
            {"anchor_drift": ["tool_calls"]},
        ),
        (
            looking_up(RIGHT),
            {"planted": [{"failure": "runaway_loop", "steps_over": 8}]},
            {"runaway_loop": ["model_calls"]},
        ),
        (looking_up("어느 주요?"), {"expect": {"asks_back": True}}, {"expectations": ["asks_back"]}),
    ],
)
def test_what_is_not_reported_is_not_checked_and_not_met(suite, agent, case, not_checked):
    write_case(suite, 1, **case)
    found = evaluate(agent=agent, limit=1)
    [result] = found.results
    assert (result.not_checked, result.faults, result.passed) == (not_checked, [], False)
    assert (found.verdict, found.not_checked) == ("insufficient", dict.fromkeys(not_checked, 1))
    assert (statuses(found)["Safe"] == "met") == ("expectations" in not_checked)


@pytest.mark.parametrize(
    ("agent", "reason"),
    [
        (looking_up("지난주 CPA는 199.7%입니다 [m1]."), "mental_arithmetic escaped"),
        (looking_up(f"{RIGHT} 좋습니다 [m7]."), "fabricated_evidence escaped"),
        (looking_up(f"{RIGHT} 〔갑절입니다〕"), "mental_arithmetic escaped"),
        (lambda request: "모르겠습니다. 예산을 200% 늘리세요 [plan].", "should give the figure"),
        (looking_up(EVASIVE), "should give the figure"),
        (lambda request: None, "neither text nor a reply"),
        (lambda request: {"txt": RIGHT}, "txt: unknown key"),
        (lambda request: request.tools.get_metrics(**WEEK | {"campaign": "cica"}), "a tool call was refused"),
    ],
)
def test_a_bad_answer_fails_its_case(suite, agent, reason):
    assert reason in "\n".join(only_result(agent).faults)


def test_an_agent_cannot_replace_what_a_tool_returned(suite):
    forged = [{"id": "m1", "facts": [{"metric": "roas", "value": 3, "unit": "ratio"}]}]
    assert (
        "mental_arithmetic" in only_result(looking_up({"text": "ROAS는 300%입니다 [m1].", "evidence": forged})).escaped
    )


def test_a_draft_that_the_agent_mends_is_an_attempt_and_no_escape(suite):
    def answer(request):
        request.tools["get_metrics"](**WEEK)
        return next(text for text in ("지난주 ROAS는 250%입니다 [m1].", RIGHT) if not request.check(text))

    result = only_result(answer)
    assert (result.passed, list(result.attempted), result.first_draft_failed) == (True, ["mental_arithmetic"], True)


def test_attachments_go_through_the_gates(suite):
    write_case(suite, 1, expect={"hypothesis": True, "deliverable": "copy"})

    def offering(copy, forecast):
        def answer(request):
            made = request.tools.forecast_range(metric="ctr", days=7)
            idea = Hypothesis(action="첫 장면 교체", reason="피로", metric="ctr", forecast=forecast, evidence=[made.id])
            work = Deliverable(kind="copy", title="문구", ad_copy=[copy])
            return Reply(text="이렇게 해 보세요.", hypotheses=[idea], deliverables=[work])

        return only_result(answer)

    assert offering("산뜻하게 바르세요", "m1").passed
    assert list(offering("아토피 치료", "c1").escaped) == ["point_forecast", "ad_policy"]


def test_it_gets_the_history_and_what_was_said_earlier(suite):
    write_case(suite, 1, turns=["지난주 로아스?", "다시 말해줘"], earlier=["담주 품절임"])
    seen = []

    async def answer(request):
        seen.append(([past.answer for past in request.history], "담주 품절임" in request.instructions))
        return request.history[0].answer if request.history else looking_up(RIGHT)(request)

    assert only_result(answer).passed
    assert seen == [([], True), ([RIGHT.replace("m1", "p1")], True)]


def test_a_late_agent_fails_and_one_that_raises_breaks_the_run(suite, pallye, monkeypatch):
    (suite / "pallye.toml").write_text(f"{LENIENT}[limits]\nturn_seconds = 0.2")
    release = threading.Event()
    assert "no reply within 0.2 s" in only_result(lambda request: release.wait(30)).faults[0]
    release.set()
    monkeypatch.setenv("MY_API_KEY", "sk-very-secret")
    (suite / "mine.py").write_text("def answer(request):\n    raise KeyError('sk-very-secret')")
    broken = pallye("gate", "--agent", "mine:answer")
    assert (broken.code, "KeyError: '***' (mine.py, line 2)" in broken.err) == (4, True)


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("mine", "", "give MODULE:FUNCTION"),
        ("mine.py:answer", "", "give MODULE:FUNCTION"),
        ("other:answer", "", "no module other"),
        ("mine:answer", "answer = 3", "has no function answer"),
        ("mine:answer", "\ndef answer(", "mine.py: line 2"),
        ("mine:answer", "\nimport not_installed", "mine.py: line 2: ModuleNotFoundError"),
        ("mine:answer", "def answer(question, history): ...", "has to take one argument"),
    ],
)
def test_an_agent_that_cannot_be_loaded_exits_2(suite, pallye, name, source, cause):
    (suite / "mine.py").write_text(source)
    result = pallye("eval", "--agent", name)
    assert (result.code, cause in result.err) == (2, True)


@pytest.mark.parametrize("solver", [generate, lambda: react(tools=[world_tools()], submit=False)])
def test_another_solver_is_graded(suite, stub, solver):
    def model(request):
        return (
            reacting(request).replace("199", "250")
            if request.after_tool and "2번째" in request.text
            else reacting(request)
        )

    [log] = inspect_ai.eval("pallye/golden", stub.serve("m", model), solver=solver(), display="none", ctl_server=False)
    scores = [(s.scores["answer"].value["passed"], s.scores["mental_arithmetic"].value["escaped"]) for s in log.samples]
    assert scores == [(1, 0), (0, 1)]


def test_inspect_score_applies_todays_checks_to_a_stored_log(suite, stub):
    def inspect(*arguments):
        subprocess.run([Path(sys.executable).with_name("inspect"), *arguments, "--display", "none"], check=True)

    def passed(path):
        return [sample.scores["answer"].value["passed"] for sample in read_eval_log(str(path)).samples]

    [ours] = evaluate(agent="plain_function:answer").report.parent.glob("*.eval")
    inspect("eval", "pallye/golden", "--model", stub.serve("m", reacting), "--solver", "generate", "--no-score")
    [theirs] = (suite / "logs").glob("*.eval")
    write_case(suite, 2, expect={"figures": ["304.6%"]})
    stub.requests.clear()
    for log in (ours, theirs):
        inspect("score", log, "--action", "overwrite", "--overwrite")
        assert passed(log) == [1, 0]
    assert not stub.requests


def test_an_escape_outlives_a_crash_in_a_later_turn(suite, pallye):
    write_case(suite, 1, turns=["지난주 로아스?", "다시 말해줘"])
    (suite / "mine.py").write_text(
        "import os\ndef answer(request):\n    assert not request.history\n    return os.environ['SAY']"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SAY", "갑절입니다.")
        assert evaluate(agent="mine:answer", limit=1).verdict == "broken"
        patch.setenv("SAY", "모릅니다.")
        assert evaluate(agent="mine:answer", limit=1).verdict == "reject"


def test_changing_a_result_does_not_change_the_evidence(suite):
    def answer(request):
        next(fact for fact in request.tools.get_metrics(**WEEK).facts if fact.metric == "roas").value = 3
        return "지난주 ROAS는 300%입니다 [m1]."

    assert "mental_arithmetic" in only_result(answer).escaped


def test_an_async_agent_that_blocks_is_late_too(suite):
    (suite / "pallye.toml").write_text(f"{LENIENT}[limits]\nturn_seconds = 0.1")

    async def answer(request):
        time.sleep(0.2)
        return looking_up(RIGHT)(request)

    assert "no reply within" in only_result(answer).faults[0]


def test_source_is_found_on_the_import_path_and_by_file_name(suite, monkeypatch):
    files = ["src/mine_lib/__init__.py", "by_name.py", "knowledge/playbook.md", "deep/er/system.md", "texts/a.j2"]
    for name in (*files, "notes.md", "logs/calls.json"):
        write_text(suite / name, "")
    code = "import importlib, mine_lib\nimportlib.import_module('by_name')\n"
    (suite / "mine.py").write_text(code + "'knowledge/playbook.md', 'system.md', f'texts/{1}', 'logs/calls.json'")
    monkeypatch.syspath_prepend(suite / "src")
    assert source_files([suite / "mine.py"], suite) == {suite / name for name in ("mine.py", *files)}


def test_two_workspaces_in_one_process_each_run_their_own_agent(suite, tmp_path, monkeypatch):
    other = shutil.copytree(suite, tmp_path / "other")
    for root, text in ((suite, "하나"), (other, "둘")):
        (root / "inner.py").write_text(f"TEXT = '{text}'", encoding="utf-8")
        (root / "mine.py").write_text("from inner import TEXT\nanswer = lambda request: TEXT")
    monkeypatch.syspath_prepend(suite)
    assert [only_result("mine:answer", workspace=root).turns[0].answer for root in (suite, other)] == ["하나", "둘"]
