"""`pallye/retrieval`: whether search finds the document that a query is after."""

from pathlib import Path
from typing import Literal

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import Score, Target, grouped, mean, scorer
from inspect_ai.solver import Generate, TaskState, solver

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.knowledge.index import open_index
from pallye_agent.tools.knowledge import HITS
from pallye_agent.workspace.files import read_lines
from pallye_agent.workspace.knowledge import Shelf, read_knowledge
from pallye_agent.workspace.settings import Search


class Query(Strict):
    id: str
    shelf: Shelf
    query: str
    expect: str
    split: Literal["tune", "holdout"]


def build_retrieval_task(folder: Path, settings: Search) -> Task:
    documents, queries = read_knowledge(folder), read_lines(Query, folder / "queries.jsonl")
    if unknown := [query.id for query in queries if query.expect not in documents]:
        raise InputError(f"{folder / 'queries.jsonl'}: {unknown[0]}: expect: no such document")
    # On a server, beside the live index and never over it.
    settings = settings.model_copy(update={"index": f"{settings.index}.retrieval"})
    index = open_index(documents.values(), settings)
    if settings.url:
        from pallye_agent.knowledge.server import ServerIndex

        ServerIndex(settings).rebuild(documents.values())

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state.output = ModelOutput.from_content(
            "search", " ".join(index.search(state.input_text, state.metadata["shelf"], HITS))
        )
        return state

    async def score(state: TaskState, target: Target) -> Score:
        return Score(value=int(target.text in state.output.completion.split()), answer=state.output.completion)

    samples = [
        Sample(id=q.id, input=q.query, target=q.expect, metadata={"shelf": q.shelf, "split": q.split}) for q in queries
    ]
    return Task(
        dataset=MemoryDataset(samples, name="retrieval"),
        solver=solver(name="search")(lambda: solve)(),
        scorer=scorer(metrics=[grouped(mean(), "split")], name=f"recall_at_{HITS}")(lambda: score)(),
        continue_on_fail=True,
        score_on_error=True,
    )
