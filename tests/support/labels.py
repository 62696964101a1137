"""Made-up labels for temporary workspaces, and a scripted judge that agrees with them."""

import re
from datetime import UTC, datetime, timedelta

from pallye.calibration.scores import open_calibrations
from pallye.labels.store import Item, Label, LabelStore, anchors_of
from pallye_agent.judge.input import JudgeInput
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.layout import Workspace
from support.suites import RIGHT, WEEK, grade, simple_suite, write_case

HOSTILE = '=HYPERLINK("http://example.invalid") <script>alert(1)</script> 답입니다 [m1].'


def only_rubric(root, name="groundedness"):
    for path in (root / "rubrics").glob("*.yaml"):
        if path.stem != name:
            path.unlink()


def two_scripted_cases(root):
    only_rubric(root)
    simple_suite(root, 0)
    for number, text in enumerate((RIGHT, HOSTILE), 1):
        write_case(root, number, good={"consultant": [{"get_metrics": WEEK}, {"answer": {"text": text}}]})
    return root


def add_labels(root, scored, rater="a", origin="run", cases=None, **changes):
    """`scored` pairs exhibits with scores, which go to every dimension."""
    workspace = Workspace(root)
    store, rubrics = LabelStore(workspace.labels), workspace.read_rubrics()
    items, labels, start = [], [], datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=len(store.history()))
    for number, (exhibit, score) in enumerate(scored):
        case = cases[number] if cases else exhibit.digest
        items.append(Item(format=1, case=case, origin=origin, dimensions=list(rubrics), exhibit=exhibit))
        about = {"item": exhibit.digest, "case": case, "origin": origin, "at": start + timedelta(seconds=number)}
        scores = {"scores": dict.fromkeys(rubrics, score), "anchors": {n: anchors_of(r) for n, r in rubrics.items()}}
        labels.append(
            Label(**{"format": 1, "rater": rater, "kind": "human", "draw": "random"} | about | scores | changes)
        )
    store.record(list(zip(items, labels, strict=True)))


def levelled(count, start=0):
    """Answers that state the score that they deserve."""
    numbers = range(start, start + count)
    return [
        (JudgeInput(question=f"질문 {n}", evidence=[], answer=f"답 {n} (수준 {n % 5 + 1})"), n % 5 + 1) for n in numbers
    ]


def deserved(request):
    answer = request.exhibit["answer"]
    stated = re.search(r"\(수준 (\d)\)", answer)
    return int(stated[1]) if stated else 5 if re.search(r"\[[a-z]1\]", answer) else 1


def faithful_judge(request):
    return grade(deserved(request))


def read_offline(root, model, score=lambda level: level):
    """Stores the scores of a judge that fails every probe's answer, and returns its calibration."""
    calibration = open_calibrations(Workspace(root), model)["groundedness"]
    answers = {key: calibration.dataset.inputs[key].answer for key in calibration.unread}
    scores = {key: score(int(answer[-2])) if "(수준 " in answer else 1 for key, answer in answers.items()}
    calibration.record({key: Grade(reason="이유", score=given) for key, given in scores.items()})
    return open_calibrations(Workspace(root), model)["groundedness"]
