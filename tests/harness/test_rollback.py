"""Going back to the previous promotion, with the command that docs/serving.md gives."""

import re
import shlex
import subprocess

import httpx
import pytest

from support.served import Served, converse
from support.suites import ROOT

pytestmark = pytest.mark.slow
NEW_RULE = "답은 반드시 한 문단으로 씁니다."


def git(*arguments):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *who, *arguments], check=True, capture_output=True, text=True).stdout.strip()


def commit():
    git("add", "--all")
    git("commit", "--message", "Promote")
    return git("rev-parse", "HEAD")


def test_the_previous_promotion_is_restored_with_git_and_served(promoted, models, pallye):
    git("init")
    earlier, run = commit(), pallye("gate", "--verify", "--json").json["run"]
    with (promoted / "agent/prompts/consultant.md").open("a", encoding="utf-8") as prompt:
        prompt.write(f"\n{NEW_RULE}\n")
    (added := promoted / "agent/prompts/added.md").write_text("덧붙임", encoding="utf-8")
    assert pallye("gate").code == 0
    commit()
    pallye("ask", "질문 1번째: 되돌리기 전", "--campaign", "sample", "--user", "가")
    evidence = set((promoted / "reports").glob("[hr]*/**/*.json"))

    [command] = re.findall(r"(?m)^git (restore .*?)(?: +#.*)?$", (ROOT / "docs/serving.md").read_text(encoding="utf-8"))
    git(*shlex.split(command.replace("COMMIT", earlier)))
    assert pallye("gate", "--verify", "--json").json.items() >= {"status": "promoted", "run": run}.items()
    assert not added.exists() and all(path.exists() for path in evidence)

    models.requests.clear()
    server = Served("serve", "--port", 0, "--user", "가")
    try:
        with httpx.Client(base_url=server.said["links"]["가"], timeout=90) as client:
            page = client.get("", params=converse(client, "sample", "질문 1번째: 되돌린 뒤")).text
    finally:
        server.kill()
    assert not server.said["preview"] and 'class="banner"' not in page and "되돌리기 전" in page
    assert models.requests and not any(NEW_RULE in request.text for request in models.requests)
