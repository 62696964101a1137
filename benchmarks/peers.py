"""Bare Inspect tasks, to be run as programs: `checks FILE`, or `calls MODEL SAMPLES CALLS CONNECTIONS`."""

import re
import sys

import inspect_ai
from inspect_ai.dataset import Sample, json_dataset
from inspect_ai.scorer import Score, Scorer, Target, accuracy, includes, scorer
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver, user_message


@solver
def recorded() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state.output.completion = state.input_text
        return state

    return solve


@scorer(metrics=[accuracy()])
def four_checks() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        text = state.output.completion
        return Score(value=all(("ROAS" in text, "보장" not in text, re.search(r"\[m\d+]", text), len(text) < 2000)))

    return score


if __name__ == "__main__":
    if sys.argv[1] == "checks":
        answers = json_dataset(sys.argv[2], lambda record: Sample(input=record["answer"]))
        [log] = inspect_ai.eval(
            inspect_ai.Task(answers, solver=recorded(), scorer=four_checks()), "none", display="none"
        )
    else:
        samples, calls, connections = map(int, sys.argv[3:])
        steps = [step for _ in range(calls) for step in (user_message("계속"), generate())]
        questions = [Sample(input=f"질문 {number}", target="답") for number in range(samples)]
        task = inspect_ai.Task(questions, solver=steps, scorer=includes())
        [log] = inspect_ai.eval(task, sys.argv[2], display="none", max_connections=connections)
    sys.exit(log.status != "success")
