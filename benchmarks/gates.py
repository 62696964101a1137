import gc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.answers import recorded, with_facts
from benchmarks.timing import milliseconds
from pallye.api.grading import Grader
from pallye.suite.recorded import RecordedAnswer
from pallye.suite.result import Result
from pallye.suite.starter import create_workspace
from pallye_agent.checks.advertising.check import check_copy
from pallye_agent.checks.advertising.policy import read_policies
from pallye_agent.checks.binding.glossary import shipped_glossary
from pallye_agent.contracts.deliverables import Product


def measure(folder: Path) -> Iterator[str]:
    policies = read_policies(create_workspace(folder / "workspace"))
    grader = Grader(None, shipped_glossary(), [])

    def grade(answer: dict[str, Any]) -> Result:
        return grader.check(RecordedAnswer.model_validate(answer))[1]

    answers = [recorded(number, 2000) for number in range(2000)]

    def with_copy(answer: dict[str, Any]) -> None:
        grade(answer)
        # A barred word, so that the morphological analyser is at work too.
        assert check_copy(
            f"{answer['answer']} 여드름 치료 {answer['id']}", Product(category="cosmetics"), False, policies
        )

    bound = [with_facts(number, 2000) for number in range(1000)]
    assert grade(bound[0]).passed
    # Otherwise the slowest calls are those in which the collector walks these inputs.
    gc.freeze()
    yield f"p99 {milliseconds((partial(grade, each) for each in answers[:1000]), 99):.1f} ms"
    yield f"p99 with facts {milliseconds((partial(grade, each) for each in bound), 99):.1f} ms"
    for figures in (2_000, 20_000):
        long = with_facts(0, figures * 28)
        yield f"one answer of about {figures:,} figures {milliseconds([partial(grade, long)] * 3, 50) / 1000:.2f} s"
    yield f"p99 with the copy gate {milliseconds((partial(with_copy, each) for each in answers[1000:]), 99):.1f} ms"
