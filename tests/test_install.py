"""The package as a user gets it, in a new environment outside the checkout."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tarfile
import urllib.request
import zipfile
from http.cookiejar import CookieJar
from pathlib import Path

import pytest
import yaml

from pallye_agent.workspace.files import write_text
from support.consultant import export
from support.gating import LENIENT, certify, promote
from support.labels import faithful_judge
from support.served import free_port
from support.suites import EVASIVE, ROOT, candidate, edit, write_case

pytestmark = pytest.mark.install
UV = Path(sys.executable).with_name("uv")


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The programs of an environment with no extra. The tests share it, so that its dependencies compile once."""
    run(UV, "venv", "--quiet", "--python", sys.executable, folder := tmp_path_factory.mktemp("env"))
    return folder / "bin"


def install(programs, package):
    options = ("--python", programs / "python", "--reinstall-package", "pallye", "-c", ROOT / "constraints.txt")
    run(UV, "pip", "install", "--quiet", *options, package)
    run(programs / "pallye", "init", "workspace")
    os.chdir("workspace")


def test_a_wheel_with_no_extra_does_the_main_work(programs, tmp_path, stub):
    shutil.copytree(ROOT, "clone", ignore=shutil.ignore_patterns(".*", "__pycache__", "reports"))
    for name in ("golden/worlds/client/PRIVATE.csv", "knowledge/PRIVATE.yaml", "conversations/PRIVATE.db"):
        write_text(Path("clone", name), "private")
    shutil.copytree(ROOT / ".github", "clone/.github")
    # By way of the source archive, so that it is checked too.
    run(UV, "build", "--quiet", "--out-dir", "dist", "clone")
    [package], [archive] = tmp_path.glob("dist/*.whl"), tmp_path.glob("dist/*.tar.gz")
    with zipfile.ZipFile(package) as wheel, tarfile.open(archive) as sources:
        assert not [name for name in wheel.namelist() + sources.getnames() if "PRIVATE" in name]
    install(programs, package)

    Path("a.csv").write_text(export(2), encoding="utf-8")
    assert json.loads(run(programs / "pallye", "import", "a.csv", "--campaign", "a", "--json"))["rows"] == 4
    model = stub.serve("m", lambda request: {"answer": {"text": EVASIVE}})
    found = json.loads(run(programs / "pallye", "eval", "--json", "--limit", "5", "--model", model, "--epochs", "1"))
    assert (found["cases"], found["errors"]) == (5, 0) and Path(found["report"]).exists()
    shutil.copy(ROOT / "examples/plain_function.py", "my_agent.py")
    gate = [programs / "pallye", "gate", "--agent", "my_agent:answer", "--json"]
    assert json.loads(subprocess.run(gate, stdout=subprocess.PIPE).stdout)["verdict"] == "reject"

    serve = [programs / "pallye", "serve", "--json", "--port", str(free_port())]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        try:
            [link] = json.loads(server.stdout.readline())["links"].values()
            browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(CookieJar()))
            assert "캠페인" in browser.open(link, timeout=60).read().decode()
        finally:
            server.kill()

    edit(Path("pallye.toml"), "[tracing]\n", f'[tracing]\nendpoint = "{stub.url}"\n')
    refused = subprocess.run([programs / "pallye", "ask", "어때?", "--campaign", "a"], capture_output=True, text=True)
    assert refused.returncode == 2 and "`tracing` extra" in refused.stderr
    program, *arguments = shlex.split(refused.stderr.splitlines()[-1])
    run(UV.with_name(program), *arguments)
    run(programs / "python", "-c", "from pallye_agent.workspace.extras import *; require_extra('tracing', '')")


def test_a_git_url_installs_the_starter_and_inspects_tasks(programs):
    install(programs, f"pallye @ git+{ROOT.as_uri()}")
    run(programs / "inspect", "eval", "pallye/golden", "--model", "scripted/good", "--limit", "3", "--display", "none")
    [log] = json.loads(run(programs / "inspect", "log", "list", "--json", "--status", "success"))
    assert log["task"].endswith("golden")


def test_the_workflows_steps_run_in_a_fresh_clone(tmp_path, monkeypatch, stub, pallye):
    """The `run` steps as they are written, in a new environment. The models are scripted, and the labels made up."""
    root = tmp_path / "workspace"
    assert pallye("init", root).code == 0
    monkeypatch.chdir(root)
    stub.serve("m", candidate())
    stub.serve("j", faithful_judge)
    stub.serve("worse", candidate(lambda number: EVASIVE))
    certify(root, pallye, 6, LENIENT)
    promote(root, pallye)
    workflow = yaml.safe_load(Path(".github/workflows/promotion.yml").read_text(encoding="utf-8"))
    # YAML reads `on` as true.
    assert workflow[True]["pull_request"] is None
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    secrets = "\n".join(f"{name}={os.environ[name]}" for name in ("STUB_BASE_URL", "STUB_API_KEY"))
    outside = {name: value for name, value in os.environ.items() if not name.startswith(("STUB_", "PYTHONPATH"))}
    # Compiling every installed file would take minutes, and few of them are imported.
    outside["PIP_COMPILE"] = "false"

    def job(name, first_step=0):
        clone, summary = tmp_path / name, tmp_path / f"{name}.md"
        git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.invalid"]
        for command in (["init"], ["add", "-A"], ["commit", "-m", name], ["clone", ".", clone]):
            subprocess.run([*git, *command], check=True, capture_output=True)
        path = f"{tmp_path / 'env/bin'}{os.pathsep}{os.defpath}"
        env = outside | {"PATH": path, "PALLYE_ENV": secrets, "GITHUB_STEP_SUMMARY": str(summary)}
        stub.requests.clear()
        for script in [step["run"] for step in workflow["jobs"]["gate"]["steps"] if "run" in step][first_step:]:
            if code := subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=clone, env=env).returncode:
                break
        return code, len(stub.requests), summary.read_text(encoding="utf-8")

    assert job("unchanged")[:2] == (0, 0)
    extras = "from pallye_agent.workspace import extras; [extras.require_extra(name, '') for name in extras._MODULES]"
    run(tmp_path / "env/bin/python", "-c", extras)
    write_case(root, 7)
    code, calls, summary = job("new-case", first_step=1)
    assert (code, calls, "pallye: Promote" in summary) == (0, 3, True)
    edit(root / "pallye.toml", "stub/m", "stub/worse")
    code, _, summary = job("swap", first_step=1)
    assert (code, "pallye: Reject" in summary, "case-02" in summary) == (1, True, True)
