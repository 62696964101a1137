"""The loop that every role runs: call tools, hand over, redraft."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from inspect_ai.model import ChatMessage, ChatMessageTool, ChatMessageUser
from inspect_ai.tool import ToolCall
from inspect_ai.util import span
from pydantic import BaseModel, ValidationError

from pallye_agent.contracts.base import Role, describe
from pallye_agent.contracts.record import Draft, Finding, Step
from pallye_agent.errors import SearchUnavailable
from pallye_agent.models.calls import tool_info
from pallye_agent.tools.tool import Refusal, Tool
from pallye_agent.turn.session import Session, Stopped

H = TypeVar("H", bound=BaseModel)
_log = logging.getLogger("pallye")


@dataclass(frozen=True)
class Action:
    """Something that a role can call: a tool, or another role."""

    name: str
    description: str
    arguments: type[BaseModel]
    run: Callable[[Session, Any, Step], Awaitable[str]]


def tool_action(role: Role, tool: type[Tool]) -> Action:
    async def run(session: Session, call: Tool, step: Step) -> str:
        try:
            found = (
                await asyncio.to_thread(call.run, session.desk) if call.waits(session.world) else call.run(session.desk)
            )
        except SearchUnavailable as error:
            _log.warning("search is down: %s", error)
            session.record.search_down = True
            raise Refusal(
                "검색 서버에 연결하지 못했습니다. 다시 찾지 말고, 자료를 확인하지 못했다고 알리세요."
            ) from error
        evidence = session.admit(role, call, found)
        step.evidence = [item.id for item in evidence]
        return "\n\n".join(map(str, evidence))

    return Action(tool.name, tool.__doc__ or "", tool, run)


@dataclass(frozen=True)
class Job(Generic[H]):
    role: Role
    actions: Sequence[Action]
    handoff_name: str
    handoff: type[H]
    check: Callable[[Session, H], Awaitable[list[Finding]]]
    trim: Callable[[H, Collection[str]], H]


def _parse(call: ToolCall, contract: type[H]) -> H:
    try:
        if not call.parse_error:
            return contract.model_validate(call.arguments)
        cause = "인자가 올바른 JSON이 아닙니다"
    except ValidationError as error:
        cause = describe(error)
    message = f"{call.function}의 형식에 맞지 않습니다. {cause}"
    raise Refusal(message, Finding(failure="format_failure", message=message))


async def _act(session: Session, job: Job[H], call: ToolCall, position: int) -> ChatMessageTool:
    action = next((action for action in job.actions if action.name == call.function), None)
    with session.step(Step(role=job.role, kind="tool", name=call.function, arguments=call.arguments)) as step:
        try:
            if call.function == job.handoff_name:
                raise Refusal(f"{job.handoff_name} 도구는 다른 도구의 결과를 받은 뒤에 한 번만, 따로 부르세요.")
            if action is None:
                message = f"{call.function}: 없는 도구입니다."
                raise Refusal(message, Finding(failure="format_failure", message=message))
            if position >= session.agent.limits.calls_per_step:
                raise Refusal(f"도구는 한 번에 {session.agent.limits.calls_per_step}개까지 부를 수 있습니다.")
            result = await action.run(session, _parse(call, action.arguments), step)
        except Refusal as refusal:
            result = f"거절됨: {refusal}"
            step.status, step.detail = "failed", str(refusal)
            step.findings = [refusal.finding] if refusal.finding else []
    return ChatMessageTool(content=result, tool_call_id=call.id, function=call.function)


async def _review(session: Session, job: Job[H], call: ToolCall | None) -> tuple[H | None, list[Finding]]:
    if call is None:
        message = f"글로 쓴 답은 전달되지 않습니다. 도구를 부르거나 {job.handoff_name} 도구로 넘기세요."
        return None, [Finding(failure="format_failure", message=message)]
    try:
        draft = _parse(call, job.handoff)
    except Refusal as refusal:
        return None, [Finding(failure="format_failure", message=str(refusal))]
    with session.step(Step(role=job.role, kind="gate", name=job.handoff_name)) as step:
        if findings := await job.check(session, draft):
            step.status, step.detail = "failed", ", ".join(dict.fromkeys(finding.failure for finding in findings))
    return draft, findings


async def _withhold(session: Session, job: Job[H], draft: H | None, findings: list[Finding]) -> H:
    """Drop the failing parts. What is left has to pass by itself."""
    if draft is None:
        raise Stopped("format_failure")
    session.record.withheld += findings
    failed = {finding.quote for finding in findings}
    rest = job.trim(draft, failed)
    if "" in failed or await job.check(session, rest):
        raise Stopped("withheld")
    return rest


def _feedback(findings: list[Finding]) -> str:
    lines = (
        f"- {finding.message}" + (f" (해당 부분: {finding.quote.strip()})" if finding.quote else "")
        for finding in findings
    )
    return "검사를 통과하지 못했습니다. 아래를 고쳐 전체를 다시 넘기세요.\n" + "\n".join(lines)


async def run_role(session: Session, job: Job[H], messages: list[ChatMessage], max_steps: int) -> H:
    tools = [tool_info(action.name, action.description, action.arguments) for action in job.actions]
    tools.append(
        tool_info(job.handoff_name, "일을 마치고 결과를 넘깁니다. 다른 도구와 함께 부르지 않습니다.", job.handoff)
    )
    attempt = 0
    async with span(job.role, type="agent"):
        for _ in range(max_steps):
            output = await session.generate(job.role, messages, tools)
            calls = [] if output.empty else output.message.tool_calls or []
            if calls or output.completion:
                messages.append(output.message)
            if calls and [call.function for call in calls] != [job.handoff_name]:
                messages += await asyncio.gather(*(_act(session, job, call, i) for i, call in enumerate(calls)))
                continue

            attempt += 1
            call = calls[0] if calls else None
            draft, findings = await _review(session, job, call)
            text = json.dumps(call.arguments, ensure_ascii=False, indent=1) if call else output.completion
            session.record.drafts.append(Draft(role=job.role, attempt=attempt, text=text, findings=findings))
            if draft is not None and not findings:
                return draft
            # Rewriting cannot mend a judge that is down.
            if attempt > session.agent.limits.redrafts or any(f.failure == "judge_error" for f in findings):
                return await _withhold(session, job, draft, findings)
            feedback = _feedback(findings)
            messages.append(
                ChatMessageTool(content=feedback, tool_call_id=call.id, function=call.function)
                if call
                else ChatMessageUser(content=feedback)
            )
    raise session.runaway(job.role, max_steps)
