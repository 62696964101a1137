"""Inspect's entry point. It only names tasks: Inspect turns an error here into a warning, so files are read later."""

from pathlib import Path

from inspect_ai import Task, task

import pallye.tasks.registered  # noqa: F401
from pallye.suite.starter import starter
from pallye_agent.workspace.files import yaml_files
from pallye_agent.workspace.layout import Workspace


def _register(name: str) -> None:
    @task(name=name)
    def suite_task(workspace: str | None = None, file: str | None = None, agent: str | None = None) -> Task:
        from pallye.tasks.copy import build_copy_rubric_task
        from pallye.tasks.golden import build_standalone_task
        from pallye_agent.core.agent import Agent

        found = Workspace.open(workspace)
        if (rubric := found.read_rubrics().get(name)) and rubric.applies_to != "answer":
            return build_copy_rubric_task(rubric, Path(file or found.examples / f"{name}.jsonl"), Agent.load(found))
        return build_standalone_task(name, found, agent, workspace)


@task(name="judge")
def judge_task(workspace: str | None = None) -> Task:
    from pallye.api import agreement
    from pallye.calibration.dataset import read_calibration_sets
    from pallye.labels.store import LabelStore

    found = Workspace.open(workspace)
    return agreement.judge_task(
        found, read_calibration_sets(found, found.read_rubrics()), LabelStore(found.labels).shown()
    )


@task(name="copy_gate")
def copy_gate_task(workspace: str | None = None, file: str | None = None) -> Task:
    from pallye.tasks.copy import build_copy_gate_task
    from pallye_agent.checks.advertising.policy import read_policies

    found = Workspace.open(workspace)
    return build_copy_gate_task(Path(file or found.examples / "copy_gate.jsonl"), read_policies(found))


@task(name="retrieval")
def retrieval_task(workspace: str | None = None) -> Task:
    from pallye.tasks.retrieval import build_retrieval_task

    found = Workspace.open(workspace)
    return build_retrieval_task(found.retrieval, found.settings.search)


_folders = [folder for each in (starter(), Workspace.around()) if each for folder in (each.catalog, each.rubrics)]
for _name in {"golden", "deliverables", *(path.stem for folder in _folders for path in yaml_files(folder))}:
    _register(_name)
