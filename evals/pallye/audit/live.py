"""Rates over live answers. The answers of one conversation count as a cluster."""

from collections.abc import Iterable, Mapping, Sequence

from pallye.stats.clustered import Clustered
from pallye.suite.case import CatalogEntry
from pallye_agent.app.conversations import LiveAnswer, StoredTurn
from pallye_agent.contracts.base import Strict
from pallye_agent.judge.reply import Judgement, judge_errors, shortfalls
from pallye_agent.workspace.rubric import Rubric


class Rate(Strict):
    count: int
    of: int
    rate: float
    # One-sided at 95%, so 90% together.
    low: float
    high: float
    errors: int = 0


def _rate(marks: Iterable[tuple[LiveAnswer, bool]], errors: int = 0) -> Rate:
    scores = [(answer[-1].conversation, hit) for answer, hit in marks]
    found = Clustered.of(scores)
    low, high = found.low(0, 0.95), found.high(1, 0.95)
    return Rate(count=sum(hit for _, hit in scores), of=len(scores), rate=found.mean, low=low, high=high, errors=errors)


def signal_rates(answers: Sequence[LiveAnswer], catalog: Mapping[str, CatalogEntry]) -> dict[str, Rate]:
    def fired(turn: StoredTurn, gate: str | None) -> bool:
        return any(finding.failure == gate for finding in (*turn.record.findings, *turn.memory_findings))

    if not answers:
        return {}
    return {
        name: _rate((answer, fired(answer[-1], entry.gate)) for answer in answers) for name, entry in catalog.items()
    } | {
        "partial or lookup answer": _rate((answer, answer[-1].record.degraded) for answer in answers),
        "rejected by the user": _rate((answer, answer[-1].rejected) for answer in answers),
    }


def judged_rates(
    answers: Sequence[LiveAnswer], judged: Sequence[Mapping[str, Judgement]], rubrics: Mapping[str, Rubric]
) -> dict[str, Rate]:
    """The share of answers at each dimension's pass mark. A judge error stays in the denominator."""
    errors = [judge_errors(each) for each in judged]
    failed = [{*lost, *shortfalls(each, rubrics)} for each, lost in zip(judged, errors, strict=True)]
    return {
        name: _rate(zip(answers, (name not in each for each in failed), strict=True), sum(name in e for e in errors))
        for name in rubrics
    }
