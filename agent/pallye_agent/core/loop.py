"""The loop that every role runs: call tools, hand over, redraft."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

from inspect_ai.event import ToolEvent
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessage, ChatMessageTool, ChatMessageUser
from inspect_ai.tool import ToolCall, ToolCallError, ToolInfo
from inspect_ai.util import span
from pydantic import BaseModel, ValidationError

from pallye_agent.contracts.base import CONSULTANT, describe
from pallye_agent.contracts.errors import SearchUnavailable
from pallye_agent.contracts.record import Draft, Finding, Step
from pallye_agent.contracts.replies import read_as
from pallye_agent.core.state import RoleStopped, TurnState
from pallye_agent.models.calls import stop_of, tool_mode_of
from pallye_agent.models.schemas import tool_info
from pallye_agent.tools.tool import Tool, ToolRefusal

H = TypeVar("H", bound=BaseModel)
_log = logging.getLogger("pallye")
_REMINDERS = {
    "text": "글로 쓴 답은 전달되지 않습니다. 도구를 부르거나 {} 도구로 넘기세요.",
    "cut_off": "답이 길이 제한에서 잘렸습니다. 더 짧게 다시 쓰세요.",
}


@dataclass(frozen=True)
class RoleTool:
    """Something that a role can call: a tool, or another role."""

    name: str
    description: str
    arguments: type[BaseModel]
    # `_run_tool`, whose parsed arguments are the tool itself, or a specialist's turn.
    handler: Callable[[TurnState, Any, Step], Awaitable[str]]


async def _run_tool(state: TurnState, call: Tool, step: Step) -> str:
    try:
        found = await asyncio.to_thread(state.run_tool, call) if call.waits(state.world) else state.run_tool(call)
    except SearchUnavailable as error:
        _log.warning("search is down: %s", error)
        state.record.search_down = True
        raise ToolRefusal(
            "검색 서버에 연결하지 못했습니다. 다시 찾지 말고, 자료를 확인하지 못했다고 알리세요."
        ) from error
    return "\n\n".join(map(str, state.add_evidence(step, found)))


def role_tool(tool: type[Tool]) -> RoleTool:
    return RoleTool(tool.name, tool.__doc__ or "", tool, _run_tool)


def log_event(event: ToolEvent) -> None:
    """Add a tool call to Inspect's transcript, which has no public way to take one that Inspect did not run."""
    transcript()._event(event)


@dataclass(frozen=True)
class Handoff(Generic[H]):
    """What a role hands over: the tool that it does so with, and how it is checked and trimmed. See `review.py`."""

    name: str
    contract: type[H]
    check: Callable[[TurnState, H], Awaitable[list[Finding]]]
    trim: Callable[[H, Collection[str]], H]
    # Given the role's name, it adds what code writes before the draft is checked.
    complete: Callable[[TurnState, str, H], H] | None = None


def parse_call(call: ToolCall, contract: type[H]) -> H:
    try:
        if not call.parse_error:
            return read_as(contract, call.arguments)
        cause = "인자가 올바른 JSON이 아닙니다"
    except ValidationError as error:
        cause = describe(error)
    message = f"{call.function}의 형식에 맞지 않습니다. {cause}"
    raise ToolRefusal(message, Finding(failure="format_failure", message=message))


async def _call(state: TurnState, role: str, tool: RoleTool | None, call: ToolCall, refusal: str) -> ChatMessageTool:
    """Run one tool call, unless `refusal` gives a reason not to."""
    event = ToolEvent(id=call.id, function=call.function, arguments=call.arguments)
    with state.step(Step(role=role, kind="tool", name=call.function, arguments=call.arguments)) as step:
        try:
            if refusal:
                raise ToolRefusal(refusal)
            if tool is None:
                message = f"{call.function}: 없는 도구입니다."
                raise ToolRefusal(message, Finding(failure="format_failure", message=message))
            event.result = result = await tool.handler(state, parse_call(call, tool.arguments), step)
        except ToolRefusal as refused:
            result, event.error = refused.record(step), ToolCallError("unknown", str(refused))
    event.completed = datetime.now(UTC)
    log_event(event)
    return ChatMessageTool(content=result, tool_call_id=call.id, function=call.function)


