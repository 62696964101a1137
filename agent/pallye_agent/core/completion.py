"""The parts of a deliverable that code writes: a plan's days and budget, and a review's verdicts."""

from pallye_agent.checks.advertising.check import check_copy
from pallye_agent.contracts.deliverables import Deliverable, Plan
from pallye_agent.contracts.record import Step
from pallye_agent.core.state import TurnState
from pallye_agent.tools.experiment import SIZE_TEST, size_experiment


def _sized(state: TurnState, role: str, plan: Plan) -> Plan:
    # A plan that names no second arm still compares its change with what runs today.
    arms = plan.arms if len(plan.arms) > 1 else ["지금 그대로(대조안)", *(plan.arms or ["바꿀 것을 적용한 안"])]
    plan = plan.model_copy(update={"arms": arms})
    arguments = {"metric": plan.metric, "arms": len(arms), "days": plan.days, "daily_budget": plan.daily_budget}
    with state.step(Step(role=role, kind="tool", name=SIZE_TEST, arguments=arguments)) as step:
        found, lines = size_experiment(state.world, plan)
        [evidence] = state.add_evidence(step, [found])
    return plan.model_copy(update={"sizing": {heading: f"{line} [{evidence.id}]" for heading, line in lines.items()}})


def complete_deliverable(state: TurnState, role: str, work: Deliverable) -> Deliverable:
    """Fill in those parts, over anything that the model put there."""
    product, policies = state.world.campaign.profile.product, state.agent.policies
    verdicts = [list(map(str, check_copy(line, product, work.sponsored, policies))) for line in work.reviewed]
    return work.model_copy(update={"verdicts": verdicts, "plan": work.plan and _sized(state, role, work.plan)})
