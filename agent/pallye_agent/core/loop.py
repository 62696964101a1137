"""The loop that every role runs: call the model, run the tools that it asks for, and review what it hands over."""

import asyncio
import json
import logging
from datetime import UTC, datetime

from inspect_ai.event import ToolEvent
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessage, ChatMessageTool, ChatMessageUser, ModelOutput
from inspect_ai.tool import ToolCall, ToolCallError
from inspect_ai.util import LimitExceededError, span
from pydantic import BaseModel, ValidationError

from pallye_agent.contracts.base import CONSULTANT, describe
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.errors import ModelUnreachable, SearchUnavailable
from pallye_agent.contracts.handoffs import EMPTY_REPORTS, Assignment
from pallye_agent.contracts.record import Draft, Finding, Step
from pallye_agent.contracts.replies import M, read_as
from pallye_agent.core import specialists
from pallye_agent.core.agent import HANDOFF_TOOLS
from pallye_agent.core.completion import complete_deliverable
from pallye_agent.core.review import review, trim
from pallye_agent.core.state import RoleStopped, TurnState, count_usage, show_evidence
from pallye_agent.models.calls import generate, stop_of, tool_mode_of
from pallye_agent.models.deadlines import deadline
from pallye_agent.tools.tool import Tool, ToolRefusal
from pallye_agent.workspace.roles import WAIT_FOR_ANALYST, Role

_log = logging.getLogger("pallye")
_REMINDERS = {
    "text": "글로 쓴 답은 전달되지 않습니다. 도구를 부르거나 {} 도구로 넘기세요.",
    "cut_off": "답이 길이 제한에서 잘렸습니다. 더 짧게 다시 쓰세요.",
}
_LAST_STEP = "이번이 마지막 차례입니다. 지금 가진 근거로 {} 도구를 부르고, 확인하지 못한 것은 밝히세요."


