"""Rates over live answers. The answers of one conversation count as a cluster."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from itertools import islice

from pallye.runs.lineup import Lineup
from pallye.statistics.clustered import Clustered
from pallye.suite.catalog import CatalogEntry
from pallye_agent.contracts.base import Strict
from pallye_agent.conversations.store import Conversations, Turn
from pallye_agent.errors import ModelUnreachable
from pallye_agent.judge.exhibit import Exhibit
from pallye_agent.judge.reply import Grade, Judgement
from pallye_agent.judge.rubric import for_answers
from pallye_agent.workspace.layout import Workspace

_LATEST_CONVERSATIONS = 500
# A conversation up to one answer.
LiveAnswer = Sequence[Turn]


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


def live_answers(workspace: Workspace, since: date | None = None) -> list[LiveAnswer]:
    store, answers = Conversations(workspace.conversations), list[LiveAnswer]()
    for conversation in store.latest(_LATEST_CONVERSATIONS):
        turns = [turn for turn in store.turns(conversation.id) if turn.record.answer]
        answers += [
            turns[max(0, n - 10) : n + 1] for n, turn in enumerate(turns) if turn.at.date() >= (since or date.min)
        ]
    return answers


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


async def judged_rates(
    answers: Sequence[LiveAnswer], workspace: Workspace, name: str, advance: Callable[[], None]
) -> dict[str, Rate]:
    """A judge error stays in the denominator."""
    from pallye.runs.models import opened
    from pallye_agent.judge.judge import Judge
    from pallye_agent.turn.agent import Agent

    agent, waiting, judged = Agent.load(workspace), iter(answers), list[dict[str, Judgement]]()
    rubrics = for_answers(agent.rubrics)
    async with opened(Lineup(roles={}, judge=name)) as models:
        judge = Judge(models["judge"], agent.prompts, agent.limits)
        while batch := list(islice(waiting, workspace.settings.eval.parallel_cases)):
            exhibits = (Exhibit.of([turn.record for turn in answer], answer[-1].stamp.today) for answer in batch)
            for found in await asyncio.gather(*(judge.grade_all(rubrics, exhibit) for exhibit in exhibits)):
                if lost := [each.error for each in found.values() if not isinstance(each, Grade) and each.unreachable]:
                    raise ModelUnreachable(lost[0])
                judged.append(found)
                advance()
    scores = {
        name: [grade.score if isinstance(grade := each[name], Grade) else 0 for each in judged] for name in rubrics
    }
    return {
        name: _rate(zip(answers, (score >= rubrics[name].pass_mark for score in given), strict=True), given.count(0))
        for name, given in scores.items()
    }
