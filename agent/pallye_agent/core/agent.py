"""The shipped agent: its files, and a model for each role."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from inspect_ai.model import Model
from inspect_ai.tool import ToolInfo
from pydantic import BaseModel

from pallye_agent.checks.advertising.policy import Policy, read_policies
from pallye_agent.checks.binding.glossary import Glossary, read_glossary
from pallye_agent.checks.check import Check, read_checks
from pallye_agent.contracts.base import CONSULTANT, Strict
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.handoffs import AnalystReport, Answer, Assignment, StrategistReport
from pallye_agent.judge.judge import Judge
from pallye_agent.memory.role import MemoryRole
from pallye_agent.models.calls import config_of
from pallye_agent.models.prices import set_prices
from pallye_agent.models.schemas import tool_info
from pallye_agent.tools.registry import read_tools
from pallye_agent.tools.tool import Tool
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.prompts import Prompts
from pallye_agent.workspace.roles import WAIT_FOR_ANALYST, Role
from pallye_agent.workspace.rubric import Rubric
from pallye_agent.workspace.settings import Limits, Settings

# By a role file's `hands_over`: the tool that it hands over with, and that tool's arguments.
HANDOFF_TOOLS: dict[str, tuple[str, type[BaseModel]]] = {
    "answer": ("answer", Answer),
    "findings": ("report", AnalystReport),
    "strategy": ("report", StrategistReport),
    "deliverable": ("deliver", Deliverable),
}


class WaitForAnalyst(Strict):
    """함께 일하는 분석가의 보고를 기다렸다가 받습니다."""


@dataclass(frozen=True)
class Agent:
    settings: Settings
    roles: dict[str, Role]
    prompts: Prompts
    tools: dict[str, type[Tool]]
    # The workspace's own. The shipped checks always apply.
    checks: list[Check]
    policies: list[Policy]
    rubrics: dict[str, Rubric]
    glossary: Glossary
    # By role. With no model for the consultant, the lookup agent answers.
    models: Mapping[str, Model] = field(default_factory=dict)
    judge: Judge | None = None

    @classmethod
    def load(cls, workspace: Workspace) -> "Agent":
        """Read the agent's files. Raises InputError for a bad one, so that it cannot fail a case later."""
        prompts, rubrics = Prompts(workspace), workspace.read_rubrics()
        for role in workspace.roles:
            prompts.render(role)
        prompts.render("room", today="", calendar={}, context=[])
        prompts.render("memory", today="", calendar={})
        prompts.render("compression")
        prompts.render("assignment", history=[], question="", request="", evidence=[], attachments={})
        for rubric in rubrics.values():
            prompts.render("judge", rubric=rubric)
        for role in workspace.settings.generation:
            config_of(workspace.settings, role)
        tools, checks, policies = read_tools(workspace), read_checks(workspace), read_policies(workspace)
        glossary = read_glossary(workspace.glossary)
        return cls(workspace.settings, workspace.roles, prompts, tools, checks, policies, rubrics, glossary)

    def using(self, models: Mapping[str, Model]) -> "Agent":
        """A copy with these models, by role. They may include `judge` and `memory`."""
        set_prices(map(str, models.values()), self.settings.prices)
        judge = Judge(models["judge"], self.prompts, self.settings) if "judge" in models else None
        return replace(self, models={role: model for role, model in models.items() if role != "judge"}, judge=judge)

    @property
    def limits(self) -> Limits:
        return self.settings.limits

    @property
    def memory(self) -> MemoryRole:
        model = self.models.get("memory") or self.models.get(CONSULTANT)
        return MemoryRole(model, self.prompts, self.settings, self.judge, self.rubrics)

    def arguments_of(self, role: Role) -> dict[str, type[BaseModel]]:
        """What a role can call, by name: its tools, and then the specialists or the wait for the analyst."""
        found: dict[str, type[BaseModel]] = {name: self.tools[name] for name in role.tools if name in self.tools}
        found |= {name: tool for name, tool in self.tools.items() if role.name in tool.roles}
        if role.name == CONSULTANT:
            found |= {f"ask_{name}": Assignment for name in self.roles if name != CONSULTANT}
        elif WAIT_FOR_ANALYST in role.tools:
            found[WAIT_FOR_ANALYST] = WaitForAnalyst
        return found

    def tool_infos(self, role: Role) -> list[ToolInfo]:
        """The same as a model is told them, with the hand-off last."""
        asked = {f"ask_{name}": each.description for name, each in self.roles.items()}
        infos = [
            tool_info(name, asked.get(name) or arguments.__doc__ or "", arguments)
            for name, arguments in self.arguments_of(role).items()
        ]
        name, contract = HANDOFF_TOOLS[role.hands_over]
        # Only a report can come with other calls.
        when = "일을 마칩니다." if name == "report" else "끝에 따로 부릅니다."
        return [*infos, tool_info(name, when, contract)]
