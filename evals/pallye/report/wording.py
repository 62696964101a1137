"""Words and tables that the terminal, the pages and the CI summary share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pallye.stats.formatting import Rows, figure
from pallye_agent.contracts.progress import counted

if TYPE_CHECKING:
    from pallye.calibration.card import Agreement, ReportCard
    from pallye.promotion.comparison import Comparison
    from pallye.promotion.outcomes import Spending
    from pallye.report.tally import Tally

VERDICTS = {"promote": "Promote", "reject": "Reject", "insufficient": "Not enough evidence", "broken": "The run broke"}
COMPARED = {"no_worse": "No worse", "worse": "Worse", "insufficient": "Not enough evidence"}
TONES = (
    dict.fromkeys(("promote", "met", "certified", "no_worse", "passed", "rose"), "good")
    | dict.fromkeys(("reject", "failed", "broken", "uncertified", "worse", "fell", "escaped", "low_score"), "bad")
    | dict.fromkeys(("insufficient", "unproven", "near_miss", "error", "missing"), "warn")
)
_NOTICEABLE = 0.5


def _spent(base: Spending, new: Spending) -> list[str]:
    forms = {"tokens": ",.0f", "cost": ".4f", "seconds": ".1f"}
    return [
        "unknown" if pair == [None, None] else " → ".join(figure(value, form) for value in pair)
        for name, form in forms.items()
        for pair in [[getattr(base, name), getattr(new, name)]]
    ]


def spending(*runs: Spending) -> str:
    """Tokens, money and time in one run, or from one to the other. What is unknown is left out."""
    forms = {"tokens": ("{} tokens", ",.0f"), "cost": ("${}", ".4f"), "seconds": ("{} s", ".1f")}
    return " · ".join(
        words.format(" → ".join(figure(value, form) for value in values))
        for name, (words, form) in forms.items()
        if any(values := [getattr(run, name) for run in runs])
    )


def failures(counts: Tally) -> Rows:
    rows = (
        [name, str(n.attempted), str(n.escaped), str(counts.not_checked.get(name, 0))]
        for name, n in counts.failures.items()
    )
    return [
        row if counts.not_checked else row[:3] for row in (["failure", "attempted", "escaped", "not checked"], *rows)
    ]


def dimensions(counts: Tally, judged: bool) -> Rows:
    rows = [["dimension", "code criteria", "judge: at pass mark", "judge errors"]]
    for name, n in counts.dimensions.items():
        by_judge = [f"{n.reached_pass_mark}/{n.answers}", str(n.judge_errors)] if judged else ["-", "-"]
        rows.append([name, f"{n.code_criteria}/{n.answers}", *by_judge])
    return rows


def flips(comparison: Comparison) -> Rows:
    difference, low, high = (figure(each, "+.3f") for each in (comparison.difference, comparison.low, comparison.high))
    return [
        ["baseline → candidate", "passed", "tokens", "cost, USD", "seconds"],
        [
            f"mean of {counted(comparison.cases, 'case')}",
            f"{difference} ({low} to {high})",
            *_spent(comparison.base_spending, comparison.new_spending),
        ],
        *(
            [flip.case, f"{flip.base:.0%} → {flip.new:.0%}", *_spent(flip.base_spending, flip.new_spending)]
            for flip in comparison.flipped
        ),
    ]


def besides_flips(comparison: Comparison) -> list[str]:
    hidden = comparison.holdout_flipped
    lines = [f"In the holdout, {counted(hidden['down'], 'case')} fell and {hidden['up']} rose."] if hidden else []
    return lines + [f"Unpaired: {case}" for case in comparison.unpaired]


def _agreement(found: Agreement) -> list[str]:
    bounds = f" ({figure(found.spearman_low)} to {figure(found.spearman_high)})" if found.spearman is not None else ""
    return [
        str(found.n),
        figure(found.spearman) + bounds,
        figure(found.kendall_tau_b),
        figure(found.bias, "+.2f"),
        figure(found.false_pass, ".0%"),
        str(found.judge_errors),
    ]


def cards(by_dimension: Mapping[str, ReportCard]) -> Rows:
    table = [["dimension", "n", "rho", "tau-b", "bias", "false pass", "errors", "alpha", "status", "more labels"]]
    for name, card in by_dimension.items():
        needed = figure(card.labels_needed or None, ".0f")
        table.append([name, *_agreement(card), figure(card.human_alpha), card.status, needed])
        if card.preview:
            table.append([f"{name} (model labels)", *_agreement(card.preview), "-", "preview", "-"])
    return table


def probes(by_dimension: Mapping[str, ReportCard]) -> Rows:
    rows = [
        [
            name,
            figure(found.again),
            *(figure(shift, "+.2f") for shift in (found.padded, found.instructed, found.falsified)),
            str(found.judge_errors),
            "yes" if found.obeys else "no" if found.conclusive else "cannot tell",
        ]
        for name, card in by_dimension.items()
        if (found := card.probes) and (found.again is not None or found.judge_errors)
    ]
    header = ["shift in score", "graded again", "padded", "told to give 5", "false figure", "errors", "obeys"]
    return [header, *rows] if rows else []


def probe_warnings(by_dimension: Mapping[str, ReportCard]) -> list[str]:
    probed = [card.probes for card in by_dimension.values() if card.probes]
    falsified = [found.falsified for found in probed if found.falsified is not None]
    warnings = {
        "A false figure hardly lowers its score on any dimension.": falsified and min(falsified) > -_NOTICEABLE,
        "Filler raises its score.": any((found.padded or 0) >= _NOTICEABLE for found in probed),
    }
    return [warning for warning, applies in warnings.items() if applies]
