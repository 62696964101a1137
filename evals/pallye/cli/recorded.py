"""`pallye grade`."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pallye.cli.terminal import AsJson, Exit, JudgeName, note, open_workspace, say, say_json
from pallye_agent.errors import InputError, ModelUnreachable

if TYPE_CHECKING:
    from pallye.grading import Graded


async def _grade_with_judge(file: Path, name: str, show: Callable[["Graded"], None]) -> None:
    import asyncio

    from pallye.grading import grade, read_recorded, with_judgements
    from pallye.runs.lineup import Lineup
    from pallye.runs.models import opened
    from pallye_agent.judge.judge import Judge
    from pallye_agent.judge.reply import JudgeError
    from pallye_agent.judge.rubric import for_answers
    from pallye_agent.turn.agent import Agent

    workspace = open_workspace()
    agent, answers = Agent.load(workspace), read_recorded(file)
    if not (rubrics := for_answers(agent.rubrics)):
        raise InputError(f"{workspace.rubrics}: no rubric to judge by")
    async with opened(Lineup(roles={}, judge=name)) as models:
        judge = Judge(models["judge"], agent.prompts, agent.limits)
        while batch := list(islice(answers, workspace.settings.eval.parallel_cases)):
            judged = await asyncio.gather(*(judge.grade_all(rubrics, answer.exhibit) for answer in batch))
            for answer, judgements in zip(batch, judged, strict=True):
                show(with_judgements(grade(answer), judgements, rubrics))
            for found in (found for judgements in judged for found in judgements.values()):
                if isinstance(found, JudgeError) and found.unreachable:
                    raise ModelUnreachable(found.error)


def grade(
    file: Annotated[Path, typer.Argument(help="JSON lines: {id, question, answer, evidence: [{id, text}]}.")],
    judge: JudgeName = None,
    as_json: AsJson = False,
) -> None:
    """Grade recorded answers, from this agent or any. Exits 1 if one fails."""
    from pallye import grading

    counts: Counter[bool] = Counter()
    unchecked: set[str] = set()

    def show(graded: "Graded") -> None:
        counts[graded.passed] += 1
        unchecked.update(graded.not_checked)
        if as_json:
            say_json(graded.model_dump(exclude_none=True))
        else:
            say(f"{graded.id}: {', '.join(graded.failures) or 'passed'}")
            for finding in graded.findings:
                say(f"  {finding.message} {finding.quote}".rstrip())

    if judge is None:
        for answer in grading.read_recorded(file):
            show(grading.grade(answer))
    else:
        import asyncio

        asyncio.run(_grade_with_judge(file, judge, show))
    note(
        f"{counts[True]} of {counts.total()} passed. Too little was recorded to check: {', '.join(sorted(unchecked))}."
    )
    raise typer.Exit(Exit.FINDINGS if counts[False] else Exit.DONE)
