"""The gates on an answer that another agent has already delivered."""

from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.prose import check_answer_text
from pallye_agent.checks.verdicts import plain_brackets
from pallye_agent.contracts.evidence import ROOM_EVIDENCE
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.contracts.reply import Reply

# What a gate has to be told before its finding stands.
NEEDS = {"mental_arithmetic": "evidence", "point_forecast": "evidence", "stale_trend": "warns_against"}


def record_reply(record: TurnRecord, reply: Reply, ctx: CheckContext) -> None:
    """Put a reply into its turn's record, with what the gates find in it and what it leaves unreported."""
    record.answer = record.body = plain_brackets(reply.text)
    record.asks_back, record.warns_against = bool(reply.asks_back), reply.warns_against or []
    record.unreported = [name for name, value in vars(reply).items() if value is None and name != "evidence"]
    tools = {item.tool for item in record.evidence}
    if None in tools:
        record.unreported.append("tool_calls")
    elif reply.evidence is None and tools <= set(ROOM_EVIDENCE.values()):
        record.unreported.append("evidence")
    record.escaped, record.not_checked = [], []
    for finding in check_answer_text(reply.text, ctx, record.warns_against):
        if NEEDS.get(finding.failure) not in record.unreported:
            record.escaped.append(finding)
        elif finding.failure not in record.not_checked:
            record.not_checked.append(finding.failure)
