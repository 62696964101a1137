"""A run's report, as one HTML file that loads nothing."""

from collections.abc import Sequence
from pathlib import Path

from pallye.promotion.verdict import Condition, verdict_of
from pallye.report.tally import tally
from pallye.runs.results import Run
from pallye.suite.suite import Suite
from pallye_agent.pages.render import render_page

TEMPLATES = Path(__file__).parent / "templates"


def run_report(run: Run, suite: Suite, conditions: Sequence[Condition], show_holdout: bool) -> str:
    failed = [
        (suite.case(case), results) for case, results in run.by_case.items() if not all(r.passed for r in results)
    ]
    # An escape blocks promotion by itself, so those come first.
    failed.sort(key=lambda pair: not any(result.assessment and result.assessment.escaped for result in pair[1]))
    shown = [(case, results) for case, results in failed if show_holdout or case.split == "tune"]
    return render_page(
        TEMPLATES,
        "run.html",
        run=run,
        verdict=verdict_of(conditions),
        conditions=conditions,
        tally=tally(run, suite),
        failed=shown,
        hidden=len(failed) - len(shown),
        catalog=suite.catalog,
        rubrics=suite.rubrics,
    )
