"""A suite of simple cases, and scripted stand-ins for a candidate and a judge."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
WEEK = {"campaign": "suncream", "start": "2026-07-06", "end": "2026-07-12"}
RIGHT = "지난주 ROAS는 199.7%입니다 [m1]."
EVASIVE = "광고 관리자에서 확인해 보세요."


def shared(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"{name} is other people's data and is not part of the project")
    return path


def write_yaml(path, content):
    path.write_text(yaml.safe_dump(content, allow_unicode=True), encoding="utf-8")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def write_case(root, number, **changes):
    case = {
        "id": f"case-{number:02}",
        "purpose": "Gives last week's ROAS.",
        "turns": [f"질문 {number}번째: 지난주 로아스?"],
        "dimensions": ["groundedness"],
        "expect": {"figures": ["199.7%"]},
        "planted": [{"failure": "mental_arithmetic", "says": ["갑절"]}],
    }
    scenario = {"format": 1, "world": "beauty", "campaign": "suncream", "split": "tune" if number % 3 else "holdout"}
    path = root / "golden" / "cases" / f"scenario-{number:02}.yaml"
    write_yaml(path, scenario | {"cases": [case | changes]})
    return path


def simple_suite(root, size):
    shutil.rmtree(root / "golden" / "cases")
    (root / "golden" / "cases").mkdir()
    for entry in (root / "failure_catalog").glob("*.yaml"):
        write_yaml(entry, yaml.safe_load(entry.read_text(encoding="utf-8")) | {"cases": []})
    for number in range(1, size + 1):
        write_case(root, number)


def candidate(answer_to=lambda number: RIGHT):
    """Looks the week up, then gives `answer_to(case number)`. Anything but text is sent as the reply itself."""

    def respond(request):
        answer = answer_to(int(re.search(r"(\d+)번째", request.question)[1])) if request.after_tool else None
        if answer is None:
            return {"get_metrics": WEEK}
        return {"answer": {"text": answer}} if isinstance(answer, str) else answer

    return respond


def grade(score, reason="근거와 맞습니다."):
    return json.dumps({"reason": reason, "score": score}, ensure_ascii=False)
