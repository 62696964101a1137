"""Fills a workspace as a team would have. It runs among the tests of release 0.1.0, on that release's code."""

import os
import shutil
import time

from support.consultant import export
from support.labels import add_labels, faithful_judge, levelled
from support.suites import candidate, edit, write_case


def test_fill_a_workspace(visit, workspace, stub, pallye):
    edit(workspace / "pallye.toml", "idle_minutes = 30", "idle_minutes = 0.003")
    visitor = visit()
    visitor.upload(export(22))
    visitor.press(visitor.ask("뭘 바꾸지?"), "approve/0")
    visitor.press(visitor.ask("광고비 얼마"), "reject", reasons=["뻔한 말"])
    visitor.press(visitor.ask("카드뉴스 써 줘"), "snapshot", to="a@example.invalid", subject="봄 카드뉴스")
    visitor.ask("담주 화욜부터 올영세일임")
    deadline = time.monotonic() + 60
    while "이렇게 기억해" not in (page := visitor.page()) and time.monotonic() < deadline:
        time.sleep(0.05)
    visitor.press(page, "keep")

    # Six cases of its own, and one shipped file of them.
    for path in (workspace / "golden/cases").rglob("*.yaml"):
        if path.stem != "tonerpad-keywords":
            path.unlink()
    for path in (workspace / "failure_catalog").glob("*.yaml"):
        path.write_text(path.read_text("utf-8").partition("\ncases:")[0] + "\n", "utf-8")
    for number in range(1, 7):
        write_case(workspace, number)
    edit(workspace / "agent/prompts/strategist.md", "\n", "\n우리 브랜드는 존댓말만 씁니다.\n")
    edit(workspace / "pallye.toml", '# default = "PROVIDER/MODEL"', 'default = "openai-api/stub/m"')
    edit(workspace / "pallye.toml", '# judge = "PROVIDER/MODEL"', 'judge = "openai-api/stub/j"')
    for old, new in (("epochs = 3", "epochs = 1"), ("pass_rate = 0.80", "pass_rate = 0.20")):
        edit(workspace / "pallye.toml", old, new)
    simple = candidate()
    stub.serve(
        "m", lambda request: simple(request) if "번째" in request.question else {"answer": {"text": "모릅니다."}}
    )
    stub.serve("j", faithful_judge)
    add_labels(workspace, levelled(30))
    assert pallye("agreement").code == 0
    assert pallye("gate", "--first").code == 0
    shutil.copytree(workspace, os.environ["FILLED_WORKSPACE"])
