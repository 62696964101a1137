"""A release of pallye keeps a promotion if the promoted run's replies give the same requests and answers."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import pallye_agent
from pallye.promotion.fingerprint import OUTSIDE_THE_TURN
from pallye.promotion.meaning import meanings
from pallye.suite.suite import load_suite
from pallye.tasks.journal import Journal
from pallye.tasks.sameness import is_same_answer
from pallye.tasks.scripted import Scripted, scripted_models
from pallye.tasks.solver import play_recorded
from pallye_agent.core.agent import Agent
from pallye_agent.models.recording import CallRecorder
from pallye_agent.workspace.layout import Workspace
from support.suites import RIGHT, candidate, edit, grade


@pytest.mark.parametrize(
    ("kind", "one", "other", "same"),
    [
        ("yaml", "a: [1, 2]\nb: x y", '# note\r\na:\r\n  - 1\r\n  - 2\r\n"b": >-\r\n  x\r\n  y', True),
        ("yaml", "a: 1", "a: '1'", False),
        ("yaml", "a: |\n  x\n  # y", "a: |\n  x", False),
        ("yaml", "a: [", "a:  [", False),
        ("prompt", "가\n나", "{# 주석 #}\n가\r\n나\n", True),
        ("prompt", "가\n", "가\n{# 주석 #}\n", True),
        ("prompt", "{% include 'a' %}\n", "{% include 'a' %}\n{# 주석 #}\n", True),
        ("prompt", "# 제목\n가", "가", False),
        ("prompt", "가 나", "가  나", False),
        ("code", "def f(a): return (a)", "def f(a):\n    # why\n    return a\n", True),
        ("code", "x = 1", "x = 1.0", False),
        ("code", "x = None", "x = 'None'", False),
        ("code", "def f():\n 'a'", "def f():\n 'b'", False),
        ("library", "'a'\ndef f():\n 'a'\n g()", "def f():\n 'b'\n g()", True),
        ("library", "class A:\n 'a'", "class A:\n 'b'", False),
    ],
)
def test_a_hash_follows_meaning(tmp_path, kind, one, other, same):
    (tmp_path / "one").write_bytes(one.encode())
    (tmp_path / "other").write_bytes(other.encode())
    assert (len(set(meanings((path, kind) for path in tmp_path.glob("o*")).values())) == 1) == same


@pytest.mark.slow
def test_the_turn_imports_nothing_that_a_promotion_leaves_out():
    script = "import sys, pallye_agent.core.turn, pallye_agent.core.custom_agent; print(*sys.modules)"
    names = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    own = [name.removeprefix("pallye_agent.").replace(".", "/") for name in names if name.startswith("pallye_agent.")]
    assert "core/loop" in own and not [name for name in own if name.startswith(OUTSIDE_THE_TURN)]


@pytest.fixture
def release(promoted, tmp_path):
    """Edits a copy of the agent's package, and runs a command on it."""
    package = tmp_path / "release" / "pallye_agent"
    shutil.copytree(Path(pallye_agent.__file__).parent, package)

    def run(*arguments, **edits):
        for name, (old, new) in edits.items():
            edit(package / name, old, new)
        path = os.pathsep.join([str(package.parent), os.environ.get("PYTHONPATH", "")])
        command = [sys.executable, "-m", "pallye", *arguments, "--json"]
        return json.loads(subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, stdout=subprocess.PIPE).stdout)

    return run


@pytest.mark.slow
def test_a_refactoring_keeps_the_promotion_and_its_history(promoted, models, release):
    edits = {
        "core/turn.py": ('"""Answer one question.', '# A comment.\n    """Answers a question.'),
        "app/pages/render.py": ("import math", "import math\n\nNEW = 1"),
        "core/loop.py": ("_log = ", "NEW = 1\n_log = "),
    }
    shutil.rmtree(promoted / "reports" / "runs")
    models.pings.clear()
    found = release("gate", "--verify", **edits)
    assert (found["status"], found["replayed"]) == ("promoted", ["pallye_agent/core/loop.py: changed"])
    assert models.requests + models.pings == []
    models.serve("m", candidate(lambda number: f"{RIGHT} 갑절입니다."))
    release("eval", "--case", "case-02")
    assert release("gate", "--verify")["status"] == "withdrawn"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("core/agent.py", "끝에 따로", "마지막에 따로", "is sent another request"),
        (
            "core/turn.py",
            "    return state.record",
            '    state.record.answer += "!"\n    return state.record',
            "differs",
        ),
        ("models/calls.py", "_REASONING = ", "NEW = 1\n_REASONING = ", "models/calls.py: changed"),
    ],
)
def test_other_requests_or_answers_void_it_and_so_does_doubt(release, name, old, new, cause):
    found = release("gate", "--verify", **{name: (old, new)})
    assert found["status"] == "void" and cause in found["changed"][-1]


@pytest.mark.slow
def test_with_no_recorded_replies_nothing_is_proved(promoted, release):
    shutil.rmtree(promoted / "reports" / "promoted")
    assert release("gate", "--verify", **{"core/loop.py": ("_log = ", "NEW = 1\n_log = ")})["status"] == "void"


@pytest.mark.slow
def test_every_good_script_replays_whichever_role_finishes_first(workspace, monkeypatch):
    suite, agent, random, journal = (
        load_suite(Workspace(workspace)),
        Agent.load(Workspace(workspace)),
        Random(0),
        Journal(),
    )

    async def unevenly(self, *arguments, real=Scripted.generate, **options):
        await asyncio.sleep(random.random() / 100)
        return await real(self, *arguments, **options)

    async def replays(case):
        models = scripted_models(case.good | {"judge": [grade(5)]}, [*agent.roles, "memory", "judge"])
        turns = await play_recorded(case, suite, agent.using(models), recorder := CallRecorder())
        journal.keep_answer(case, 1, (turns, 0))
        journal.keep_calls(case, 1, recorder.calls)
        again = await play_recorded(
            case, suite, agent.using(models), CallRecorder(journal.calls(case, 1), offline=True)
        )
        return is_same_answer(again, journal.answer(case, 1)[0])

    monkeypatch.setattr(Scripted, "generate", unevenly)
    assert [case.id for case in suite.cases if not asyncio.run(replays(case))] == []
