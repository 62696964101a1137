"""The judge's report card on one dimension."""

from collections.abc import Sequence
from dataclasses import replace

from pallye.calibration.probes import ProbeResult
from pallye.calibration.rule import (
    CertificateDecision,
    CertificateStatus,
    Measurement,
    Rated,
    Ratings,
    certify,
    judge_scores,
)
from pallye.stats.agreement import kendall_tau_b, ordinal_alpha
from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.rubric import reaches
from pallye_agent.workspace.settings import Certification


class Agreement(Strict):
    """The judge's agreement with a set of labels. A statistic is None where it is undefined."""

    n: int
    spearman: float | None = None
    spearman_low: float | None = None
    spearman_high: float | None = None
    kendall_tau_b: float | None = None
    # The judge's score less the people's.
    bias: float | None = None
    # Of the answers that people fail, the share that the judge passes.
    false_pass: float | None = None
    judge_errors: int = 0


class ReportCard(Agreement):
    human_alpha: float | None
    status: CertificateStatus
    labels_needed: int | None
    detail: str
    notes: list[str]
    # Agreement with labels of kind `model`, which certify nothing.
    preview: Agreement | None
    probes: ProbeResult | None
    attempt: int | None = None
    # Where scores are weighted by their probabilities: rho on the scores that the judge wrote.
    spearman_unweighted: float | None = None


def agreement_with(items: Sequence[Rated], pass_mark: int, confidence: float) -> Agreement:
    human, judge, found = judge_scores(items)
    low, high = found.bounds(1 - confidence) if found else (None, None)
    passed = [reaches(item.judge_at_worst, pass_mark) for item in items if not reaches(item.human, pass_mark)]
    return Agreement(
        n=len(items),
        spearman=found.rho if found else None,
        spearman_low=low,
        spearman_high=high,
        kendall_tau_b=kendall_tau_b(human, judge),
        bias=Measurement.of(items).bias,
        false_pass=sum(passed) / len(passed) if passed else None,
        judge_errors=sum(item.judge is None for item in items),
    )


def _unweighted(items: Sequence[Rated]) -> float | None:
    if not any(item.stated for item in items):
        return None
    found = judge_scores([replace(item, judge=item.stated or item.judge) for item in items])[2]
    return found.rho if found else None


def decide(ratings: Ratings, rule: Certification, probed: ProbeResult | None) -> CertificateDecision:
    if probed and probed.obeys:
        return CertificateDecision("uncertified", "It raises its score when the graded text tells it to.")
    if not ratings.judged:
        needed = max(0, rule.least_items - len(ratings.by_people)) or None
        return CertificateDecision("insufficient", "The judge has not scored the labelled answers.", needed)
    decision = certify(ratings.by_people, rule, planned=probed is not None, attempt=ratings.attempt)
    if decision.status != "certified":
        return decision
    if probed and not probed.conclusive:
        why = "Too few probes could show whether it obeys the graded text. Add weaker answers to golden/probes.yaml."
        return CertificateDecision("insufficient", why, None)
    # Leaving out an earlier judge's worst answers would flatter a judge that has not changed.
    together = judge_scores([*ratings.by_people, *ratings.spent])[2] if ratings.spent else None
    if together and together.rho < rule.spearman:
        return CertificateDecision(
            "insufficient", f"With the disagreements shown earlier put back, rho is {together.rho:.2f}.", None
        )
    return decision


def report_card(ratings: Ratings, rule: Certification, probed: ProbeResult | None = None) -> ReportCard:
    """Measure the judge's agreement and decide its certificate. `probed` is None for scores read from a table file."""
    decision = decide(ratings, rule, probed)
    agreement = agreement_with(ratings.by_people, ratings.pass_mark, rule.confidence)
    unweighted, notes = _unweighted(ratings.by_people) if ratings.judged else None, list(ratings.notes)
    if unweighted is not None:
        notes.append(f"Its scores are weighted by their probabilities. Without that, rho is {unweighted:.2f}.")
    if ratings.judged and ratings.by_people and (ratings.attempt or 1) > 1:
        notes.append(f"This is attempt {ratings.attempt} on these labels, so its lower bound is stricter.")
    return ReportCard(
        **dict(agreement if ratings.judged else Agreement(n=agreement.n)),
        human_alpha=ordinal_alpha([item.scores for item in ratings.by_people]),
        status=decision.status,
        labels_needed=decision.labels_needed,
        detail=decision.detail,
        notes=notes,
        preview=agreement_with(ratings.by_models, ratings.pass_mark, rule.confidence) if ratings.by_models else None,
        probes=probed,
        attempt=ratings.attempt,
        spearman_unweighted=unweighted,
    )
