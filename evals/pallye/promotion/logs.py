"""Reading any Inspect log, and its outcomes. A sample that was due and is absent, errored or unscored is an error."""

import math
from pathlib import Path

from inspect_ai.log import EvalSample
from inspect_ai.model import ModelUsage

from pallye.promotion.outcomes import Count, Outcome, Outcomes, Spending
from pallye.promotion.run import spending_of
from pallye.promotion.stored import ComparedRun, RunAnswers, ShownAnswer, ShownCase
from pallye.suite.result import Result
from pallye.tasks.logs import ANSWER_SCORER, SECONDS_KEY, TURNS_KEY, open_log, turns_in, with_scores
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.record import TurnRecord

_LETTERS = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}


def _share(value: object, where: str) -> float | None:
    number = _LETTERS.get(value) if isinstance(value, str) else value
    if isinstance(number, float) and math.isnan(number):
        return None
    if not isinstance(number, int | float) or not 0 <= number <= 1:
        raise InputError(f"{where}: {str(value)[:40]!r} is not a pass, a fail or a share from 0 to 1")
    return float(number)


def _passed(sample: EvalSample, scorers: set[str], path: Path) -> float | None:
    """A sample's share of a pass: the checks in code in pallye's logs, and the lowest score in any other."""
    scores = sample.scores or {}
    if sample.error or not scores:
        return None
    if TURNS_KEY in sample.store:
        value = scores[ANSWER_SCORER].value if ANSWER_SCORER in scores else None
        return _share(value["passed"], str(path)) if isinstance(value, dict) else None
    shares = [_share(score.value, f"{path}: sample {sample.id}, scorer {name}") for name, score in scores.items()]
    known = [share for share in shares if share is not None]
    return min(known) if len(known) >= max(1, len(scorers), len(shares)) else None


def _spending(sample: EvalSample) -> Spending:
    if TURNS_KEY in sample.store:
        return spending_of(turns_in(sample.store), sample.store.get(SECONDS_KEY))
    usage = sum(sample.model_usage.values(), ModelUsage())
    return Spending(tokens=usage.total_tokens, cost=usage.total_cost, seconds=sample.working_time)


def _shown(sample: EvalSample, share: float | None) -> ShownAnswer:
    asked = sample.input if isinstance(sample.input, str) else "".join(each.text for each in sample.input[-1:])
    turns = turns_in(sample.store) or [TurnRecord(question=asked, answer=sample.output.completion)]
    scores = sample.scores or {}
    if TURNS_KEY in sample.store and not sample.error:
        due = Result(epoch=sample.epoch, turns=turns, seconds=sample.store.get(SECONDS_KEY))
        due.to_judge = [name for name, score in scores.items() if "score" in (score.metadata or {})]
        return ShownAnswer.of(with_scores(due, scores))
    reasons = [f"{name}: {score.value} {score.explanation or ''}".strip() for name, score in scores.items()]
    return ShownAnswer(
        epoch=sample.epoch,
        mark="error" if share is None else "passed" if share == 1 else "failed",
        reasons=[sample.error.message] if sample.error else [] if share == 1 else reasons,
        turns=turns,
        spending=_spending(sample),
    )


def read_log(path: Path) -> ComparedRun:
    log = open_log(path)
    samples: dict[str, list[EvalSample]] = {str(name): [] for name in log.eval.dataset.sample_ids or ()}
    for sample in log.samples or ():
        samples.setdefault(str(sample.id), []).append(sample)
    if not log.samples:
        raise InputError(f"{path}: the log holds no samples")
    scorers, cases = {name for sample in log.samples for name in sample.scores or ()}, {}
    shown = RunAnswers(format=1, run=path.name)
    for name, logged in samples.items():
        shares = [_passed(sample, scorers, path) for sample in logged]
        known = [share for share in shares if share is not None]
        answers, about = max(log.eval.config.epochs or 1, len(logged)), logged[0].metadata if logged else {}
        cases[name] = Outcome(
            scenario=str(about["scenario"]) if "scenario" in about else None,
            split="holdout" if about.get("split") == "holdout" else "tune",
            version=str(about["version"]) if "version" in about else None,
            epochs=Count(answers=answers, passed=sum(known), errors=answers - len(known)),
            spending=Spending.mean(spent) if (spent := [_spending(s) for s in logged if not s.error]) else None,
        )
        dimensions = about["dimensions"] if logged and TURNS_KEY in logged[0].store else []
        shown.cases[name] = ShownCase(dimensions=dimensions, answers=list(map(_shown, logged, shares)))
    return ComparedRun(Outcomes(label=log.eval.model, cases=cases), shown)
