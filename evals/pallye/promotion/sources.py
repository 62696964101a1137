"""The runs that `pallye compare` takes: a run's folder, a receipt, an Inspect log or a table."""

from collections import defaultdict
from pathlib import Path

import pandas as pd

from pallye.promotion.outcomes import Count, Outcome, Outcomes
from pallye.promotion.receipt import DECISION_FILE, read_receipt
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import read_text
from pallye_agent.workspace.tables.table import read_columns
from pallye_agent.workspace.tables.values import MISSING, read_numbers

_WORDS = (
    dict.fromkeys(("true", "pass", "passed", "yes", "y", "c", "o", "통과", "참"), "1")
    | dict.fromkeys(("false", "fail", "failed", "no", "n", "i", "x", "실패", "거짓"), "0")
    | dict.fromkeys(("error", "skipped", "오류", *MISSING), "")
)


def _read_table(path: Path) -> Outcomes:
    columns = read_columns(path, ["case", "passed"], ["scenario", "split"])
    position = columns.at["passed"]
    columns.table.cells[position] = columns.text("passed").str.casefold().replace(_WORDS)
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
        count.errors += pd.isna(value)
        count.passed += 0 if pd.isna(value) else value
        cases[name] = Outcome(
            scenario=scenario or None, split="holdout" if split == "holdout" else "tune", epochs=count
        )
    return Outcomes(label=path.name, cases=cases)


def read_outcomes(path: Path) -> Outcomes:
    if path.is_dir():
        if not (path / DECISION_FILE).exists():
            raise InputError(f"{path}: not the folder of a finished run; it has no {DECISION_FILE}")
        return read_receipt(path / DECISION_FILE).outcomes
    if path.suffix.lower() == ".json" and '"checksum"' in read_text(path)[-200:]:
        return read_receipt(path).outcomes
    if path.suffix.lower() in (".eval", ".json"):
        # Importing Inspect takes a second.
        from pallye.promotion.logs import read_log

        return read_log(path)
    return _read_table(path)
