"""The list of cases, with two runs' answers side by side, that a run's report and `compare` share."""

import base64
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup

from pallye.promotion.comparison import Comparison, Flip
from pallye.promotion.outcomes import Outcome, Spending
from pallye.promotion.stored import ComparedRun, ShownAnswer, ShownCase
from pallye.report import wording
from pallye_agent.app.pages.render import answer_html, render_page
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.input import EvidenceText

TEMPLATES = Path(__file__).parent / "templates"
_ORDER = ("fell", "rose", "escaped", "failed", "error", "missing", "new", "passed")


@dataclass(frozen=True)
class CaseSide:
    """One run's part of a case. The answer that shows the change best comes first."""

    outcome: Outcome | None
    answers: list[ShownAnswer]

    @classmethod
    def of(cls, run: ComparedRun, name: str, passing_first: bool) -> "CaseSide":
        answers = sorted(run.case(name).answers, key=lambda answer: (answer.mark == "passed") != passing_first)
        return cls(run.outcomes.cases.get(name), answers)

    @property
    def spending(self) -> Spending:
        return (self.outcome and self.outcome.spending) or Spending()

    @property
    def texts(self) -> list[str]:
        return [turn.answer for answer in self.answers[:1] for turn in answer.turns]


@dataclass(frozen=True)
class CaseRow:
    name: str
    about: ShownCase
    new: CaseSide
    base: CaseSide | None
    flip: Flip | None

    @property
    def sides(self) -> list[CaseSide]:
        return [self.base, self.new] if self.base else [self.new]

    @property
    def scenario(self) -> str:
        return next((side.outcome.scenario or "" for side in reversed(self.sides) if side.outcome), "")

    @property
    def question(self) -> str:
        asked = (answer.turns[-1].question for side in reversed(self.sides) for answer in side.answers if answer.turns)
        return next(asked, "")

    @property
    def failures(self) -> list[str]:
        return sorted({name for side in self.sides for answer in side.answers for name in answer.failures})

    @property
    def results(self) -> list[str]:
        """What the filter by result knows it as, the most telling first."""
        count = self.new.outcome and self.new.outcome.epochs
        applies = {
            "fell": self.flip and self.flip.new < self.flip.base,
            "rose": self.flip and self.flip.new > self.flip.base,
            "escaped": any(" escaped: " in reason for answer in self.new.answers for reason in answer.reasons),
            "failed": count and count.passed + count.errors < count.answers,
            "error": count and count.errors,
            "missing": not count,
            "new": self.base and not self.base.outcome,
            "passed": count and count.score == 1,
            "flipped": self.flip,
            "reworded": self.base and self.base.texts and self.new.texts and self.base.texts != self.new.texts,
        }
        return [name for name, holds in applies.items() if holds]

    @property
    def pass_rates(self) -> str:
        scores = [side.outcome and side.outcome.epochs.score for side in self.sides]
        shown = [self.flip.base, self.flip.new] if self.flip else scores
        return " → ".join("-" if score is None else f"{score:.0%}" for score in shown)


@dataclass
class CaseList:
    rows: list[CaseRow]
    # How many cases of the holdout are left out, and how many of those did not pass.
    hidden: int
    hidden_failures: int
    # Each distinct piece of evidence is in the page once, under its number.
    evidence: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(
        cls, new: ComparedRun, base: ComparedRun | None, comparison: Comparison | None, show_holdout: bool
    ) -> "CaseList":
        runs, flips = (
            [new, *filter(None, [base])],
            {flip.case: flip for flip in comparison.flipped} if comparison else {},
        )
        held = {name for run in runs for name, case in run.outcomes.cases.items() if case.split == "holdout"}
        hidden, rows = set() if show_holdout else held, []
        for name in sorted({name for run in runs for name in run.outcomes.cases} - hidden):
            rose = bool((flip := flips.get(name)) and flip.new > flip.base)
            about = next((run.case(name) for run in runs if run.case(name).answers), ShownCase())
            before = CaseSide.of(base, name, not rose) if base else None
            rows.append(CaseRow(name, about, CaseSide.of(new, name, rose), before, flip))
        rows.sort(key=lambda row: (_ORDER.index(row.results[0]), -abs(row.flip.new - row.flip.base) if row.flip else 0))
        failing = sum(case.epochs.score < 1 for name, case in new.outcomes.cases.items() if name in hidden)
        return cls(rows, len(hidden), failing)

    def choices(self) -> Iterator[tuple[str, list[str]]]:
        """Each filter, with the values that occur."""
        results = {result for row in self.rows for result in row.results}
        yield "result", [each for each in ("flipped", *_ORDER, "reworded") if each in results]
        yield "failure", sorted({name for row in self.rows for name in row.failures})
        yield "dimension", sorted({name for row in self.rows for name in row.about.dimensions})
        yield "scenario", sorted({row.scenario for row in self.rows} - {""})

    def number_of(self, item: Evidence) -> int:
        return self.evidence.setdefault(str(item), len(self.evidence))

    @staticmethod
    def answer(record: TurnRecord) -> Markup:
        titles = [EvidenceText(id=item.id, text=item.title) for item in record.evidence]
        return answer_html(record.answer, titles, record.figures)


def page_with_cases(template: str, cases: CaseList, **variables: object) -> str:
    script = (TEMPLATES / "cases.js").read_text(encoding="utf-8")
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return render_page(
        TEMPLATES, template, cases=cases, script=Markup(script), script_hash=allowed, wording=wording, **variables
    )


def comparison_page(base: ComparedRun, new: ComparedRun, comparison: Comparison, show_holdout: bool) -> str:
    cases = CaseList.of(new, base, comparison, show_holdout)
    return page_with_cases("comparison.html", cases, base=base, new=new, comparison=comparison)
