"""The package as a user gets it, in a new environment outside the checkout."""

import json
import shutil
import subprocess
import sys
import tarfile
import urllib.request
import zipfile
from http.cookiejar import CookieJar
from pathlib import Path

import pytest

from pallye_agent.workspace.files import write_text
from support.served import free_port
from support.suites import ROOT

pytestmark = pytest.mark.install
UV = Path(sys.executable).with_name("uv")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_init_eval_serve_and_inspect_work(source, tmp_path, monkeypatch):
    def run(*command):
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    package, programs = f"pallye @ git+{ROOT.as_uri()}", tmp_path / "env" / "bin"
    if source == "wheel":
        shutil.copytree(ROOT, "clone", ignore=shutil.ignore_patterns(".*", "__pycache__", "reports"))
        for name in ("golden/worlds/client/PRIVATE.csv", "knowledge/PRIVATE.yaml", "conversations/PRIVATE.db"):
            write_text(Path("clone", name), "private")
        # By way of the source archive, so that it is checked too.
        run(UV, "build", "--quiet", "--out-dir", "dist", "clone")
        [package], [archive] = tmp_path.glob("dist/*.whl"), tmp_path.glob("dist/*.tar.gz")
        with zipfile.ZipFile(package) as wheel, tarfile.open(archive) as sources:
            assert not [name for name in wheel.namelist() + sources.getnames() if "PRIVATE" in name]
    run(UV, "venv", "--quiet", "--python", sys.executable, "env")
    run(UV, "pip", "install", "--quiet", "--python", programs / "python", "-c", ROOT / "constraints.txt", package)
    run(programs / "pallye", "init", "workspace")
    monkeypatch.chdir("workspace")

    found = json.loads(run(programs / "pallye", "eval", "--json", "--limit", "5"))
    assert (found["cases"], found["errors"]) == (5, 0) and Path(found["report"]).exists()
    shutil.copy(ROOT / "examples/plain_function.py", "my_agent.py")
    gate = [programs / "pallye", "gate", "--agent", "my_agent:answer", "--json"]
    assert json.loads(subprocess.run(gate, stdout=subprocess.PIPE).stdout)["verdict"] == "reject"
    run(programs / "inspect", "eval", "pallye/golden", "--model", "scripted/good", "--limit", "3", "--display", "none")
    [log] = json.loads(run(programs / "inspect", "log", "list", "--json", "--status", "success"))
    assert log["task"].endswith("golden")

    serve = [programs / "pallye", "serve", "--json", "--port", str(free_port())]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        try:
            [link] = json.loads(server.stdout.readline())["links"].values()
            browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(CookieJar()))
            assert "캠페인" in browser.open(link, timeout=60).read().decode()
        finally:
            server.kill()
