"""Finding the tools: the shipped ones, and those in a workspace's agent/tools/."""

import re
from collections.abc import Collection
from inspect import isabstract
from types import ModuleType

from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import ROOM_EVIDENCE
from pallye_agent.tools import arithmetic, comparisons, copy_check, forecast, knowledge, lookup, planning, scan
from pallye_agent.tools.tool import Tool
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.python_files import load_folder
from pallye_agent.workspace.roles import WAIT_FOR_ANALYST

_SHIPPED = (lookup, comparisons, forecast, planning, scan, knowledge, copy_check, arithmetic)
_NAME = re.compile(r"(?!ask_)[A-Za-z][A-Za-z0-9_]{0,63}")
_RESERVED = (
    "answer",
    "report",
    "deliver",
    "run",
    "schemas",
    "get",
    "keys",
    "items",
    "values",
    WAIT_FOR_ANALYST,
    *ROOM_EVIDENCE.values(),
)


def _tools_in(module: ModuleType) -> list[type[Tool]]:
    classes = (each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Tool))
    return [each for each in classes if each.__module__ == module.__name__ and "name" in vars(each)]


def _problem(tool: type[Tool], known: Collection[str], roles: Collection[str]) -> str | None:
    if tool.name in (*known, *_RESERVED) or not _NAME.fullmatch(tool.name):
        return "needs another name, of letters, digits and _, that no tool has and that does not start with ask_"
    if not tool.__doc__ or isabstract(tool):
        return "needs a docstring, which the model reads, and a `run` method"
    if isinstance(tool.roles, str) or not set(tool.roles) <= set(roles):
        return f"roles: has to be a list, out of {', '.join(roles)}"
    return None


def read_tools(workspace: Workspace) -> dict[str, type[Tool]]:
    """Every tool by its name. Raises InputError if one is malformed, or a role lists one that does not exist."""
    tools: dict[str, type[Tool]] = {}
    for module in (*_SHIPPED, *load_folder(workspace.tools, workspace.root)):
        if not (found := _tools_in(module)):
            raise InputError(f"{module.__file__}: has no subclass of pallye.Tool with a `name`")
        for tool in found:
            if problem := _problem(tool, tools, workspace.roles):
                raise InputError(f"{module.__file__}: {tool.name}: {problem}")
            tools[tool.name] = tool
    for name, role in workspace.roles.items():
        if unknown := set(role.tools) - {*tools, WAIT_FOR_ANALYST}:
            raise InputError(f"{workspace.role_files / name}.yaml: tools: there is no tool {min(unknown)}")
    return tools
