"""Reports as single HTML files that load nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import TYPE_CHECKING

from markupsafe import Markup

from pallye.calibration.card import ReportCard
from pallye.calibration.rule import Rated, Ratings
from pallye.labels.store import Item
from pallye.promotion.stored import ComparedRun, RunAnswers
from pallye.report import wording
from pallye.report.cases import TEMPLATES, CaseList, page_with_cases
from pallye.report.tally import Tally
from pallye_agent.app.pages.render import render_page

if TYPE_CHECKING:
    from pallye.promotion.decision import Decision

_DISAGREEMENT = 1.5


def run_report(
    decision: "Decision", counts: Tally, answers: RunAnswers, base: ComparedRun | None, appendix: str
) -> str:
    """Render a run's HTML report. `appendix` is HTML that goes at the end of the page."""
    run, outcomes = decision.run, decision.run.outcomes()
    cases = CaseList.of(ComparedRun(outcomes, answers), base, decision.comparison, decision.show_holdout)
    # A case that this run left out has nothing to show.
    cases.rows = [row for row in cases.rows if row.new.answers]
    return page_with_cases(
        "run.html",
        cases,
        run=run,
        receipt=decision.receipt,
        comparison=decision.comparison,
        appendix=Markup(appendix),
        tally=counts,
        recordings=[decision.suite.recording(name).about for name in run.candidate.recordings],
        catalog=decision.suite.catalog,
        rubrics=decision.suite.rubrics,
    )


@dataclass(frozen=True)
class CardSection:
    card: ReportCard
    ratings: Ratings
    disagreements: Sequence[Rated]

    @classmethod
    def of(cls, card: ReportCard, ratings: Ratings, most: int, hidden: set[str]) -> "CardSection":
        disputed = (
            item
            for item in ratings.labelled
            if item.judge is not None and item.gap >= _DISAGREEMENT and item.item not in hidden
        )
        return cls(card, ratings, sorted(disputed, key=lambda item: -item.gap)[:most])

    @property
    def confusion(self) -> Counter[tuple[int, int | None]]:
        """Item counts by rounded (people's score, judge's score). Halves round down, as against the pass mark."""
        items = (self.ratings.by_people or self.ratings.by_models) if self.ratings.judged else ()
        return Counter((ceil(i.human - 0.5), None if i.judge is None else ceil(i.judge - 0.5)) for i in items)


def card_report(
    judge: str, sections: Mapping[str, CardSection], items: Mapping[str, Item], notes: Sequence[str]
) -> str:
    return render_page(
        TEMPLATES, "card.html", judge=judge, sections=sections, items=items, notes=notes, wording=wording
    )
