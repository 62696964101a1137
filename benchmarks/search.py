import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.timing import milliseconds
from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.knowledge.server import ServerIndex
from pallye_agent.workspace.knowledge import Document, HeuristicCard, read_knowledge
from pallye_agent.workspace.settings import Search
from pallye_agent.workspace.world import Index
from support.opensearch import opensearch
from support.suites import ROOT

RETRIEVAL = ROOT / "golden" / "retrieval"


def _documents(size: int) -> Iterator[Document]:
    """Cards that mix the fields of the retrieval task's. All share one shelf and a small vocabulary: a hard case."""
    cards, random = [each for each in read_knowledge(RETRIEVAL).values() if isinstance(each, HeuristicCard)], Random(0)
    for number in range(size):
        fields = {name: getattr(random.choice(cards), name) for name in ("condition", "action", "exception")}
        yield random.choice(cards).model_copy(update=fields | {"id": f"card-{number}"})


def _p95(index: Index) -> float:
    queries = [json.loads(line) for line in (RETRIEVAL / "queries.jsonl").read_text(encoding="utf-8").splitlines()]
    calls = [partial(index.search, each["query"], "cards", 5) for each in queries if each["shelf"] == "cards"]
    assert all(call() for call in calls[:5])
    return milliseconds(calls * 5, 95)


def measure(folder: Path) -> Iterator[str]:
    yield f"embedded, 10,000 documents: p95 {_p95(EmbeddedIndex(_documents(10_000))):.1f} ms"
    with opensearch() as url:
        (index := ServerIndex(Search(url=url, seconds=30))).rebuild(_documents(100_000))
        yield f"OpenSearch, 100,000 documents: p95 {_p95(index):.1f} ms"
