"""What a specialist is told when the consultant asks it, and what the consultant is told in return."""

import asyncio
from string import digits

from inspect_ai.model import ChatMessage, ChatMessageUser
from pydantic import BaseModel

from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.evidence import ROOM_EVIDENCE
from pallye_agent.contracts.handoffs import EMPTY_REPORTS, Assignment, Hypothesis, StrategistReport
from pallye_agent.core.delivery import missing_cause, show_attachment
from pallye_agent.core.state import TurnState, show_evidence
from pallye_agent.workspace.roles import Role

# What the specialist would have kept in mind, had it read the results itself.
_HOW_TO_READ = {
    "findings": "조회 결과입니다. 기록된 일과 시기가 겹치면 알리되 원인으로 단정하지 말고, "
    "가려지지 않은 승자를 정하지 마세요.",
    "strategy": "낱말로 찾은 결과이니 질문과 제품에 맞는 것만 쓰세요. 트렌드는 단계, 수집일, 출처를 전하고 제작 기간을 "
    "감안하며, 경험칙은 조건과 예외를 따지세요. 기록이 없다고 안전한 것은 아닙니다.",
}


def briefing(state: TurnState, role: Role, assignment: Assignment) -> list[ChatMessage]:
    known = state.record.evidence
    # By role, and not by which was quicker, so that the same replies lead to the same requests.
    gathered = sorted(
        (e for e in known if e.id not in ROOM_EVIDENCE and not e.as_of), key=lambda e: e.id.rstrip(digits)
    )
    brief = state.agent.prompts.render(
        "assignment",
        history=state.history.exchanges,
        question=state.record.question,
        request=assignment.request,
        evidence=[*state.history.shown, *gathered],
        attachments={name: show_attachment(item, known) for name, item in state.attachments.items()},
    )
    return [state.system_message(role.name), ChatMessageUser(content=brief)]


async def analyses(state: TurnState) -> str:
    """Wait for this turn's analyst, and return its reports."""
    if not state.analyses:
        return "이번 턴에는 분석가가 일하고 있지 않습니다."
    return "\n\n".join([await asyncio.shield(analysis) for analysis in state.analyses])


def _attachable(state: TurnState, item: Hypothesis | Deliverable) -> str:
    name = state.next_id("h" if isinstance(item, Hypothesis) else "d")
    state.attachments[name] = item
    how = f"attach에 {name}을 넣으면 아래가 그대로 붙습니다. 본문에 되풀이하거나 이 ID를 적지 마세요."
    if isinstance(item, Deliverable):
        how += " 마케터는 화면에서 승인해 메일로 보낼 수 있습니다."
    return f"{how}\n{show_attachment(item, state.record.evidence)}"


def report(state: TurnState, role: Role, handed: BaseModel | None, first_step: int) -> str:
    """The hand-off, or why there is none, and the evidence that the role found from `first_step` on."""
    record = state.record
    if handed is None:
        parts = [
            f"결과를 받지 못했습니다({missing_cause(record, role.name)}). 가진 근거로 답할 수 있는 만큼만 답하세요."
        ]
    elif isinstance(handed, Deliverable):
        parts = [*handed.notes, _attachable(state, handed)]
    elif handed in EMPTY_REPORTS:
        parts = [_HOW_TO_READ[role.hands_over]]
    else:
        parts = [handed.model_dump_json(exclude={"hypotheses"}, exclude_defaults=True)]
        if isinstance(handed, StrategistReport):
            parts += (_attachable(state, hypothesis) for hypothesis in handed.hypotheses)
    gathered = {name for done in record.steps[first_step:] if done.role == role.name for name in done.evidence}
    found = [item for item in record.evidence if item.id in gathered]
    return "\n\n".join([*parts, show_evidence(found, with_charts=True)]).strip()
