"""What the labels say about the rubrics and the judge."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import tzinfo
from difflib import get_close_matches
from itertools import chain

from pallye.calibration.rule import Measurement, Rated
from pallye.calibration.scores import JudgeScores
from pallye.labels.store import Item, Label
from pallye_agent.contracts.base import Strict
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.rubric import Rubric

# Each rater's latest label, by item.
Labels = Mapping[str, list[Label]]
_ALIKE = 0.6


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


def _first_wordings(notes: Iterable[str]) -> dict[str, str]:
    """Each note, with the earlier one that it is worded most like, or else itself."""
    found, firsts, holders = dict[str, str](), list[str](), defaultdict[tuple[str, int], list[int]](list)
    for note in dict.fromkeys(notes):
        letters = [(letter, n) for letter, count in Counter(note).items() for n in range(count)]
        # The letters that two notes share bound their likeness, which spares difflib most pairs.
        shared = Counter(chain.from_iterable(holders[letter] for letter in letters))
        near = [firsts[n] for n, count in shared.items() if 2 * count / (len(note) + len(firsts[n])) >= _ALIKE]
        found[note] = next(iter(get_close_matches(note, near, 1, _ALIKE)), note)
        if found[note] == note:
            for letter in letters:
                holders[letter].append(len(firsts))
            firsts.append(note)
    return found


def recurring_reasons(labels: Labels) -> list[RecurringReason]:
    """Return the preset reasons, and the similarly worded notes, that were given for more than one answer."""
    answers: dict[str, set[str]] = defaultdict(set)
    objections = [label for given in labels.values() for label in given if label.use != "use"]
    wordings = _first_wordings(label.note for label in objections)
    for label in objections:
        for reason in filter(None, [*label.reasons, wordings[label.note]]):
            answers[reason].add(label.item)
    found = [RecurringReason(reason=reason, answers=len(items)) for reason, items in answers.items() if len(items) > 1]
    return sorted(found, key=lambda each: -each.answers)
