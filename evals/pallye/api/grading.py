"""Grading answers that were recorded elsewhere. Inspect and pandas are imported only for a judge or a golden case."""

import os
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pallye.api.blocking import blocking
from pallye.api.parallel import parallel_map
from pallye.suite.case import Case
from pallye.suite.recorded import Coverage, Graded, Line, RecordedAnswer, lines_of, parse_line
from pallye.suite.result import Result, grouped
from pallye_agent.checks.binding.glossary import Glossary, read_glossary, shipped_glossary
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.check import Check, read_checks
from pallye_agent.checks.prose import join_bound
from pallye_agent.checks.reply import record_reply
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.printing import describe
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.input import EvidenceText, JudgeInput
from pallye_agent.workspace.files import validate
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric, for_answers

if TYPE_CHECKING:
    from pallye.suite.suite import Suite

# A record cannot show these, so they are listed as not checked and do not fail it.
_UNRECORDED = {"tool_calls", "model_calls"}
# Copying these is quicker than having pydantic copy each default for each answer.
_RECORD, _RESULT = TurnRecord(question=""), Result(checked=True)
# A smaller file is done before other processes would pay off. Each of them may load the suite, so they are few.
_LARGE_FILE, _MOST_PROCESSES, _BLOCK_CHARACTERS = 100_000, 8, 16_000
Answers = str | Path | Iterable[Mapping[str, Any]]


@dataclass
class Grader:
    workspace: Workspace | None
    glossary: Glossary
    checks: list[Check]

    @cached_property
    def suite(self) -> "Suite":
        from pallye.suite.suite import load_suite

        return load_suite(self.workspace or Workspace.open())

    def case_of(self, answer: RecordedAnswer) -> Case | None:
        try:
            return self.suite.case(answer.case) if answer.case else None
        except KeyError:
            raise InputError(f"answer {answer.id}: case: no golden case is named {answer.case}") from None

    def alone(self, answer: RecordedAnswer) -> tuple[Result, Coverage]:
        reply, said = answer.reply, [*(past.question for past in answer.history), answer.question]
        record = _RECORD.model_copy(
            update={"question": answer.question, "today": answer.today, "evidence": reply.sources}
        )
        record_reply(
            record, reply, ctx := CheckContext(record.evidence, said, self.glossary, answer.today, checks=self.checks)
        )
        escaped = grouped((found.failure, f"{found.message} {found.quote}".strip()) for found in record.escaped)
        coverage = Coverage(figures=ctx.figures_checked, citations=len(ctx.ids_checked))
        return _RESULT.model_copy(update={"turns": [record], "escaped": escaped}), coverage

    def with_case(self, answer: RecordedAnswer, case: Case) -> tuple[Result, Coverage]:
        from pallye.suite.assessment import assess
        from pallye_agent.tools.room import room_context
        from pallye_agent.tools.tool import check_context

        reply, world = answer.reply, self.suite.world_of(case)
        evidence = {item.id: item for item in (*room_context(world, self.glossary), *reply.sources)}
        record = TurnRecord(
            question=answer.question or case.turns[-1], today=world.today, evidence=[*evidence.values()]
        )
        ctx = check_context(
            record.evidence, [*case.earlier, *case.turns, record.question], world, self.glossary, self.checks
        )
        record_reply(record, reply, ctx)
        record.figures = join_bound([(record.answer, ())], ctx)[1]
        result = assess(case, [record], self.suite)
        result.not_checked = {
            name: needs
            for name, needs in result.not_checked.items()
            if not _UNRECORDED.issuperset(needs) or (name == "expectations" and "tool_calls" in needs)
        }
        coverage = Coverage(
            figures=0 if record.not_checked and "evidence" in record.unreported else ctx.figures_checked,
            citations=len(ctx.ids_checked),
            expectations=bool(case.expect) and "expectations" not in result.not_checked,
            traps=sum(not trap.steps_over for trap in case.planted),
        )
        return result, coverage

    def check(self, answer: RecordedAnswer) -> tuple[RecordedAnswer, Result, Coverage]:
        case = self.case_of(answer)
        return answer, *(self.with_case(answer, case) if case else self.alone(answer))

    def judge(self, model: str, batch: Sequence[tuple[RecordedAnswer, Result]], rubrics: Mapping[str, Rubric]) -> None:
        """Add the judge's scores to these results."""
        import asyncio

        from pallye.tasks.judge import judge_all

        work = []
        for answer, result in batch:
            case, record = self.case_of(answer), result.turns[-1]
            result.certified = {name: rubrics[name] for name in (case.dimensions if case else rubrics)}
            evidence = [
                EvidenceText(
                    id=item.id, text="\n".join(filter(None, [item.title, item.text, *map(describe, item.facts)]))
                )
                for item in record.evidence
            ]
            shown = JudgeInput(
                today=record.today and str(record.today),
                history=answer.history,
                question=record.question,
                evidence=evidence,
                reference=case and case.truth,
                objection=case.precedent.reason if case and case.precedent else None,
                answer=answer.answer,
            )
            work.append((result.certified, shown))
        judged = asyncio.run(judge_all(self.workspace or Workspace.open(), model, work, lambda: None))
        for (_, result), judgements in zip(batch, judged, strict=True):
            result.judgements = judgements


