"""Inspect's entry point. It only names tasks: Inspect turns an error here into a warning, so files are read later."""

from pathlib import Path

from inspect_ai import Task, task

import pallye.tasks.providers  # noqa: F401
from pallye.starter import starter
from pallye_agent.workspace.files import yaml_files
from pallye_agent.workspace.layout import Workspace


def _register(name: str) -> None:
    @task(name=name)
    def suite_task(workspace: str | None = None) -> Task:
        from pallye.suite.suite import load_suite
        from pallye.tasks.task import build_task
        from pallye_agent.turn.agent import Agent

        found = Workspace.find(Path(workspace) if workspace else None)
        return build_task(name, load_suite(found), Agent.load(found))


@task(name="judge")
def judge_task(workspace: str | None = None) -> Task:
    from pallye.certification.docket import read_dockets
    from pallye.labels.store import LabelStore
    from pallye.tasks.judge import build_judge_task
    from pallye_agent.turn.agent import Agent

    found = Workspace.find(Path(workspace) if workspace else None)
    agent, spent = Agent.load(found), LabelStore(found.labels).shown()
    return build_judge_task(read_dockets(found, agent.rubrics), spent, agent, found.settings.certification)


_here = Workspace.around() or starter()
for _name in {"golden", *(path.stem for folder in (_here.catalog, _here.rubrics) for path in yaml_files(folder))}:
    _register(_name)
