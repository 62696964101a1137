"""A turn's steps as the page shows them: a lane for each role."""

from collections.abc import Iterable
from dataclasses import dataclass

from pallye_agent.contracts.base import CONSULTANT
from pallye_agent.contracts.record import Step
from pallye_agent.core.agent import Agent
from pallye_agent.tools.experiment import SIZE_TEST
from pallye_agent.tools.tool import Tool
from pallye_agent.workspace.roles import WAIT_FOR_ANALYST


@dataclass(frozen=True)
class Lane:
    role: str
    status: str
    # Each step's words and status.
    steps: list[tuple[str, str]]


def _label(step: Step, agent: Agent) -> str:
    if step.kind == "gate":
        return "근거 검사"
    if step.kind == "model":
        return "심사" if step.role == "judge" else "생각"
    if step.name == WAIT_FOR_ANALYST:
        return "분석 기다리기"
    if step.name == SIZE_TEST:
        return "기간과 예산 계산"
    return agent.tools.get(step.name, Tool).caption


def _status(step: Step) -> str:
    """A gate that only the judge held up has passed its own checks. The judge's step says the rest."""
    return "done" if step.kind == "gate" and step.detail == "judge_error" else step.status


def lanes(steps: Iterable[Step], agent: Agent) -> list[Lane]:
    """Group steps into one lane for the consultant and one per specialist call, using each step's latest status."""
    latest = {step.number: step for step in steps}
    found, lane_of = {0: Lane(agent.roles[CONSULTANT].title, "", [])}, {0: 0}
    for number, step in sorted(latest.items()):
        if step.kind == "tool" and (role := agent.roles.get(step.name.removeprefix("ask_"))):
            found[number], lane_of[number] = Lane(role.title, step.status, []), number
            continue
        lane_of[number] = lane_of.get(step.parent, 0)
        own, shown = found[lane_of[number]].steps, (_label(step, agent), _status(step))
        own += [] if own and own[-1] == shown else [shown]
    return list(found.values())
