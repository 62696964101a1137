"""Role files. The shipped roles and a workspace's own are read in the same way."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pallye_agent.contracts.base import CONSULTANT, Text
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import DataFile, read_named

WAIT_FOR_ANALYST = "wait_for_analyst"
_SHIPPED = Path(__file__).with_name("shipped_roles")
# These name other things in pallye.toml, in a script or among the prompts.
_RESERVED = (
    "agent",
    "assignment",
    "compression",
    "default",
    "digest",
    "evidence",
    "judge",
    "memory",
    "room",
    "routing",
)
# Evidence of the room and of earlier turns, hypotheses and deliverables.
_RESERVED_PREFIXES = ("c", "p", "h", "d")
_Word = Annotated[str, Field(pattern=r"^[a-z][a-z_]{0,29}$")]


class Role(DataFile):
    name: _Word
    # What the chat page calls it.
    title: Text
    # What the consultant is told about it, as the tool ask_NAME.
    description: Text
    # What an answer says is missing if it fails. The title by default.
    work: str = ""
    tools: list[Text] = []
    hands_over: Literal["findings", "strategy", "deliverable", "answer"] = "findings"
    # Its evidence is numbered PREFIX1, PREFIX2 and so on. The name by default.
    prefix: _Word | None = None
    # With none, agent/prompts/NAME.md is its prompt.
    prompt: Text | None = None

    @model_validator(mode="after")
    def _fits_its_name(self) -> Self:
        if self.name in _RESERVED:
            raise ValueError(f"a role cannot be named {self.name}")
        if (self.name == CONSULTANT) != (self.hands_over == "answer"):
            raise ValueError("hands_over: is `answer` for the consultant, and for no other role")
        return self

    @property
    def evidence_prefix(self) -> str:
        return self.prefix or self.name


def read_roles(folder: Path) -> dict[str, Role]:
    """The shipped roles and those in `folder`, with the consultant first. A file replaces the role of its name."""
    roles = read_named(Role, _SHIPPED) | read_named(Role, folder)
    taken = set(_RESERVED_PREFIXES)
    for name, role in roles.items():
        if role.evidence_prefix in taken:
            raise InputError(f"{folder / name}.yaml: prefix: {role.evidence_prefix} is taken")
        taken.add(role.evidence_prefix)
    return {CONSULTANT: roles[CONSULTANT]} | roles
