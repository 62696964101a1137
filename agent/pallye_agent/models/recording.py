"""Recording a turn's model calls, and answering a request that was made before with the reply that it got."""

import json
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any
from weakref import finalize

from inspect_ai.model import ChatMessage, ModelOutput, ResponseSchema
from inspect_ai.tool import ToolInfo

from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.files import digest

# A message's ID is made up on each run.
_SENT = {"role", "content", "tool_calls", "tool_call_id", "function", "error"}


class NotRecorded(Exception):
    """An offline replay has made a request that the recording lacks. It triggers no fallback."""


class RecordedCall(Strict):
    role: str
    # A hash of the messages, the tools and the schema.
    request: str
    reply: ModelOutput


# By `id`. A role's tools are the same objects in each request, and are slow to write out.
_tools_as_json: dict[int, dict[str, Any]] = {}


def _as_json(tool: ToolInfo) -> dict[str, Any]:
    if id(tool) not in _tools_as_json:
        _tools_as_json[id(tool)] = tool.model_dump(mode="json", exclude_none=True)
        finalize(tool, _tools_as_json.pop, id(tool))
    return _tools_as_json[id(tool)]


def request_hash(messages: Sequence[ChatMessage], tools: Sequence[ToolInfo], schema: ResponseSchema | None) -> str:
    parts = [message.model_dump(mode="json", include=_SENT, exclude_none=True) for message in messages]
    parts += map(_as_json, tools)
    parts += [schema.model_dump(mode="json", exclude_none=True)] if schema else []
    return digest(json.dumps(parts))


@dataclass
class CallRecorder:
    # The earlier calls that have not been asked for again.
    unused: list[RecordedCall] = field(default_factory=list)
    offline: bool = False
    calls: list[RecordedCall] = field(default_factory=list)
    # The roles whose models had to be asked.
    asked: set[str] = field(default_factory=set)

    def replay(self, role: str, request: str) -> ModelOutput | None:
        """The earlier reply to this request, if there is one. Offline, raises NotRecorded if not."""
        for place, call in enumerate(self.unused):
            if (call.role, call.request) == (role, request):
                self.calls.append(self.unused.pop(place))
                return call.reply.model_copy(deep=True)
        if self.offline:
            raise NotRecorded(f"the {role} is sent another request")
        self.asked.add(role)
        return None

    def record(self, role: str, request: str, reply: ModelOutput) -> None:
        self.calls.append(RecordedCall(role=role, request=request, reply=reply.model_copy(deep=True)))


current_recorder: ContextVar[CallRecorder | None] = ContextVar("recorder", default=None)
