"""Which model plays which role."""

from collections.abc import Sequence

from pallye_agent.contracts.base import ROLES, Role, Strict
from pallye_agent.errors import InputError
from pallye_agent.workspace.settings import ModelNames

# Inspect's name for no model.
NO_MODEL = "none/none"
SAME_MODEL = "The judge and the candidate are the same model, which may favour its own answers."


def is_scripted(name: str) -> bool:
    return name.partition("/")[0] in ("scripted", "recorded", "mockllm")


class Lineup(Strict):
    """No roles means the lookup agent."""

    roles: dict[Role, str]
    judge: str | None

    @classmethod
    def choose(cls, configured: ModelNames, model: str | None, by_role: Sequence[str], judge: str | None) -> "Lineup":
        """--role beats --model, which beats pallye.toml. The name `none` unsets."""
        named = {role: name for role, _, name in (pair.partition("=") for pair in by_role)}
        if any(role not in ROLES or not name for role, name in named.items()):
            raise InputError(f"--role takes ROLE=MODEL, where ROLE is one of {', '.join(ROLES)}")
        if "" in (model, judge):
            raise InputError("--model and --judge need a model's name; is a variable unset?")
        chosen = {role: named.get(role) or model or getattr(configured, role) or configured.default for role in ROLES}
        roles = {role: name for role, name in chosen.items() if name not in (None, "none", NO_MODEL)}
        if roles and len(roles) < len(ROLES):
            lacking = ", ".join(role for role in ROLES if role not in roles)
            raise InputError(f"no model for {lacking}; give --model, or models.default in pallye.toml")
        judge = judge or configured.judge
        return cls(roles=roles, judge=None if judge in ("none", NO_MODEL) else judge)

    @property
    def names(self) -> dict[str, str]:
        return {str(role): name for role, name in self.roles.items()} | ({"judge": self.judge} if self.judge else {})

    @property
    def scripted(self) -> bool:
        return any(map(is_scripted, self.names.values()))

    @property
    def recordings(self) -> list[str]:
        return sorted({name.removeprefix("recorded/") for name in self.roles.values() if name.startswith("recorded/")})

    @property
    def judges_itself(self) -> bool:
        """One model can be reached through several providers, so its own name is compared."""
        own_names = {name.rpartition("/")[2].casefold() for name in self.roles.values()}
        return self.judge is not None and self.judge.rpartition("/")[2].casefold() in own_names

    @property
    def label(self) -> str:
        distinct = set(self.roles.values())
        if len(distinct) > 1:
            return ", ".join(f"{role}={name}" for role, name in self.roles.items())
        return distinct.pop() if distinct else "the lookup agent"
