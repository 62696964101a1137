"""The record of each decision, and of the one that is in force."""

import json
from pathlib import Path
from typing import Any

from pydantic import AwareDatetime

from pallye.calibration.card import ReportCard
from pallye.promotion.answer_review import ReviewSummary
from pallye.promotion.baseline import Baseline, Reviewed
from pallye.promotion.complexity import Complexity
from pallye.promotion.fingerprint import Fingerprint
from pallye.promotion.outcomes import Outcomes
from pallye.promotion.verdict import Condition, Verdict
from pallye.suite.false_alarms import FalseAlarm
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import DataFile, digest, read_text, validate, write_text
from pallye_agent.workspace.layout import Workspace

# A run's own copy, in its folder.
DECISION_FILE = "decision.json"


class Receipt(DataFile):
    run: str
    # The run that began its answers, and a hash of all that they depend on.
    origin: str | None = None
    inputs: str | None = None
    at: AwareDatetime
    pallye: str
    verdict: Verdict
    next_step: str = ""
    conditions: list[Condition]
    notes: list[str]
    # MODULE:FUNCTION, for a team's own agent.
    agent: str | None = None
    models: dict[str, str]
    # The run that it was compared with.
    baseline: str | None
    # Precedents that this or an earlier promoted agent passed.
    must_pass: list[str]
    cards: dict[str, ReportCard]
    fingerprint: Fingerprint
    # Of this run alone. The conditions count the agent's earlier runs too.
    outcomes: Outcomes
    earlier_runs: list[str] = []
    review: ReviewSummary | None = None
    false_alarms: list[FalseAlarm] = []
    # A promotion hands these on to the next candidate.
    best: Outcomes | None = None
    reviewed: Reviewed | None = None
    # For each check that the agent reported too little for, the number of answers.
    not_checked: dict[str, int] = {}
    # Whether every case was answered.
    whole: bool
    weight: Complexity

    @property
    def as_baseline(self) -> Baseline:
        return Baseline(self.outcomes, self.best or self.outcomes, self.reviewed)


def _checksum(content: dict[str, Any]) -> str:
    return digest(json.dumps(content, sort_keys=True))


def write_receipt(path: Path, receipt: Receipt) -> None:
    content = receipt.model_dump(mode="json", exclude_defaults=True)
    write_text(path, json.dumps(content | {"checksum": _checksum(content)}, ensure_ascii=False, indent=1) + "\n")


def read_receipt(path: Path) -> Receipt:
    try:
        content = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a receipt: {error}") from error
    # It catches a slip or a merge of two promotions. Against forgery there is only the review of the commit.
    if not isinstance(content, dict) or content.pop("checksum", None) != _checksum(content):
        raise InputError(f"{path}: not a receipt as `pallye gate` wrote it; restore it from version control")
    return validate(Receipt, content, path)


def read_promoted(workspace: Workspace) -> Receipt | None:
    if not workspace.promoted.exists():
        return None
    if (receipt := read_receipt(workspace.promoted)).verdict != "promote":
        raise InputError(f"{workspace.promoted}: its verdict is {receipt.verdict}, so it is no promotion")
    return receipt


def past_receipts(workspace: Workspace) -> list[Receipt]:
    return sorted(map(read_receipt, workspace.receipts.glob("[!.]*.json")), key=lambda receipt: receipt.at)


def latest_decisions(workspace: Workspace, most: int) -> list[Receipt]:
    """The receipts of the latest runs on this machine, those of `eval` included."""
    return [read_receipt(path) for path in sorted(workspace.runs.glob(f"*/{DECISION_FILE}"))[-most:]]


def save_receipt(workspace: Workspace, receipt: Receipt) -> Path:
    path = workspace.receipts / f"{receipt.run}-{receipt.verdict}.json"
    if receipt.verdict == "promote":
        write_receipt(workspace.promoted, receipt)
    write_receipt(path, receipt)
    return path