class RoleLoop:
    """One role's work on one request. `messages` grows as it goes."""

    def __init__(self, state: TurnState, role: Role, messages: list[ChatMessage]) -> None:
        self.state, self.role, self.messages, self.limits = state, role, messages, state.agent.limits
        self.arguments, self.tools = state.agent.arguments_of(role), state.agent.tool_infos(role)
        self.handoff, self.contract = HANDOFF_TOOLS[role.hands_over]
        self.steps = self.drafts = 0
        self.reminded = set[str]()
        # Whether every tool call of its latest reply that had any returned a result.
        self.has_results = False

    async def run(self) -> BaseModel:
        """Return the role's hand-off, once it has passed the gates. Raises RoleStopped if there is none."""
        async with span(self.role.name, type="agent"):
            while (left := self._steps_left()) > 0:
                output = await self._generate(is_last=left == 1)
                calls = [] if output.empty else output.message.tool_calls or []
                if self._remind(output, calls):
                    continue
                if calls or output.completion:
                    self.messages.append(output.message)
                if calls and [call.function for call in calls] != [self.handoff]:
                    if left == 1:
                        break
                    if not (calls := await self._call_tools(calls)):
                        continue
                if handed := await self._hand_over(calls[0] if calls else None, output):
                    return handed
        finding = Finding(failure="runaway_loop", message=f"{self.steps}단계 안에 끝내지 못했습니다.")
        with self.state.step(Step(role=self.role.name, kind="model", name="step_cap", status="failed")) as step:
            step.findings = [finding]
        raise RoleStopped("step_cap")

    def _steps_left(self) -> int:
        """A specialist leaves the turn's last call to the consultant, which has to read its report."""
        in_turn = self.limits.steps - self.state.record.usage.calls
        return in_turn if self.role.name == CONSULTANT else min(in_turn - 1, self.limits.specialist_steps - self.steps)

    async def _generate(self, is_last: bool) -> ModelOutput:
        """Call the model. On its last step it can only hand over, since it would never read a tool's result."""
        state, name, usage = self.state, self.role.name, self.state.record.usage
        if (model := state.agent.models.get(name)) is None:
            raise RoleStopped("no_model")
        if usage.input_tokens + usage.output_tokens >= self.limits.tokens:
            raise RoleStopped("token_cap")
        messages, tools = self.messages, self.tools
        if is_last:
            told = f"{messages[-1].text}\n\n{_LAST_STEP.format(self.handoff)}"
            messages, tools = [*messages[:-1], messages[-1].model_copy(update={"content": told})], tools[-1:]
        self.steps += 1
        usage.calls += 1
        try:
            with state.step(Step(role=name, kind="model", name=str(model))) as step:
                output = await generate(model, state.agent.settings, name, messages, tools)
                count_usage(step, output.usage)
        except ModelUnreachable as error:
            state.record.unreachable.append(str(error))
            raise RoleStopped("unreachable") from error
        except LimitExceededError as error:
            # Inspect's --token-limit is one more cap on the same thing.
            if error.type != "token":
                raise
            raise RoleStopped("token_cap") from error
        usage.input_tokens += step.input_tokens
        usage.output_tokens += step.output_tokens
        return output

    def _remind(self, output: ModelOutput, calls: list[ToolCall]) -> bool:
        """Ask again, once each, after a reply that was cut off and after text that the model was free to write."""
        agent, name, stop = self.state.agent, self.role.name, stop_of(output)
        if stop and (stop != "cut_off" or stop in self.reminded):
            raise RoleStopped(stop)
        is_free = tool_mode_of(agent.models[name], agent.settings, name) == "auto"
        if not (slip := stop or ("text" if is_free and not calls else "")) or slip in self.reminded:
            return False
        self.reminded.add(slip)
        if output.completion and not stop:
            self.messages.append(output.message)
        self.messages.append(ChatMessageUser(content=_REMINDERS[slip].format(self.handoff)))
        return True

    async def _call_tools(self, calls: list[ToolCall]) -> list[ToolCall]:
        """Run one reply's calls together. If they all worked, return any empty report that came with them."""
        reports = [call for call in calls if call.function == self.handoff and self._is_empty_report(call)][:1]
        others = [call for call in calls if call not in reports]
        results = await asyncio.gather(*(self._call(call, position) for position, call in enumerate(others)))
        self.has_results = all(worked for _, worked in results)
        self.messages += (_answer(call, text) for call, (text, _) in zip(others, results, strict=True))
        if self.has_results:
            return reports
        self.messages += (_answer(call, "거절된 호출이 있어 넘기지 않았습니다.") for call in reports)
        return []

    def _is_empty_report(self, call: ToolCall) -> bool:
        """An empty report says that the tools' results need no comment, which saves the call that would read them."""
        try:
            return parse_call(call, self.contract) in EMPTY_REPORTS
        except ToolRefusal:
            return False

    async def _call(self, call: ToolCall, position: int) -> tuple[str, bool]:
        """Run one call as a step of the turn. Returns what the model is told, and whether it was carried out."""
        event = ToolEvent(id=call.id, function=call.function, arguments=call.arguments)
        step = Step(role=self.role.name, kind="tool", name=call.function, arguments=call.arguments)
        with self.state.step(step):
            try:
                arguments = self._arguments(call, position)
                if isinstance(arguments, Tool):
                    event.result = result = await self._use(arguments, step)
                elif isinstance(arguments, Assignment):
                    event.result = result = await self._ask(call.function.removeprefix("ask_"), arguments, step)
                else:
                    event.result = result = await specialists.analyses(self.state)
            except ToolRefusal as refused:
                result, event.error = refused.record(step), ToolCallError("unknown", str(refused))
        event.completed = datetime.now(UTC)
        log_event(event)
        return result, event.error is None

    def _arguments(self, call: ToolCall, position: int) -> BaseModel:
        if call.function == self.handoff:
            raise ToolRefusal(f"{self.handoff} 도구는 다른 도구의 결과를 받은 뒤에 한 번만, 따로 부르세요.")
        if position >= self.limits.calls_per_step:
            raise ToolRefusal(f"도구는 한 번에 {self.limits.calls_per_step}개까지 부를 수 있습니다.")
        if call.function not in self.arguments:
            message = f"{call.function}: 없는 도구입니다."
            raise ToolRefusal(message, Finding(failure="format_failure", message=message))
        return parse_call(call, self.arguments[call.function])

    async def _use(self, tool: Tool, step: Step) -> str:
        state = self.state
        try:
            found = await asyncio.to_thread(state.run_tool, tool) if tool.waits(state.world) else state.run_tool(tool)
        except SearchUnavailable as error:
            _log.warning("search is down: %s", error)
            state.record.search_down = True
            raise ToolRefusal(
                "검색 서버에 연결하지 못했습니다. 다시 찾지 말고, 자료를 확인하지 못했다고 알리세요."
            ) from error
        return show_evidence(state.add_evidence(step, found), with_charts=self.role.name == CONSULTANT)

    async def _ask(self, name: str, assignment: Assignment, step: Step) -> str:
        """Run a specialist's own loop, and return its report. A failure is reported in the text, not raised."""
        state, role, seconds = self.state, self.state.agent.roles[name], self.limits.specialist_seconds
        state.admit_cited(assignment.request)
        specialist = RoleLoop(state, role, specialists.briefing(state, role, assignment))
        report: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        if name == "analyst":
            state.analyses.append(report)
        # Every specialist that was asked in one reply is briefed before any of them starts.
        await asyncio.sleep(0)
        # It may spend one specialist's time waiting for the analyst, and must not time out along with it.
        if WAIT_FOR_ANALYST in role.tools and any(not analysis.done() for analysis in state.analyses):
            seconds *= 2
        # Asking again after a failure starts afresh.
        state.record.missing.pop(name, None)
        first_step, handed = len(state.record.steps), None
        try:
            async with deadline(seconds):
                handed = await specialist.run()
        except (RoleStopped, TimeoutError) as error:
            reason = state.record.missing[name] = error.reason if isinstance(error, RoleStopped) else "timed_out"
            step.status, step.detail = "failed", reason
        report.set_result(specialists.report(state, role, handed, first_step))
        return report.result()

    async def _hand_over(self, call: ToolCall | None, output: ModelOutput) -> BaseModel | None:
        """Return a draft that passes, or with no redraft left, the part that does. Otherwise send it back."""
        state = self.state
        text = json.dumps(call.arguments, ensure_ascii=False, indent=1) if call else output.completion
        state.admit_cited(text)
        draft, findings = await self._review(call)
        self.drafts += 1
        state.record.drafts.append(Draft(role=self.role.name, attempt=self.drafts, text=text, findings=findings))
        if not findings:
            return draft
        # A redraft cannot help when the judge is down, so none is asked for.
        is_unjudged = any(finding.failure == "judge_error" for finding in findings)
        if self.drafts <= self.limits.redrafts and self._steps_left() > 0 and not is_unjudged:
            feedback = _feedback(findings)
            self.messages.append(_answer(call, feedback) if call else ChatMessageUser(content=feedback))
            return None
        if draft is None:
            raise RoleStopped("format_failure")
        state.record.withheld += findings
        failed = {finding.quote for finding in findings}
        if "" in failed or await review(state, rest := trim(draft, failed)):
            raise RoleStopped("withheld")
        return rest

    async def _review(self, call: ToolCall | None) -> tuple[BaseModel | None, list[Finding]]:
        if call is None:
            return None, [Finding(failure="format_failure", message=_REMINDERS["text"].format(self.handoff))]
        try:
            draft = parse_call(call, self.contract)
        except ToolRefusal as refusal:
            return None, [Finding(failure="format_failure", message=str(refusal))]
        if isinstance(draft, Deliverable):
            draft = complete_deliverable(self.state, self.role.name, draft)
        with self.state.step(Step(role=self.role.name, kind="gate", name=self.handoff)) as step:
            findings = [] if self.has_results and self._is_empty_report(call) else await review(self.state, draft)
            if findings:
                step.status, step.detail = "failed", ", ".join(dict.fromkeys(each.failure for each in findings))
        return draft, findings


def parse_call(call: ToolCall, contract: type[M]) -> M:
    try:
        if not call.parse_error:
            return read_as(contract, call.arguments)
        cause = "인자가 올바른 JSON이 아닙니다"
    except ValidationError as error:
        cause = describe(error)
    message = f"{call.function}의 형식에 맞지 않습니다. {cause}"
    raise ToolRefusal(message, Finding(failure="format_failure", message=message))


def log_event(event: ToolEvent) -> None:
    """Add a tool call to Inspect's transcript, which has no public way to take one that Inspect did not run."""
    transcript()._event(event)


def _answer(call: ToolCall, text: str) -> ChatMessageTool:
    return ChatMessageTool(content=text, tool_call_id=call.id, function=call.function)


def _feedback(findings: list[Finding]) -> str:
    lines = (
        f"- {finding.message}" + (f" (해당 부분: {finding.quote.strip()})" if finding.quote else "")
        for finding in findings
    )
    return "검사를 통과하지 못했습니다. 아래를 고쳐 전체를 다시 넘기세요.\n" + "\n".join(lines)