async def _review(
    state: TurnState, role: str, handoff: Handoff[H], call: ToolCall | None
) -> tuple[H | None, list[Finding]]:
    if call is None:
        return None, [Finding(failure="format_failure", message=_REMINDERS["text"].format(handoff.name))]
    try:
        draft = parse_call(call, handoff.contract)
    except ToolRefusal as refusal:
        return None, [Finding(failure="format_failure", message=str(refusal))]
    if handoff.complete:
        draft = handoff.complete(state, role, draft)
    with state.step(Step(role=role, kind="gate", name=handoff.name)) as step:
        if findings := await handoff.check(state, draft):
            step.status, step.detail = "failed", ", ".join(dict.fromkeys(finding.failure for finding in findings))
    return draft, findings


async def _withhold(state: TurnState, handoff: Handoff[H], draft: H | None, findings: list[Finding]) -> H:
    """Return the draft without its failing parts. Raises RoleStopped unless what is left passes by itself."""
    if draft is None:
        raise RoleStopped("format_failure")
    state.record.withheld += findings
    failed = {finding.quote for finding in findings}
    rest = handoff.trim(draft, failed)
    if "" in failed or await handoff.check(state, rest):
        raise RoleStopped("withheld")
    return rest


def _feedback(findings: list[Finding]) -> str:
    lines = (
        f"- {finding.message}" + (f" (해당 부분: {finding.quote.strip()})" if finding.quote else "")
        for finding in findings
    )
    return "검사를 통과하지 못했습니다. 아래를 고쳐 전체를 다시 넘기세요.\n" + "\n".join(lines)


def _refusal(call: ToolCall, position: int, handoff: str, most: int) -> str:
    if call.function == handoff:
        return f"{handoff} 도구는 다른 도구의 결과를 받은 뒤에 한 번만, 따로 부르세요."
    return f"도구는 한 번에 {most}개까지 부를 수 있습니다." if position >= most else ""


def tool_infos(tools: Sequence[RoleTool], handoff: Handoff[H]) -> list[ToolInfo]:
    last = tool_info(handoff.name, "일을 마치고 결과를 넘깁니다. 다른 도구와 함께 부르지 않습니다.", handoff.contract)
    return [*(tool_info(tool.name, tool.description, tool.arguments) for tool in tools), last]


async def run_role(
    state: TurnState, role: str, tools: Sequence[RoleTool], handoff: Handoff[H], messages: list[ChatMessage]
) -> H:
    """Call the role's model until it hands over a draft that passes the gates. Raises RoleStopped if it does not."""
    limits, by_name, attempt = state.agent.limits, {tool.name: tool for tool in tools}, 0
    max_steps = limits.steps if role == CONSULTANT else limits.specialist_steps
    infos, reminded = tool_infos(tools, handoff), set[str]()
    async with span(role, type="agent"):
        for _ in range(max_steps):
            output = await state.generate(role, messages, infos)
            calls, stop = [] if output.empty else output.message.tool_calls or [], stop_of(output)
            if stop and (stop != "cut_off" or stop in reminded):
                raise RoleStopped(stop)
            # Neither is a draft: the provider ended the one, and left the model free to write the other.
            is_free = tool_mode_of(state.agent.models[role], state.agent.settings, role) == "auto"
            if (slip := stop or ("text" if is_free and not calls else "")) and slip not in reminded:
                reminded.add(slip)
                messages += [output.message] if output.completion and not stop else []
                messages.append(ChatMessageUser(content=_REMINDERS[slip].format(handoff.name)))
                continue
            if calls or output.completion:
                messages.append(output.message)
            if calls and [call.function for call in calls] != [handoff.name]:
                refusals = [_refusal(call, n, handoff.name, limits.calls_per_step) for n, call in enumerate(calls)]
                messages += await asyncio.gather(
                    *(_call(state, role, by_name.get(c.function), c, r) for c, r in zip(calls, refusals, strict=True))
                )
                continue

            attempt += 1
            call = calls[0] if calls else None
            draft, findings = await _review(state, role, handoff, call)
            text = json.dumps(call.arguments, ensure_ascii=False, indent=1) if call else output.completion
            state.record.drafts.append(Draft(role=role, attempt=attempt, text=text, findings=findings))
            if draft is not None and not findings:
                return draft
            # A redraft cannot help when the judge is down, so none is asked for.
            if attempt > limits.redrafts or any(f.failure == "judge_error" for f in findings):
                return await _withhold(state, handoff, draft, findings)
            feedback = _feedback(findings)
            messages.append(
                ChatMessageTool(content=feedback, tool_call_id=call.id, function=call.function)
                if call
                else ChatMessageUser(content=feedback)
            )
    raise state.runaway(role, max_steps)
