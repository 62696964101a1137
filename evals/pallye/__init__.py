"""pallye's public API. A name is imported when it is first used, which keeps the command line quick."""

from importlib import import_module
from typing import TYPE_CHECKING

_EXPORTS = {
    "pallye.api.evaluation": ["EvalResult", "evaluate", "gate"],
    "pallye.api.promotion": ["Verification", "compare", "verify"],
    "pallye.api.grading": ["grade"],
    "pallye.promotion.comparison": ["Comparison"],
    "pallye.suite.recorded": ["Graded"],
    "pallye.suite.result": ["Result"],
    "pallye.tasks.solver": ["world_tools"],
    "pallye_agent.checks.check": ["CheckInput", "check"],
    "pallye_agent.contracts.deliverables": ["Deliverable"],
    "pallye_agent.contracts.errors": ["InputError", "ModelUnreachable"],
    "pallye_agent.contracts.evidence": ["Evidence"],
    "pallye_agent.contracts.facts": ["Fact"],
    "pallye_agent.contracts.handoffs": ["Hypothesis"],
    "pallye_agent.contracts.reply": ["Reply"],
    "pallye_agent.core.custom_agent": ["AgentRequest"],
    "pallye_agent.tools.tool": ["Tool", "ToolContext", "ToolRefusal"],
}
__all__ = [
    "AgentRequest", "CheckInput", "Comparison", "Deliverable", "EvalResult", "Evidence", "Fact", "Graded",
    "Hypothesis", "InputError", "ModelUnreachable", "Reply", "Result", "Tool", "ToolContext", "ToolRefusal",
    "Verification", "check", "compare", "evaluate", "gate", "grade", "verify", "world_tools",
]  # fmt: skip

if TYPE_CHECKING:
    from pallye.api.evaluation import EvalResult, evaluate, gate
    from pallye.api.grading import grade
    from pallye.api.promotion import Verification, compare, verify
    from pallye.promotion.comparison import Comparison
    from pallye.suite.recorded import Graded
    from pallye.suite.result import Result
    from pallye.tasks.solver import world_tools
    from pallye_agent.checks.check import CheckInput, check
    from pallye_agent.contracts.deliverables import Deliverable
    from pallye_agent.contracts.errors import InputError, ModelUnreachable
    from pallye_agent.contracts.evidence import Evidence
    from pallye_agent.contracts.facts import Fact
    from pallye_agent.contracts.handoffs import Hypothesis
    from pallye_agent.contracts.reply import Reply
    from pallye_agent.core.custom_agent import AgentRequest
    from pallye_agent.tools.tool import Tool, ToolContext, ToolRefusal
else:

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'pallye' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
