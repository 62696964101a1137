"""The review's tables, for the terminal and the page."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from pallye.stats.formatting import Rows, figure

if TYPE_CHECKING:
    from pallye.audit.live import Rate
    from pallye.audit.review import Review, RuleRecord


def rates(title: str, found: Mapping[str, Rate]) -> Rows:
    rows = (
        [
            name,
            f"{r.count} of {r.of}",
            f"{r.rate:.1%} ({r.low:.1%} to {r.high:.1%})" + (f", {r.errors} judge errors" if r.errors else ""),
        ]
        for name, r in found.items()
    )
    return [["", title, "rate (90% interval)"], *rows]


def feedback(review: Review) -> dict[str, Rows]:
    return {
        "Full marks from the judge, and rejected by people": [
            ["answer", "question", "why"],
            *([spot.item, spot.question, " / ".join(spot.reasons)] for spot in review.blind_spots),
        ],
        **({} if review.signals is None else {"Signals in live answers": rates("seen in", review.signals)}),
        "The judge's agreement over time": [
            ["dimension", "judge", "labelled in", "n", "rho", "bias"],
            *(
                [p.dimension, p.judge, p.quarter, str(p.n), figure(p.spearman), figure(p.bias, "+.2f")]
                for p in review.agreement
            ),
        ],
        "Reasons that recur: candidates for a rubric or policy change": [
            ["reason", "answers"],
            *([each.reason, str(each.answers)] for each in review.reasons),
        ],
    }


def rules(listed: Iterable[RuleRecord]) -> Rows:
    rows = (
        [r.file, r.rule, r.behind or "-", r.covers or "-", str(r.review_by or "-"), ", ".join(r.flags)] for r in listed
    )
    return [["file", "rule", "case or statute", "weakness covered", "re-justify by", "flags"], *rows]
