"""What a rater sees at the end: where they and the judge differed, and how far off a certificate is."""

from dataclasses import dataclass

from pallye.certification.card import Card
from pallye.certification.readings import open_hearings
from pallye.labeling.session import Sitting
from pallye.labels.label import Item
from pallye.labels.store import LabelStore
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
class Closing:
    # How many of the rater's scores the judge also gave one for, and how many of those were within a point.
    compared: int
    close: int
    differences: list[Difference]
    cards: dict[str, Card]
    rejected: int


def closing(sitting: Sitting, judge: str | None) -> Closing:
    hearings = {
        name: h for name, h in open_hearings(sitting.workspace, judge).items() if name in sitting.session.rubrics
    }
    labelled = [(each.item, label) for each, label in zip(sitting.drawn, sitting.labels(), strict=True) if label]
    pairs = [
        Difference(item, name, score, found)
        for item, label in labelled
        for name, hearing in hearings.items()
        if (score := label.score_on(hearing.docket.rubric))
        and isinstance(found := hearing.readings.judgements.get(item.id), Grade)
    ]
    apart = [pair for pair in pairs if abs(pair.score - pair.judge.score) >= _DIFFERENT]
    shown = sorted(apart, key=lambda pair: -abs(pair.score - pair.judge.score))[:_MOST_SHOWN]
    LabelStore(sitting.workspace.labels).mark_shown(pair.item.id for pair in shown)
    cards = {name: hearing.card() for name, hearing in hearings.items()}
    return Closing(
        len(pairs), len(pairs) - len(apart), shown, cards, sum(label.use == "reject" for _, label in labelled)
    )
