"""The answers that a run leaves for labeling, in a file that is read without Inspect or the suite's worlds."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from pallye.labels.contents import Contents
from pallye.labels.items import golden_item
from pallye.labels.store import Item
from pallye.suite.candidate import is_scripted
from pallye.suite.case import CaseEntry
from pallye.suite.result import Result
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.files import DataFile, write_text
from pallye_agent.workspace.rubric import Rubric

if TYPE_CHECKING:
    from pallye.suite.suite import Suite

POOL_FILE = "pool.jsonl"


class PoolEntry(DataFile):
    case: str
    version: str
    contents: Contents
    item: Item

    def as_item(self, case: CaseEntry, rubrics: Mapping[str, Rubric]) -> Item:
        """The item, with the dimensions that apply under today's rubrics."""
        return self.item.model_copy(update={"dimensions": self.contents.dimensions(rubrics, case.dimensions)})


def _agents(result: Result) -> list[str]:
    steps = (step for turn in result.turns for step in turn.steps)
    models = {step.name for step in steps if step.kind == "model" and step.role != "judge"}
    return [*sorted({turn.agent for turn in result.turns if turn.agent}), *sorted(models)]


def pool_of(suite: "Suite", results: Iterable[Result]) -> Iterator[PoolEntry]:
    """One answer a case, since no more than one counts towards a certificate."""
    taken = set[str]()
    for result in results:
        agents = _agents(result)
        scripted = any(map(is_scripted, agents))
        # The lookup agent's answers would teach nobody anything, and nor would a script that a gate stopped.
        if not agents or result.case in taken or not (last := result.turns[-1]).answer or last.fallback:
            continue
        if scripted and result.degraded:
            continue
        taken.add(result.case)
        case, origin = suite.case(result.case), "scripted" if scripted else "run"
        scores = {name: found.score for name, found in result.judgements.items() if isinstance(found, Grade)}
        item = golden_item(suite, case, result.turns, "run", ", ".join(agents))
        item = item.model_copy(update={"origin": origin, "passed_code": result.in_code.passed, "graded": scores})
        yield PoolEntry(format=1, case=case.id, version=case.version, contents=Contents.of(last), item=item)


def save_pool(path: Path, answers: Iterable[PoolEntry]) -> None:
    write_text(path, "".join(f"{each.model_dump_json(exclude_defaults=True)}\n" for each in answers))
