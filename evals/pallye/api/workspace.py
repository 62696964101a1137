"""Making a workspace, and the schemas of its hand-offs."""

from typing import Any

from pallye.suite.starter import create_workspace
from pallye_agent.contracts.handoffs import HANDOFFS

__all__ = ["create_workspace", "handoff_schemas"]


def handoff_schemas() -> dict[str, dict[str, Any]]:
    return {name: contract.model_json_schema() for name, contract in HANDOFFS.items()}