def _processes_for(path: Path) -> int:
    """How many processes should grade a file. Forking is safe on Linux with one thread, and a pipe has no size."""
    if sys.platform != "linux" or threading.active_count() > 1 or path.stat().st_size < _LARGE_FILE:
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)


def _blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    block, size = list[Line](), 0
    for line in lines:
        block.append(line)
        if (size := size + len(line[1])) >= _BLOCK_CHARACTERS:
            yield block
            block, size = [], 0
    yield block


def _grade_in_processes(grader: Grader, path: Path, processes: int) -> Iterator[Graded]:
    def graded(line: Line) -> str:
        return Graded.of(*grader.check(parse_line(path, line))).model_dump_json()

    # JSON crosses between processes sooner than a pickled model does.
    return map(Graded.model_validate_json, parallel_map(graded, _blocks(lines_of(path)), processes))


def grade_each(
    answers: Answers, judge: str | None = None, workspace: str | Path | None = None, may_fork: bool = False
) -> Iterator[Graded]:
    """As `grade`, but one answer at a time, so that a file of any length fits in memory.

    With `may_fork`, a large file is graded on every core, unless there is a judge or the workspace has checks of its
    own, which may keep state.
    """
    found = Workspace.open(workspace) if workspace or judge else Workspace.around()
    grader = Grader(
        found, read_glossary(found.glossary) if found else shipped_glossary(), read_checks(found) if found else []
    )
    if isinstance(answers, str | Path):
        path = Path(answers)
        if may_fork and not (judge or grader.checks) and (processes := _processes_for(path)) > 1:
            yield from _grade_in_processes(grader, path, processes)
            return
        recorded = (parse_line(path, line) for line in lines_of(path))
    else:
        recorded = (validate(RecordedAnswer, each, f"answer {number}") for number, each in enumerate(answers, 1))
    checked = map(grader.check, recorded)
    if not (found and judge):
        yield from (Graded.of(*each) for each in checked)
        return
    if not (rubrics := for_answers(found.read_rubrics())):
        raise InputError(f"{found.rubrics}: no rubric to judge by")
    while batch := list(islice(checked, found.settings.eval.parallel_cases)):
        grader.judge(judge, [(answer, result) for answer, result, _ in batch if result.passed], rubrics)
        yield from (Graded.of(*each) for each in batch)


@blocking
def grade(answers: Answers, *, judge: str | None = None, workspace: str | Path | None = None) -> list[Graded]:
    """Grade recorded answers from any agent, as `pallye grade` does. `answers` is a JSON Lines file, or its records.

    A record with `case` is also held to that golden case. With `judge`, one that passes in code is judged too.
    """
    if not (graded := list(grade_each(answers, judge, workspace))):
        raise InputError("there are no answers to grade")
    return graded
