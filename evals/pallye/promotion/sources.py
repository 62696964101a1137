"""The runs that `pallye compare` takes: a run's folder, a receipt, an Inspect log or a table."""

from collections import defaultdict
from math import isnan
from pathlib import Path

from pallye.promotion.outcomes import Count, Outcome, Outcomes
from pallye.promotion.receipt import DECISION_FILE, read_receipt
from pallye.promotion.stored import ANSWERS_FILE, ComparedRun, read_answers
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import read_text
from pallye_agent.workspace.layout import Workspace

_WORDS = (
    dict.fromkeys(("true", "pass", "passed", "yes", "y", "c", "o", "통과", "참"), "1")
    | dict.fromkeys(("false", "fail", "failed", "no", "n", "i", "x", "실패", "거짓"), "0")
    | dict.fromkeys(("error", "skipped", "오류"), "")
)


def _read_table(path: Path) -> Outcomes:
    # Importing pandas takes a third of a second, which a run does not need.
    from pallye_agent.workspace.tables.table import read_columns
    from pallye_agent.workspace.tables.values import MISSING, read_numbers

    columns = read_columns(path, ["case", "passed"], ["scenario", "split"])
    position = columns.at["passed"]
    columns.table.cells[position] = columns.text("passed").str.casefold().replace(_WORDS | dict.fromkeys(MISSING, ""))
    passed = read_numbers(columns.table, [position], small=True)[position]
    columns.refuse("passed", passed.notna() & ~passed.between(0, 1), "is not true, false or a share from 0 to 1")
    names, scenarios, splits = columns.filled("case"), columns.text("scenario"), columns.text("split").str.casefold()
    columns.refuse(
        "scenario", scenarios != scenarios.groupby(names).transform("first"), "is this case's second scenario"
    )
    counts: dict[str, Count] = defaultdict(Count)
    cases = {}
    for name, scenario, split, value in zip(names, scenarios, splits, passed, strict=True):
        count = counts[name]
        count.answers += 1
        count.errors += isnan(value)
        count.passed += 0 if isnan(value) else value
        cases[name] = Outcome(
            scenario=scenario or None, split="holdout" if split == "holdout" else "tune", epochs=count
        )
    return Outcomes(label=path.name, cases=cases)


def _read_log(path: Path) -> ComparedRun:
    # Importing Inspect takes a second.
    from pallye.promotion.logs import read_log

    return read_log(path)


def _of_receipt(path: Path, workspace: Workspace | None) -> ComparedRun:
    receipt = read_receipt(path)
    folder = workspace.runs / receipt.run if workspace and path.name != DECISION_FILE else path.parent
    answers = read_answers(receipt.run, folder / ANSWERS_FILE, *([workspace.promoted_answers] if workspace else []))
    # A run of release 0.1.0 has its answers in its log alone.
    if answers is None and (log := next(folder.glob("*.eval"), None)):
        answers = _read_log(log).answers
    return ComparedRun(receipt.outcomes, answers)


def read_run(path: Path, workspace: Workspace | None) -> ComparedRun:
    if path.is_dir():
        if not (path / DECISION_FILE).exists():
            raise InputError(f"{path}: not the folder of a finished run; it has no {DECISION_FILE}")
        return _of_receipt(path / DECISION_FILE, workspace)
    if path.suffix.lower() == ".json" and '"checksum"' in read_text(path)[-200:]:
        return _of_receipt(path, workspace)
    return _read_log(path) if path.suffix.lower() in (".eval", ".json") else ComparedRun(_read_table(path), None)
