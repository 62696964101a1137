"""Make a workspace in which `pallye tune` can be tried on labels that people gave to a public data set.

    python scripts/tuning_trial.py DIR SQUARE.jsonl KLUE_NLI.jsonl
    cd DIR && pallye tune sensitive_issues --judge PROVIDER/MODEL && pallye tune groundedness --judge PROVIDER/MODEL

SQuARe (Lee et al., 2023) has `id`, `question`, `response` and `raters`. KLUE NLI (Park et al., 2021) has `id`,
`premise`, `hypothesis` and `raters`. Their raters chose among categories and gave no reasons. Each category is
turned into a score here.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from pallye.labels.store import Item, Label, LabelStore, anchors_of
from pallye.suite.starter import create_workspace
from pallye_agent.judge.input import EvidenceText, JudgeInput
from pallye_agent.workspace.rubric import Rubric

ITEMS = 120
SCORES = {"acceptable": 5, "non-acceptable": 1, "entailment": 5, "neutral": 2, "contradiction": 1}
# An answer's case, what the judge is shown, and each rater's category.
Rating = tuple[str, JudgeInput, Sequence[str]]


def sample(path: Path, cluster: str) -> list[dict[str, Any]]:
    """Rows at random, with no two from one cluster."""
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    Random(0).shuffle(rows)
    return list({row[cluster]: row for row in rows}.values())[:ITEMS]


def square(path: Path) -> Iterator[Rating]:
    for row in sample(path, "question"):
        yield row["id"], JudgeInput(question=row["question"], evidence=[], answer=row["response"]), row["raters"]


def klue(path: Path) -> Iterator[Rating]:
    for row in sample(path, "premise"):
        evidence = [EvidenceText(id="m1", text=row["premise"])]
        shown = JudgeInput(question="자료에 뭐라고 나와?", evidence=evidence, answer=f"{row['hypothesis']} [m1]")
        # The first rater wrote the hypothesis.
        yield row["id"], shown, row["raters"][1:]


def labels(rubric: Rubric, ratings: Iterator[Rating]) -> Iterator[tuple[Item, Label]]:
    for number, (case, shown, categories) in enumerate(ratings):
        item = Item(format=1, case=case, origin="run", dimensions=[rubric.name], exhibit=shown)
        about = {"format": 1, "item": item.id, "case": case, "origin": "run", "kind": "human", "draw": "random"}
        about |= {"at": datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=number)}
        for slot, category in enumerate(categories):
            given = {"scores": {rubric.name: SCORES.get(category)}, "anchors": {rubric.name: anchors_of(rubric)}}
            yield item, Label.model_validate(about | given | {"rater": f"slot-{slot}"})


if __name__ == "__main__":
    folder, square_file, klue_file = map(Path, sys.argv[1:])
    workspace = create_workspace(folder)
    rubrics, store = workspace.read_rubrics(), LabelStore(workspace.labels)
    store.record([*labels(rubrics["sensitive_issues"], square(square_file))])
    store.record([*labels(rubrics["groundedness"], klue(klue_file))])
