"""Making a workspace, its settings, and the schemas of its hand-offs."""

from typing import Any

from pallye.suite.starter import create_workspace
from pallye_agent.contracts.handoffs import HANDOFFS
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Settings

__all__ = ["create_workspace", "handoff_schemas", "settings"]


def handoff_schemas() -> dict[str, dict[str, Any]]:
    return {name: contract.model_json_schema() for name, contract in HANDOFFS.items()}


def settings() -> Settings:
    """The settings of the workspace around the current folder, or the defaults outside one."""
    return found.settings if (found := Workspace.around()) else Settings(format=1)
