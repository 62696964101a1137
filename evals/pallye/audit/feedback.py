"""What the labels say about the rubrics and the judge."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import tzinfo
from difflib import get_close_matches

from pallye.calibration.rule import Measurement, Rated
from pallye.calibration.scores import JudgeScores
from pallye.labels.store import Item, Label
from pallye_agent.contracts.base import Strict
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.rubric import Rubric

# Each rater's latest label, by item.
Labels = Mapping[str, list[Label]]


class BlindSpot(Strict):
    """An answer that scored full marks and that people rejected."""

    item: str
    case: str
    question: str
    reasons: list[str]


class QuarterAgreement(Strict):
    judge: str
    dimension: str
    quarter: str
    n: int
    spearman: float | None
    bias: float | None


class RecurringReason(Strict):
    reason: str
    answers: int


def blind_spots(labels: Labels, items: Mapping[str, Item], readings: Sequence[JudgeScores]) -> Iterator[BlindSpot]:
    for key, item in items.items():
        rejections = [label for label in labels[key] if label.use == "reject"]
        read = {r.judge.dimension: found.score for r in readings if isinstance(found := r.judgements.get(key), Grade)}
        scores = item.graded | read
        if rejections and item.passed_code and set(scores.values()) == {5}:
            # A report can be passed around, so it quotes neither a marketer's own question nor the holdout.
            question = (
                "(private)"
                if item.origin == "live"
                else "(holdout)"
                if item.split == "holdout"
                else item.exhibit.question
            )
            yield BlindSpot(item=key, case=item.case, question=question, reasons=[each.reason for each in rejections])


def agreement_over_time(
    labels: Labels, readings: Sequence[JudgeScores], rubrics: Mapping[str, Rubric], zone: tzinfo
) -> Iterator[QuarterAgreement]:
    for each in readings:
        quarters = defaultdict(list)
        for key in each.judgements.keys() & labels.keys() if each.judge.dimension in rubrics else ():
            drawn = [label for label in labels[key] if label.draw == "random"]
            if scores := [score for label in drawn if (score := label.score_on(rubrics[each.judge.dimension]))]:
                found, at = each.judgements[key], drawn[0].at.astimezone(zone)
                rated = Rated(key, scores, found.score if isinstance(found, Grade) else None)
                quarters[f"{at.year} Q{(at.month + 2) // 3}"].append(rated)
        for quarter, items in sorted(quarters.items()):
            measured = Measurement.of(items)
            yield QuarterAgreement(
                judge=f"{each.judge.model} ({each.judge.prompt[:6]})",
                dimension=each.judge.dimension,
                quarter=quarter,
                n=measured.n,
                spearman=measured.correlation.rho if measured.correlation else None,
                bias=measured.bias,
            )


def recurring_reasons(labels: Labels) -> list[RecurringReason]:
    """Return the preset reasons, and the similarly worded notes, that were given for more than one answer."""
    answers: dict[str, set[str]] = defaultdict(set)
    notes: list[str] = []
    for label in (label for given in labels.values() for label in given if label.use != "use"):
        alike = get_close_matches(label.note, notes, 1) if label.note else []
        notes += [label.note] if label.note and not alike else []
        for reason in filter(None, [*label.reasons, *(alike or [label.note])]):
            answers[reason].add(label.item)
    found = [RecurringReason(reason=reason, answers=len(items)) for reason, items in answers.items() if len(items) > 1]
    return sorted(found, key=lambda each: -each.answers)
