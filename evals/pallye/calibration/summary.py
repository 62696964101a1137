"""What a rater sees at the end: where they and the judge differed, and how far off a certificate is."""

from dataclasses import dataclass

from pallye.calibration.card import ReportCard
from pallye.calibration.scores import open_calibrations
from pallye.labels.session import RaterSession
from pallye.labels.store import Item, LabelStore
from pallye_agent.judge.reply import Grade

_DIFFERENT = 2
_MOST_SHOWN = 5


@dataclass(frozen=True)
class Difference:
    item: Item
    dimension: str
    score: int
    judge: Grade


@dataclass(frozen=True)
class SessionSummary:
    # How many of the rater's scores the judge also gave one for, and how many of those were within a point.
    compared: int
    close: int
    differences: list[Difference]
    cards: dict[str, ReportCard]
    rejected: int


def session_summary(rater_session: RaterSession, judge: str | None) -> SessionSummary:
    calibrations = {
        name: calibration
        for name, calibration in open_calibrations(rater_session.workspace, judge).items()
        if name in rater_session.session.rubrics
    }
    labelled = [
        (each.item, label) for each, label in zip(rater_session.drawn, rater_session.labels(), strict=True) if label
    ]
    pairs = [
        Difference(item, name, score, found)
        for item, label in labelled
        for name, calibration in calibrations.items()
        if (score := label.score_on(calibration.dataset.rubric))
        and isinstance(found := calibration.readings.judgements.get(item.id), Grade)
    ]
    apart = [pair for pair in pairs if abs(pair.score - pair.judge.score) >= _DIFFERENT]
    shown = sorted(apart, key=lambda pair: -abs(pair.score - pair.judge.score))[:_MOST_SHOWN]
    LabelStore(rater_session.workspace.labels).mark_shown(pair.item.id for pair in shown)
    cards = {name: calibration.card() for name, calibration in calibrations.items()}
    return SessionSummary(
        len(pairs), len(pairs) - len(apart), shown, cards, sum(label.use == "reject" for _, label in labelled)
    )
