"""Rates over live answers. The answers of one conversation count as a cluster."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from pallye.statistics.clustered import Clustered
from pallye.suite.catalog import CatalogEntry
from pallye_agent.contracts.base import Strict
from pallye_agent.conversations.store import LiveAnswer, Turn
from pallye_agent.judge.exhibit import Exhibit
from pallye_agent.judge.reply import Grade
from pallye_agent.judge.rubric import Rubric, for_answers
from pallye_agent.workspace.files import read_named
from pallye_agent.workspace.layout import Workspace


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
    low, high = found.bounds(0, 1, 0.95)
    return Rate(count=sum(hit for _, hit in scores), of=len(scores), rate=found.mean, low=low, high=high, errors=errors)


def signal_rates(answers: Sequence[LiveAnswer], catalog: Mapping[str, CatalogEntry]) -> dict[str, Rate]:
    def fired(turn: Turn, gate: str | None) -> bool:
        return any(finding.failure == gate for finding in (*turn.record.findings, *turn.memory_findings))

    if not answers:
        return {}
    return {
        name: _rate((answer, fired(answer[-1], entry.gate)) for answer in answers) for name, entry in catalog.items()
    } | {
        "partial or lookup answer": _rate((answer, answer[-1].record.degraded) for answer in answers),
        "rejected by the user": _rate((answer, answer[-1].rejected) for answer in answers),
    }


def _exhibit(answer: LiveAnswer) -> Exhibit:
    return Exhibit.of([turn.record for turn in answer], answer[-1].stamp.today)


async def judged_rates(
    answers: Sequence[LiveAnswer], workspace: Workspace, judge: str, advance: Callable[[], None]
) -> dict[str, Rate]:
    """A judge error stays in the denominator."""
    from pallye.runs.judging import judge_each

    rubrics, judged = for_answers(read_named(Rubric, workspace.rubrics)), []
    async for _, judgements in judge_each(workspace, judge, rubrics, answers, _exhibit):
        judged.append(judgements)
        advance()
    scores = {
        name: [grade.score if isinstance(grade := each[name], Grade) else 0 for each in judged] for name in rubrics
    }
    return {
        name: _rate(zip(answers, (score >= rubrics[name].pass_mark for score in given), strict=True), given.count(0))
        for name, given in scores.items()
    }
