"""Mending a judge that falls short: tuning a rubric on people's labels, and comparing judge models on them."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from pallye.api.agreement import NO_JUDGE, calibrate
from pallye.calibration.comparison import Compared, compare
from pallye.calibration.dataset import read_calibration_sets
from pallye.calibration.scores import Calibration
from pallye.calibration.tuning import Advice, TuningSet, advice_prompt, tuned_keys
from pallye.labels.rubric_edit import RubricEdit, rubric_named
from pallye.labels.store import LabelStore
from pallye.suite.candidate import Candidate
from pallye.tasks.tuning import ask_for_advice
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.progress import Progress, counted
from pallye_agent.judge.prompt import judge_prompt
from pallye_agent.models.prices import cost_of
from pallye_agent.workspace.extras import require_provider
from pallye_agent.workspace.files import run_name, write_text
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.prompts import Prompts
from pallye_agent.workspace.rubric import Rubric, for_answers


class Tuning(Strict):
    dimension: str
    # How many labelled answers tuning took, and on how many of those the judge was a point or more from people.
    tuned_on: int
    disagreements: int
    # The rubric's file, the file that is proposed in its place, and their difference. None if there is no proposal.
    rubric: Path | None = None
    proposal: Path | None = None
    diff: str | None = None
    # On the labels that tuning did not see.
    before: Compared | None = None
    after: Compared | None = None
    notes: list[str] = []


def _check_providers(workspace: Workspace, models: Sequence[str]) -> None:
    """Before any of them is called. They all run under [generation.judge], which must not be sent another's key."""
    for model in models:
        require_provider(model)
    providers = {"/".join(model.split("/")[:-1][:2]) for model in models}
    if workspace.settings.generation_of("judge").base_url and len(providers) > 1:
        raise InputError(
            f"pallye.toml: the judge's base_url would get the keys of {' and '.join(sorted(providers))}; "
            "name each endpoint in the environment instead"
        )


def _labelled(workspace: Workspace, rubrics: dict[str, Rubric]) -> dict[str, Rubric]:
    """Those of the rubrics that people have scored on. Raises InputError if there is none."""
    datasets = read_calibration_sets(workspace, rubrics)
    if not (found := {name: each.rubric for name, each in datasets.items() if each.of_kind("human", random=False)}):
        raise InputError(f"people have given no scores on {', '.join(rubrics)}; collect some with `pallye label`")
    return found


def tune(dimension: str, judge: str | None, model: str | None, progress: Progress) -> Tuning:
    """Propose guidelines and examples for a rubric, and measure them. The rubric's own file is not changed."""
    workspace = Workspace.open()
    if not (judge := Candidate.choose(workspace, judge=judge).judge):
        raise InputError(NO_JUDGE)
    _check_providers(workspace, [judge, model or judge])
    rubric, folder = rubric_named(workspace.read_rubrics(), dimension), workspace.runs / run_name()
    store, prompts = LabelStore(workspace.labels), Prompts(workspace)
    # A prompt that could not show the proposal is refused before anything is paid for.
    judge_prompt(prompts, rubric.model_copy(update={"guidelines": [folder.name]}))
    rubrics = _labelled(workspace, {dimension: rubric})
    before = calibrate(workspace, judge, folder, progress, rubrics=rubrics)[dimension]
    tuning = TuningSet.of(before, store.shown(), store.tuned_on(dimension))
    found = Tuning(dimension=dimension, tuned_on=len(tuning.answers), disagreements=len(tuning.disagreements))
    if not tuning.disagreements:
        found.notes.append(
            f"There is no disagreement among the {counted(len(tuning.answers), 'answer')} that tuning may read. "
            "`pallye label --targeted N` asks about doubtful ones."
        )
        return found

    material = tuning.material(judge_prompt(prompts, rubric))
    advice = asyncio.run(ask_for_advice(model or judge, workspace.settings, advice_prompt(), material, Advice))
    # Before the proposal exists anywhere, so that no version made from it can count these labels.
    store.mark_tuned_on(dimension, tuning.cases)
    examples = tuning.examples(advice)
    if dropped := len(advice.examples) - len(examples):
        found.notes.append(f"Left out {counted(dropped, 'example')} that did not quote its answer.")
    edit = RubricEdit.of(workspace, dimension, tuned_keys(rubric, advice.guidelines, examples))
    found.rubric, found.proposal, found.diff = edit.path, folder / edit.path.name, edit.diff(workspace.root)
    write_text(found.proposal, edit.after)
    progress.note(f"Measuring the proposal, {found.proposal}.")
    after = calibrate(workspace, judge, folder, progress, rubrics={dimension: edit.rubric})[dimension]
    found.before, found.after = compare([before, after])
    return found


class ComparedJudge(Compared):
    judge: str
    # For one judgement, on average. None if the provider reported none.
    input_tokens: float | None
    output_tokens: float | None
    # US dollars for 1,000 judgements, before any discount for cached tokens. None if the model has no price.
    cost: float | None


class JudgeComparison(Strict):
    dimensions: dict[str, list[ComparedJudge]]


def _with_cost(compared: Compared, calibration: Calibration) -> ComparedJudge:
    judge, usage = calibration.readings.judge.model, calibration.readings.usage
    if not usage.input_tokens:
        return ComparedJudge(**dict(compared), judge=judge, input_tokens=None, output_tokens=None, cost=None)
    read, written = usage.input_tokens / usage.calls, usage.output_tokens / usage.calls
    price = cost_of(judge, calibration.workspace.settings.prices)
    cost = (read * price.input + written * price.output) / 1000 if price else None
    return ComparedJudge(**dict(compared), judge=judge, input_tokens=read, output_tokens=written, cost=cost)


def compare_judges(models: Sequence[str], dimensions: Sequence[str], progress: Progress) -> JudgeComparison:
    """Have each model read the labels, and set their agreement and cost side by side. Each is one attempt."""
    workspace, judges = Workspace.open(), list(dict.fromkeys(models))
    if not all(judge and Candidate.choose(workspace, judge=judge).judge for judge in judges):
        raise InputError("name each judge as PROVIDER/MODEL")
    _check_providers(workspace, judges)
    known, folder = workspace.read_rubrics(), workspace.runs / run_name()
    rubrics = _labelled(workspace, {name: rubric_named(known, name) for name in dimensions} or for_answers(known))
    measured = [calibrate(workspace, judge, folder, progress, rubrics=rubrics) for judge in judges]
    versions = {name: [each[name] for each in measured] for name in rubrics}
    return JudgeComparison(
        dimensions={name: list(map(_with_cost, compare(each), each)) for name, each in versions.items()}
    )
