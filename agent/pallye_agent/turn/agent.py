"""The agent: models for its roles, and the files that make it what it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from inspect_ai.model import Model

from pallye_agent.advertising.policy import Policy, read_policies
from pallye_agent.binding.glossary import Glossary, read_glossary
from pallye_agent.contracts.base import ROLES, Part
from pallye_agent.judge.judge import Judge
from pallye_agent.judge.rubric import Rubric
from pallye_agent.workspace.files import read_named
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.prompts import Prompts
from pallye_agent.workspace.settings import Generation, Limits


@dataclass(frozen=True)
class Agent:
    prompts: Prompts
    policies: list[Policy]
    rubrics: dict[str, Rubric]
    limits: Limits
    glossary: Glossary
    generation: Generation
    # With no model for the consultant, the lookup agent answers.
    models: Mapping[Part, Model] = field(default_factory=dict)
    judge: Judge | None = None

    @classmethod
    def load(cls, workspace: Workspace) -> "Agent":
        policies = read_policies(workspace)
        rubrics, settings = read_named(Rubric, workspace.rubrics), workspace.settings
        glossary = read_glossary(workspace.glossary)
        agent = cls(Prompts(workspace.prompts), policies, rubrics, settings.limits, glossary, settings.generation)
        # A broken prompt is an input error now, not a failed case later.
        for role in ROLES:
            agent.prompts.render(role)
        agent.prompts.render("room", today="", calendar={}, context=[])
        agent.prompts.render("memory", today="", calendar={})
        agent.prompts.render("compression")
        agent.prompts.render("assignment", history=[], question="", request="", evidence=[], attachments={})
        for rubric in agent.rubrics.values():
            agent.prompts.render("judge", rubric=rubric)
        return agent

    def using(self, models: Mapping[Part, Model], judge: Model | None = None) -> "Agent":
        return replace(self, models=models, judge=Judge(judge, self.prompts, self.limits) if judge else None)
