"""A run's answers as a report shows them, and the promoted run's, which are committed so that every clone has them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pallye.promotion.outcomes import Outcomes, Spending
from pallye.promotion.run import Run, spending_of
from pallye.suite.result import Mark, Result
from pallye.suite.suite import Suite
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.reply import Judgement
from pallye_agent.workspace.files import DataFile, packed, read_bytes, read_packed, write_bytes
from pallye_agent.workspace.layout import Workspace

# In a run's folder.
ANSWERS_FILE = "answers.json.xz"
_FOR_CHECKS: dict[str, Any] = {"facts": [], "plots": []}


class ShownAnswer(Strict):
    epoch: int
    mark: Mark
    reasons: list[str] = []
    # The catalog entries that were attempted or that escaped, and `expectations`.
    failures: list[str] = []
    judgements: dict[str, Judgement] = {}
    turns: list[TurnRecord] = []
    spending: Spending = Spending()

    @classmethod
    def of(cls, result: Result) -> "ShownAnswer":
        turns = [
            turn.model_copy(
                update={"charts": [], "evidence": [e.model_copy(update=_FOR_CHECKS) for e in turn.evidence]}
            )
            for turn in result.turns
        ]
        return cls(
            epoch=result.epoch,
            mark=result.mark,
            reasons=result.reasons,
            failures=sorted({*result.attempted, *result.escaped, *(["expectations"] if result.unmet else [])}),
            judgements=result.judgements,
            turns=turns,
            spending=spending_of(turns, result.seconds) if turns else Spending(),
        )


class ShownCase(Strict):
    purpose: str = ""
    dimensions: list[str] = []
    answers: list[ShownAnswer] = []


class RunAnswers(DataFile):
    run: str
    cases: dict[str, ShownCase] = {}

    @classmethod
    def of(cls, name: str, run: Run, suite: Suite) -> "RunAnswers":
        cases: dict[str, ShownCase] = {}
        for result in sorted(run.results + run.reruns, key=lambda result: result.epoch):
            about = suite.case(result.case).model_dump(include={"purpose", "dimensions"})
            cases.setdefault(result.case, ShownCase(**about)).answers.append(ShownAnswer.of(result))
        return cls(format=1, run=name, cases=cases)


@dataclass(frozen=True)
class ComparedRun:
    outcomes: Outcomes
    # None for a table, and for a receipt whose run is on another machine.
    answers: RunAnswers | None

    def case(self, name: str) -> ShownCase:
        return (self.answers and self.answers.cases.get(name)) or ShownCase()


class _PromotedJournal(DataFile):
    run: str
    rows: dict[str, str] = {}


def read_answers(run: str, *places: Path) -> RunAnswers | None:
    """This run's answers, from the first of these files that holds them."""
    return next((found for p in places if p.exists() and (found := read_packed(RunAnswers, p)).run == run), None)


def answers_of(workspace: Workspace, run: str) -> RunAnswers | None:
    return read_answers(run, workspace.runs / run / ANSWERS_FILE, workspace.promoted_answers)


def keep_promoted(workspace: Workspace, run: str, rows: dict[str, str]) -> None:
    write_bytes(workspace.promoted_answers, read_bytes(workspace.runs / run / ANSWERS_FILE))
    write_bytes(workspace.promoted_journal, packed(_PromotedJournal(format=1, run=run, rows=rows)))


def read_promoted_journal(workspace: Workspace, run: str) -> dict[str, str]:
    """The rows of the promoted run's journal, or none if they were not kept."""
    found = read_packed(_PromotedJournal, path) if (path := workspace.promoted_journal).exists() else None
    return found.rows if found and found.run == run else {}
