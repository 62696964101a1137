"""Reports as single HTML files that load nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from markupsafe import Markup

from pallye.calibration.card import ReportCard
from pallye.calibration.rule import Rated, Ratings
from pallye.labels.store import Item
from pallye.promotion.decision import Decision
from pallye.report import wording
from pallye.report.tally import Tally
from pallye_agent.app.pages.render import render_page

TEMPLATES = Path(__file__).parent / "templates"
_DISAGREEMENT = 1.5


def run_report(decision: Decision, counts: Tally, appendix: str) -> str:
    """Render a run's HTML report. `appendix` is HTML that goes at the end of the page."""
    failed = [(case, results) for case, results in decision.shown if not all(r.passed for r in results)]
    earlier = {r.case: r for r in decision.baseline.results if r.passed} if decision.baseline else {}
    # An escape blocks promotion by itself, so those come first, and then what used to pass.
    failed.sort(key=lambda pair: (not any(r.escaped for r in pair[1]), pair[0].id not in earlier))
    return render_page(
        TEMPLATES,
        "run.html",
        run=decision.run,
        receipt=decision.receipt,
        comparison=decision.comparison,
        appendix=Markup(appendix),
        tally=counts,
        failed=failed,
        earlier=earlier,
        recordings=[decision.suite.recording(name).about for name in decision.run.candidate.recordings],
        hidden=sum(not all(r.passed for r in results) for results in decision.run.by_case.values()) - len(failed),
        catalog=decision.suite.catalog,
        rubrics=decision.suite.rubrics,
        wording=wording,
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
