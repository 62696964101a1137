"""The candidate: which agent is evaluated, and which model plays each role."""

from collections.abc import Callable, Mapping
from typing import Any

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.layout import Workspace

# Inspect's name for no model.
NO_MODEL = "none/none"
# Before the name of an agent that was passed as an object.
OBJECT_PREFIX = "function "
_UNSET = (None, "none", NO_MODEL)
NAME_A_MODEL = "Name one with --model PROVIDER/MODEL, or as models.default in pallye.toml."
SAME_MODEL = "The judge and the candidate are the same model, which may favour its own answers."


def is_scripted(name: str) -> bool:
    return name.partition("/")[0] in ("scripted", "recorded", "mockllm")


class Candidate(Strict):
    """What is evaluated. With no roles and no agent, that is the lookup agent."""

    roles: dict[str, str]
    judge: str | None
    # MODULE:FUNCTION, for a team's own agent.
    agent: str | None = None
    # Set if the agent was passed as an object. Its source cannot be recorded, so it is never promoted.
    function: Callable[..., Any] | None = None

    @classmethod
    def choose(
        cls,
        workspace: Workspace,
        model: str | None = None,
        roles: Mapping[str, str] | None = None,
        judge: str | None = None,
        agent: str | Callable[..., Any] | None = "none",
    ) -> "Candidate":
        """Choose from `roles`, then `model`, then pallye.toml. None leaves a choice to that file; `none` unsets."""
        configured, named = workspace.settings.models, roles or {}
        if not named.keys() <= workspace.roles.keys() or not all(named.values()):
            raise InputError(f"--role takes ROLE=MODEL, where ROLE is one of {', '.join(workspace.roles)}")
        if "" in (model, judge, agent):
            raise InputError("--model, --judge and --agent need a name; is a variable unset?")
        chosen = {r: named.get(r) or model or configured.get(r) or configured.get("default") for r in workspace.roles}
        models = {role: name for role, name in chosen.items() if name not in _UNSET}
        if models and (lacking := [role for role in chosen if role not in models]):
            raise InputError(f"no model for {', '.join(lacking)}; give --model, or models.default in pallye.toml")
        judge, agent = judge or configured.get("judge"), agent or workspace.settings.agent.function
        found = cls(roles=models, judge=None if judge in _UNSET else judge)
        if callable(agent):
            found.agent, found.function = OBJECT_PREFIX + getattr(agent, "__name__", type(agent).__name__), agent
        elif agent not in _UNSET:
            found.agent = agent
        return found

    @property
    def names(self) -> dict[str, str]:
        return self.roles | ({"judge": self.judge} if self.judge else {})

    @property
    def scripted(self) -> bool:
        return any(map(is_scripted, self.names.values()))

    @property
    def recordings(self) -> list[str]:
        return sorted({name.removeprefix("recorded/") for name in self.roles.values() if name.startswith("recorded/")})

    @property
    def judges_itself(self) -> bool:
        """Whether the judge is one of the candidate's models, through whichever provider."""
        own_names = {name.rpartition("/")[2].casefold() for name in self.roles.values()}
        return self.judge is not None and self.judge.rpartition("/")[2].casefold() in own_names

    @property
    def label(self) -> str:
        distinct = set(self.roles.values())
        models = ", ".join(map("=".join, self.roles.items()) if len(distinct) > 1 else distinct)
        return " on ".join(filter(None, [self.agent, models])) or "the lookup agent"
