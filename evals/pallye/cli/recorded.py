"""`pallye grade`."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pallye.cli.terminal import AsJson, Exit, JudgeName, note, open_workspace, say, say_json

if TYPE_CHECKING:
    from pallye.grading import Graded


async def _grade_with_judge(file: Path, name: str, show: Callable[["Graded"], None]) -> None:
    from pallye.grading import grade, read_recorded, with_judgements
    from pallye.runs.judging import judge_each
    from pallye_agent.binding.glossary import read_glossary
    from pallye_agent.judge.rubric import Rubric, for_answers
    from pallye_agent.workspace.files import read_named

    workspace = open_workspace()
    rubrics = for_answers(read_named(Rubric, workspace.rubrics))
    glossary = read_glossary(workspace.glossary)
    in_code = ((answer, grade(answer, glossary)) for answer in read_recorded(file))
    judged = judge_each(workspace, name, rubrics, in_code, lambda pair: pair[0].exhibit if pair[1].passed else None)
    async for (_, graded), judgements in judged:
        show(with_judgements(graded, judgements, rubrics) if judgements else graded)


def grade(
    file: Annotated[Path, typer.Argument(help="JSON lines: {id, question, answer, evidence: [{id, facts, text}]}.")],
    judge: JudgeName = None,
    as_json: AsJson = False,
) -> None:
    """Grade recorded answers, from this agent or any. Exits 1 if one fails."""
    from pallye import grading
    from pallye_agent.binding.glossary import read_glossary
    from pallye_agent.workspace.layout import Workspace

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
        workspace = Workspace.around()
        glossary = read_glossary(workspace.glossary) if workspace else None
        for answer in grading.read_recorded(file):
            show(grading.grade(answer, glossary))
    else:
        import asyncio

        asyncio.run(_grade_with_judge(file, judge, show))
    note(
        f"{counts[True]} of {counts.total()} passed. Too little was recorded to check: {', '.join(sorted(unchecked))}."
    )
    raise typer.Exit(Exit.FINDINGS if counts[False] else Exit.DONE)
