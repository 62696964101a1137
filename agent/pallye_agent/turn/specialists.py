"""The analyst, the strategist and the writer, as actions that the consultant can call."""

import asyncio
from collections.abc import Callable
from typing import cast

from inspect_ai.model import ChatMessageUser

from pallye_agent.contracts.base import Specialist, Strict
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.handoffs import AnalystReport, Assignment, Hypothesis, StrategistReport
from pallye_agent.contracts.record import Step
from pallye_agent.gates import handoffs as gates
from pallye_agent.gates.deliverables import trim_deliverable
from pallye_agent.tools.arithmetic import Calculate
from pallye_agent.tools.cards import ReviewCard
from pallye_agent.tools.comparisons import CompareAds, ComparePeriods, ExplainChange
from pallye_agent.tools.copy_check import CheckCopy
from pallye_agent.tools.forecast import ForecastRange
from pallye_agent.tools.knowledge import SearchKnowledge
from pallye_agent.tools.lookup import GetMetrics
from pallye_agent.turn import review
from pallye_agent.turn.delivery import STOP_REASONS, show_attachment
from pallye_agent.turn.role import Action, H, Job, run_role, tool_action
from pallye_agent.turn.session import Session, Stopped


class NoArguments(Strict):
    pass


async def _wait_for_analyst(session: Session, _: NoArguments, step: Step) -> str:
    # An analyst called in the same reply may not have started yet.
    await asyncio.sleep(0)
    if not session.analyses:
        return "이번 턴에는 분석가가 일하고 있지 않습니다."
    return "\n\n".join([await asyncio.shield(analysis) for analysis in session.analyses])


_ANALYST_TOOLS = (GetMetrics, ComparePeriods, ExplainChange, CompareAds, ForecastRange, ReviewCard, Calculate)
_ANALYST = Job(
    "analyst",
    [tool_action("analyst", tool) for tool in _ANALYST_TOOLS],
    "report",
    AnalystReport,
    review.review_analysis,
    gates.trim_analysis,
)
_STRATEGIST = Job(
    "strategist",
    [
        tool_action("strategist", SearchKnowledge),
        tool_action("strategist", ForecastRange),
        Action("wait_for_analyst", "함께 일하는 분석가의 보고를 기다렸다가 받습니다.", NoArguments, _wait_for_analyst),
    ],
    "report",
    StrategistReport,
    review.review_strategy,
    gates.trim_strategy,
)
_WRITER = Job(
    "writer",
    [tool_action("writer", CheckCopy), tool_action("writer", Calculate)],
    "deliver",
    Deliverable,
    review.review_deliverable,
    trim_deliverable,
)


def _attachable(session: Session, item: Hypothesis | Deliverable) -> str:
    name = session.next_id("h" if isinstance(item, Hypothesis) else "d")
    session.attachments[name] = item
    return f"attach에 {name}을 넣으면 아래가 그대로 붙습니다.\n{show_attachment(item, session.record.evidence)}"


async def _delegate(
    session: Session, job: Job[H], assignment: Assignment, step: Step, seconds: float, relay: Callable[[H], list[str]]
) -> str:
    """Run a specialist and return what the consultant reads. Its failure is a result too."""
    record, role = session.record, cast(Specialist, job.role)
    # Asking again after a failure starts afresh.
    record.missing.pop(role, None)
    known, first_step = list(record.evidence), len(record.steps)
    brief = session.agent.prompts.render(
        "assignment",
        history=session.history.exchanges,
        question=record.question,
        request=assignment.request,
        evidence=[*session.history.shown, *(item for item in known[len(session.context) :] if not item.as_of)],
        attachments={name: show_attachment(item, known) for name, item in session.attachments.items()},
    )
    messages = [*session.opening(role), ChatMessageUser(content=brief)]
    try:
        async with asyncio.timeout(seconds):
            parts = relay(await run_role(session, job, messages, session.agent.limits.specialist_steps))
    except (Stopped, TimeoutError) as error:
        reason = record.missing[role] = error.reason if isinstance(error, Stopped) else "timed_out"
        step.status, step.detail = "failed", reason
        parts = [f"결과를 받지 못했습니다({STOP_REASONS[reason]}). 가진 근거로 답할 수 있는 만큼만 답하세요."]
    gathered = {name for done in record.steps[first_step:] if done.role == role for name in done.evidence}
    return "\n\n".join(parts + [str(item) for item in record.evidence if item.id in gathered])


async def _ask_analyst(session: Session, assignment: Assignment, step: Step) -> str:
    analysis: asyncio.Future[str] = asyncio.get_running_loop().create_future()
    session.analyses.append(analysis)
    seconds = session.agent.limits.specialist_seconds
    analysis.set_result(
        await _delegate(session, _ANALYST, assignment, step, seconds, lambda report: [report.model_dump_json(indent=1)])
    )
    return analysis.result()


async def _ask_strategist(session: Session, assignment: Assignment, step: Step) -> str:
    def relay(report: StrategistReport) -> list[str]:
        summary = report.model_dump_json(indent=1, exclude={"hypotheses"})
        return [summary, *(_attachable(session, hypothesis) for hypothesis in report.hypotheses)]

    # It may spend one specialist's time waiting for the analyst, and must not time out along with it.
    await asyncio.sleep(0)
    shares = 2 if any(not analysis.done() for analysis in session.analyses) else 1
    return await _delegate(
        session, _STRATEGIST, assignment, step, shares * session.agent.limits.specialist_seconds, relay
    )


async def _ask_writer(session: Session, assignment: Assignment, step: Step) -> str:
    seconds = session.agent.limits.specialist_seconds
    return await _delegate(
        session, _WRITER, assignment, step, seconds, lambda work: [*work.notes, _attachable(session, work)]
    )


SPECIALISTS = [
    Action(
        "ask_analyst",
        "분석가에게 기간·소재 비교, 원인 분해, 예상 범위, 지난 가설의 결과를 맡깁니다.",
        Assignment,
        _ask_analyst,
    ),
    Action("ask_strategist", "전략가에게 트렌드·경험칙 검색과 가설 수립을 맡깁니다.", Assignment, _ask_strategist),
    Action("ask_writer", "작가에게 카피, 실험 계획, 브리프, 카드뉴스와 문구 검사를 맡깁니다.", Assignment, _ask_writer),
]
