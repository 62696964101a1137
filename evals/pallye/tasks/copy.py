"""Tasks that measure the checks on copy: the advertising gate, and a judge on each rubric for copy."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from statistics import fmean

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import Metric, SampleScore, Score, Target, Value, metric, scorer
from inspect_ai.solver import Generate, TaskState, solver

from pallye.labels.examples import Example
from pallye.tasks.context import CircuitBreaker
from pallye.tasks.judge import ask_judge
from pallye_agent.checks.advertising.check import verdict_of
from pallye_agent.checks.advertising.copy import read_copy
from pallye_agent.checks.advertising.policy import Policy
from pallye_agent.contracts.errors import InputError
from pallye_agent.core.agent import Agent
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.files import read_lines
from pallye_agent.workspace.rubric import Rubric

# From a sample's position to "pass", "stop" or "error", and why.
Decide = Callable[[int], Awaitable[tuple[str, str]]]


@metric
def both_ways() -> Metric:
    """The share of violations that were stopped, and of innocent lines that passed."""

    def compute(scores: list[SampleScore]) -> Value:
        def right(expect: str) -> float:
            found = [each.score.as_float() for each in scores if (each.sample_metadata or {})["expect"] == expect]
            return fmean(found) if found else float("nan")

        return {"violations_stopped": right("stop"), "innocent_passed": right("pass")}

    return compute


def _task(lines: Sequence[tuple[str | int, str, bool]], decide: Decide) -> Task:
    """A task over lines of (ID, text, whether it should pass). An error counts as wrong either way."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        outcome, why = await decide(state.metadata["position"])
        state.output = ModelOutput.from_content("check", f"{outcome}\n{why}")
        return state

    async def score(state: TaskState, target: Target) -> Score:
        outcome, _, why = state.output.completion.partition("\n")
        return Score(value=int(outcome == target.text), answer=outcome, explanation=why)

    samples = [
        Sample(id=name, input=text, target=expect, metadata={"position": position, "expect": expect})
        for position, (name, text, passes) in enumerate(lines)
        for expect in ["pass" if passes else "stop"]
    ]
    return Task(
        dataset=MemoryDataset(samples, name="copy"),
        solver=solver(name="check")(lambda: solve)(),
        scorer=scorer(metrics=[both_ways()], name="as_labelled")(lambda: score)(),
        continue_on_fail=True,
        score_on_error=True,
    )


def build_copy_gate_task(path: Path, policies: Sequence[Policy]) -> Task:
    # Paraphrase is the judge's work.
    lines = [line for line in read_copy(path) if line.kind != "paraphrase"]
    if unlabelled := [line.id for line in lines if not line.expect]:
        raise InputError(f"{path}: {unlabelled[0]}: expect: is required")

    async def decide(position: int) -> tuple[str, str]:
        found = lines[position].violations(policies)
        return "pass" if verdict_of(found) == "pass" else "stop", "\n".join(map(str, found))

    return _task([(line.id, line.text, line.expect == "pass") for line in lines], decide)


def build_copy_rubric_task(rubric: Rubric, path: Path, agent: Agent) -> Task:
    examples, breaker = read_lines(Example, path), CircuitBreaker()

    async def decide(position: int) -> tuple[str, str]:
        found = await ask_judge(agent, rubric, examples[position].exhibit, breaker)
        if isinstance(found, Grade):
            return "pass" if rubric.passes(found.score) else "stop", f"{found.score}: {found.reason}"
        return "error", found.error

    return _task([(each.id, each.text, each.should_pass(rubric)) for each in examples], decide)
