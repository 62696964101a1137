"""Setting versions of the judge side by side, on the labels that count for all of them."""

from collections.abc import Sequence

from pallye.calibration.card import Agreement, agreement_with
from pallye.calibration.rule import CertificateStatus, Rated
from pallye.calibration.scores import Calibration
from pallye.stats.agreement import spearman_gain
from pallye_agent.contracts.base import Strict


class Gain(Strict):
    """How much higher rho is than the first version's, with one-sided bounds."""

    spearman: float
    low: float
    high: float


class Compared(Agreement):
    """One version's agreement on the shared labels. Its certificate rests on all that count for it."""

    gain: Gain | None
    status: CertificateStatus
    labels_needed: int | None
    attempt: int | None
    detail: str


def _gain(first: Sequence[Rated], other: Sequence[Rated], confidence: float) -> Gain | None:
    before, after = ([rated.judge_at_worst for rated in each] for each in (first, other))
    found = spearman_gain([rated.human for rated in first], before, after, confidence)
    return Gain(spearman=found[0], low=found[1], high=found[2]) if found else None


def compare(versions: Sequence[Calibration]) -> list[Compared]:
    confidence = versions[0].workspace.settings.certification.confidence
    counted = [{rated.item: rated for rated in version.ratings.by_people} for version in versions]
    shared = [key for key in counted[0] if all(key in each for each in counted)]
    rated = [[each[key] for key in shared] for each in counted]
    return [
        Compared(
            **dict(agreement_with(own, version.dataset.rubric.pass_mark, confidence)),
            **version.card().model_dump(include={"status", "labels_needed", "attempt", "detail"}),
            gain=None if own is rated[0] else _gain(rated[0], own, confidence),
        )
        for version, own in zip(versions, rated, strict=True)
    ]
