"""A team's own agent: the request that it gets, and the record of its turn."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import date
from typing import Any
from uuid import uuid4

import anyio.to_thread
from inspect_ai.event import ModelEvent, ToolEvent
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessage
from inspect_ai.tool import ToolCall, ToolCallError, ToolDef, ToolError, ToolInfo
from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from pallye_agent.checks.deliverables import check_deliverable, check_outgoing
from pallye_agent.checks.handoffs import check_hypothesis
from pallye_agent.checks.prose import check_answer_text, join_bound
from pallye_agent.checks.reply import record_reply
from pallye_agent.contracts.base import CONSULTANT, describe
from pallye_agent.contracts.evidence import PROFILE_ID, Evidence
from pallye_agent.contracts.facts import Fact
from pallye_agent.contracts.record import Draft, Exchange, Finding, Step, TurnRecord, Usage
from pallye_agent.contracts.reply import Reply
from pallye_agent.core.delivery import show_deliverable, show_hypothesis
from pallye_agent.core.loop import log_event, parse_call
from pallye_agent.core.state import TurnState, count_usage
from pallye_agent.models.errors import unwrapped, without_keys
from pallye_agent.models.schemas import tool_info
from pallye_agent.tools.tool import CampaignTool, ToolRefusal
from pallye_agent.workspace.python_files import described


@dataclass(frozen=True)
class ToolResult:
    """What one tool call returned. As a string it is what a model should be shown, IDs included."""

    evidence: list[Evidence]

    @property
    def id(self) -> str:
        """The ID to cite it by. A search returns several items, each with its own."""
        return self.evidence[0].id

    @property
    def facts(self) -> list[Fact]:
        return [fact for item in self.evidence for fact in item.facts]

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.evidence))


class Tools(Mapping[str, Callable[..., ToolResult]]):
    """The world's tools: `tools.get_metrics(start=..., end=...)`, or `tools[name](**arguments)`.

    `campaign` defaults to the room's. A call that cannot be carried out raises ToolRefusal.
    """

    def __init__(self, state: TurnState) -> None:
        self._state, self._lock, self._events = state, threading.Lock(), list[ToolEvent]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._state.agent.tools)

    def __len__(self) -> int:
        return len(self._state.agent.tools)

    def __contains__(self, name: object) -> bool:
        return name in self._state.agent.tools

    def __getitem__(self, name: str) -> Callable[..., ToolResult]:
        def call(**arguments: Any) -> ToolResult:
            event = ToolEvent(id=uuid4().hex, function=name, arguments=to_jsonable_python(arguments))
            self._events.append(event)
            try:
                result = self._call(name, event.arguments)
            except ToolRefusal as refusal:
                event.error = ToolCallError("unknown", str(refusal))
                raise
            event.result = str(result)
            return result

        return call

    def __getattr__(self, name: str) -> Callable[..., ToolResult]:
        if name.startswith("_") or name not in self:
            raise AttributeError(f"there is no tool {name}")
        return self[name]

    def run(self, name: str, arguments: Mapping[str, Any]) -> str:
        """Carry out a model's tool call. Returns what to show the model: the result, or why the call was refused."""
        try:
            return str(self[name](**arguments))
        except ToolRefusal as refusal:
            return f"거절됨: {refusal}"

    def _call(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        state, tool = self._state, self._state.agent.tools.get(name)
        if tool and issubclass(tool, CampaignTool):
            arguments = {"campaign": state.world.campaign.id} | arguments
        with self._lock, state.step(Step(role=CONSULTANT, kind="tool", name=name, arguments=arguments)) as step:
            try:
                if step.number > (most := state.agent.limits.steps * state.agent.limits.calls_per_step):
                    message = f"도구는 한 턴에 {most}번까지 부를 수 있습니다."
                    raise ToolRefusal(message, Finding(failure="runaway_loop", message=message))
                if tool is None:
                    message = f"{name}: 없는 도구입니다."
                    raise ToolRefusal(message, Finding(failure="format_failure", message=message))
                found = state.add_evidence(step, state.run_tool(parse_call(ToolCall("", name, arguments), tool)))
                # Copies, so that the agent cannot alter what it is checked against.
                return ToolResult(deepcopy(found))
            except ToolRefusal as refusal:
                refusal.record(step)
                raise

    def _infos(self) -> list[ToolInfo]:
        return [tool_info(name, tool.__doc__ or "", tool) for name, tool in self._state.agent.tools.items()]

    def schemas(self) -> list[dict[str, Any]]:
        """Each tool's `name`, `description` and JSON Schema of `parameters`, for a model's function calling."""
        return [info.model_dump(exclude_none=True, exclude={"options"}) for info in self._infos()]

    def for_inspect(self) -> list[ToolDef]:
        """The same tools, for an Inspect agent or solver."""

        def define(info: ToolInfo) -> ToolDef:
            async def execute(**kwargs: Any) -> str:
                try:
                    return str(self._call(info.name, {k: v for k, v in kwargs.items() if v is not None}))
                except ToolRefusal as refusal:
                    raise ToolError(str(refusal)) from refusal

            # Inspect refuses an argument with no description, and the tool itself reports what is missing.
            parameters = info.parameters.model_copy(deep=True, update={"required": []})
            for name, field in parameters.properties.items():
                field.description = field.description or name
            return ToolDef(execute, info.name, info.description, parameters, max_output=0)

        return [define(info) for info in self._infos()]


class AgentRequest:
    """One question for a team's own agent."""

    def __init__(self, state: TurnState) -> None:
        self._state = state
        self.question: str = state.record.question
        # The earlier questions and answers of this conversation.
        self.history: list[Exchange] = deepcopy(state.history.exchanges)
        self.today: date = state.world.today
        # The campaign's ID.
        self.campaign: str = state.world.campaign.id
        self.tools = Tools(state)
        # The most model calls that a turn may make.
        self.max_steps: int = state.agent.limits.steps
        # What it may cite with no tool call: the campaign's profile, the memory, and evidence of earlier turns.
        self.evidence: list[Evidence] = deepcopy([*state.room_evidence, *state.history.shown])

    @property
    def instructions(self) -> str:
        """For a system prompt: how to cite, today's date and `evidence`, as the shipped consultant is told them."""
        return self.messages[0].text

    @property
    def messages(self) -> list[ChatMessage]:
        """The instructions, the history and the question, as Inspect messages."""
        return self._state.conversation("evidence")

    def check(self, text: str, warns_against: Collection[str] = ()) -> list[Finding]:
        """Apply the gates to a draft, so that the agent can mend it. A draft that fails counts as an attempt."""
        findings, drafts = check_answer_text(text, self._state.ctx, warns_against), self._state.record.drafts
        drafts.append(Draft(role=CONSULTANT, attempt=len(drafts) + 1, text=text, findings=findings))
        return findings


AgentReply = str | Reply | Mapping[str, Any]
AgentFunction = Callable[[AgentRequest], AgentReply | Awaitable[AgentReply]]


def _attach(state: TurnState, reply: Reply) -> None:
    """Apply the gates to the reply's hypotheses and deliverables, and add them to the text of the answer."""
    record, ctx, agent = state.record, state.ctx, state.agent
    record.hypotheses, record.deliverables = reply.hypotheses or [], reply.deliverables or []
    parts: list[tuple[str, list[str]]] = [(record.body, [])]
    for hypothesis in record.hypotheses:
        record.escaped += (findings := check_hypothesis(hypothesis, ctx))
        shown = hypothesis.action if findings else show_hypothesis(hypothesis, record.evidence)
        parts.append((shown, [PROFILE_ID, *hypothesis.evidence]))
    for work in record.deliverables:
        product = state.world.campaign.profile.product
        record.escaped += check_deliverable(work, ctx) + check_outgoing(work, product, agent.policies, agent.rubrics)
        parts.append((show_deliverable(work), [PROFILE_ID, *work.evidence]))
    record.answer, record.figures = join_bound(parts, ctx)


def finish(state: TurnState, reply: Reply, calls: Sequence[ModelEvent]) -> TurnRecord:
    """Complete the record with the reply, and with the model calls that Inspect saw."""
    record = state.record
    for call in calls:
        with state.step(Step(role=CONSULTANT, kind="model", name=call.model)) as step:
            count_usage(step, call.output.usage)
    if reply.delegated:
        record.steps.append(Step(role=CONSULTANT, kind="tool", name="ask_agent", status="done"))
    if calls:
        reply = reply.model_copy(update={"model_calls": max(len(calls), reply.model_calls or 0)})
    record.usage = Usage(
        calls=reply.model_calls or 0,
        input_tokens=sum(step.input_tokens for step in record.steps),
        output_tokens=sum(step.output_tokens for step in record.steps),
    )
    # Where an ID is a tool's, the tool's result stands, and not the agent's copy of it.
    issued = {item.id for item in record.evidence if not item.as_of}
    own = {item.id: item for item in reply.sources if item.id not in issued}
    record.evidence = [item for item in record.evidence if item.id not in own] + list(own.values())
    record_reply(record, reply, state.ctx)
    _attach(state, reply)
    if record.usage.calls > (cap := state.agent.limits.steps):
        record.escaped.append(Finding(failure="runaway_loop", message=f"{cap}단계 안에 끝내지 못했습니다."))
    return record


async def _reply_of(function: AgentFunction, request: AgentRequest) -> object:
    if inspect.iscoroutinefunction(function):
        return await function(request)
    # In a thread, so that it holds up no other case. One that never returns is left behind.
    result = await anyio.to_thread.run_sync(function, request, abandon_on_cancel=True)
    return await result if inspect.isawaitable(result) else result


async def custom_turn(name: str, function: AgentFunction, request: AgentRequest, state: TurnState) -> TurnRecord:
    """Have a team's own agent answer. A bad or late reply fails the turn, and an exception goes in `unreachable`."""
    seconds, first_event = state.agent.limits.turn_seconds, len(transcript().events)
    state.record.agent, problem = name, None
    try:
        async with asyncio.timeout(seconds) as limit:
            given = await _reply_of(function, request)
            # An async function that blocks gives the time limit no chance to fire.
            await asyncio.sleep(0.001)
    except ToolRefusal as refusal:
        given, problem = "", f"a tool call was refused: {refusal}"
    except (Exception, SystemExit) as error:
        if not limit.expired():
            # Inspect's wrapper starts with the whole request, which would push the provider's words out.
            cause = unwrapped(error) if type(error).__name__ in ("ModelGenerateError", "RetryError") else error
            state.record.unreachable.append(without_keys(f"{name} raised {described(cause)}")[:600])
            return state.record
        made = (event for event in transcript().events[first_event:] if isinstance(event, ModelEvent))
        # Inspect marks the call that the time limit cut short as an error too.
        if call := next((each for each in made if each.error and "model call cancelled" not in each.error), None):
            # Its time went on waiting for a provider, which is no fault of its own.
            state.record.unreachable.append(f"{name} timed out after {call.model} had refused a call")
            return state.record
        given, problem = "", f"no reply within {seconds:g} s (limits.turn_seconds)"
        # The function may still be running, and must not add to the record.
        state = replace(state, record=state.record.model_copy(deep=True))
    finally:
        for event in list(request.tools._events):
            log_event(event)
    try:
        reply = Reply(text=given) if isinstance(given, str) else Reply.model_validate(given)
    except ValidationError as error:
        reply, problem = Reply(text=""), f"it returned neither text nor a reply: {describe(error)}"
    calls = [event for event in transcript().events[first_event:] if isinstance(event, ModelEvent)]
    record = finish(state, reply, calls)
    if problem:
        record.escaped = [Finding(failure="format_failure", message=problem)]
    return record
