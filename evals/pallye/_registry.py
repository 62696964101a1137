"""Inspect's entry point. It only names tasks: Inspect turns an error here into a warning, so files are read later."""

from pathlib import Path

from inspect_ai import Task, task

import pallye.tasks.providers  # noqa: F401
from pallye.starter import starter
from pallye_agent.workspace.files import yaml_files
from pallye_agent.workspace.layout import Workspace


def _found(workspace: str | None) -> Workspace:
    return Workspace.find(Path(workspace) if workspace else None)


def _register(name: str) -> None:
    @task(name=name)
    def suite_task(workspace: str | None = None, file: str | None = None) -> Task:
        from pallye.runs.ledger import Ledger
        from pallye.suite.suite import load_suite
        from pallye.tasks.copy import build_copy_rubric_task
        from pallye.tasks.task import build_task
        from pallye_agent.turn.agent import Agent

        found = _found(workspace)
        agent = Agent.load(found)
        if name in agent.rubrics and agent.rubrics[name].applies_to != "answer":
            return build_copy_rubric_task(agent.rubrics[name], Path(file or found.examples / f"{name}.jsonl"), agent)
        return build_task(name, load_suite(found), agent, Ledger())


@task(name="judge")
def judge_task(workspace: str | None = None) -> Task:
    from pallye.certification.docket import read_dockets
    from pallye.labels.store import LabelStore
    from pallye.tasks.judge import build_judge_task
    from pallye_agent.turn.agent import Agent

    found = _found(workspace)
    agent, spent = Agent.load(found), LabelStore(found.labels).shown()
    return build_judge_task(read_dockets(found, agent.rubrics), spent, agent, found.settings.certification)


@task(name="copy_gate")
def copy_gate_task(workspace: str | None = None, file: str | None = None) -> Task:
    from pallye.tasks.copy import build_copy_gate_task
    from pallye_agent.advertising.policy import read_policies

    found = _found(workspace)
    return build_copy_gate_task(Path(file or found.examples / "copy_gate.jsonl"), read_policies(found))


@task(name="retrieval")
def retrieval_task(workspace: str | None = None) -> Task:
    from pallye.tasks.retrieval import build_retrieval_task

    found = _found(workspace)
    return build_retrieval_task(found.retrieval, found.settings.search)


_folders = [folder for each in (starter(), Workspace.around()) if each for folder in (each.catalog, each.rubrics)]
for _name in {"golden", "deliverables", *(path.stem for folder in _folders for path in yaml_files(folder))}:
    _register(_name)
