import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.gating import LENIENT, PRECEDENT, certify, promote
from support.labels import faithful_judge
from support.suites import candidate, write_case

_prepared = {}


@pytest.fixture
def models(stub):
    stub.serve("m", candidate())
    stub.serve("j", faithful_judge)
    return stub


@pytest.fixture
def promoted(workspace, models, pallye, tmp_path_factory):
    """A workspace whose agent has been promoted. It is made once and copied."""
    if not _prepared:
        certify(workspace, pallye, 6, LENIENT)
        write_case(workspace, 1, **PRECEDENT)
        promote(workspace, pallye)
        _prepared["root"] = shutil.copytree(workspace, tmp_path_factory.mktemp("promoted") / "workspace")
    for path in workspace.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    shutil.copytree(_prepared["root"], workspace, dirs_exist_ok=True)
    models.requests.clear()
    return workspace


@pytest.fixture
def gate(pallye, workspace):
    def run(*options):
        baseline = workspace / "reports" / "promoted.json"
        before = baseline.exists() and baseline.read_bytes()
        result = pallye("gate", "--json", *options)
        found = result.json | {"exit": result.code}
        found["unmet"] = {c["name"]: c["detail"] for c in found["conditions"] if c["status"] != "met"}
        # Whatever the path: the baseline moves, and JUnit is green, exactly when the exit code is 0.
        assert (before != (baseline.exists() and baseline.read_bytes())) == (result.code == 0)
        junit = ElementTree.parse(found["junit"])
        assert (junit.findall(".//failure") + junit.findall(".//error") == []) == (result.code == 0)
        assert json.loads(Path(found["receipt"]).read_text(encoding="utf-8"))["verdict"] == found["verdict"]
        assert found["next_step"]
        return found

    return run
