"""The judge on answers that are no golden case's: recorded or live ones."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from itertools import islice
from typing import TypeVar

from pallye.runs.models import opened_model
from pallye_agent.errors import InputError, ModelUnreachable
from pallye_agent.judge.exhibit import Exhibit
from pallye_agent.judge.judge import Judge
from pallye_agent.judge.reply import Judgement, outage
from pallye_agent.judge.rubric import Rubric
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.prompts import Prompts

A = TypeVar("A")


async def judge_each(
    workspace: Workspace,
    model: str,
    rubrics: Mapping[str, Rubric],
    answers: Iterable[A],
    exhibit_of: Callable[[A], Exhibit | None],
) -> AsyncIterator[tuple[A, dict[str, Judgement]]]:
    """In order, a few at a time. An answer with no exhibit gets no judgement."""
    if not rubrics:
        raise InputError(f"{workspace.rubrics}: no rubric to judge by")
    async with opened_model(model) as opened:
        judge, waiting = Judge(opened, Prompts(workspace.prompts), workspace.settings.limits), iter(answers)

        async def judged(answer: A) -> tuple[A, dict[str, Judgement]]:
            exhibit = exhibit_of(answer)
            return answer, await judge.grade_all(rubrics, exhibit) if exhibit else {}

        while batch := await asyncio.gather(*map(judged, islice(waiting, workspace.settings.eval.parallel_cases))):
            for each in batch:
                yield each
            if cause := outage(found for _, judgements in batch for found in judgements.values()):
                raise ModelUnreachable(cause)
