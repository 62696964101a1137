"""What a rater sees at the end: where they and the judge differed, and how far off a certificate is."""

from dataclasses import dataclass

from pallye.calibration.card import ReportCard
from pallye.calibration.standing import standing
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
    # Differences on the holdout, whose answers are not shown.
    hidden: int
    cards: dict[str, ReportCard]
    # The dimensions on which the judge falls short so far, so that more labels are no progress towards a certificate.
    short: list[str]
    rejected: int


def session_summary(rater_session: RaterSession, judge: str | None) -> SessionSummary:
    workspace = rater_session.workspace
    rubrics = {name: each for name, each in workspace.read_rubrics().items() if name in rater_session.session.rubrics}
    calibrations, rule = standing(workspace, judge, rubrics), workspace.settings.certification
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
    open_to_view = [pair for pair in apart if pair.item.split != "holdout"]
    shown = sorted(open_to_view, key=lambda pair: -abs(pair.score - pair.judge.score))[:_MOST_SHOWN]
    LabelStore(workspace.labels).mark_shown(pair.item.id for pair in shown)
    cards = {name: calibration.card() for name, calibration in calibrations.items()}
    return SessionSummary(
        compared=len(pairs),
        close=len(pairs) - len(apart),
        differences=shown,
        hidden=len(apart) - len(open_to_view),
        cards=cards,
        short=[
            name
            for name, card in cards.items()
            if card.n >= rule.least_items and card.bias is not None
            if (card.spearman or 0) < rule.spearman or abs(card.bias) > rule.bias
        ],
        rejected=sum(label.use == "reject" for _, label in labelled),
    )
