"""Tools for a model that makes no tool calls: it gets them as a JSON schema for its reply."""

import json
from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageUser,
    ModelOutput,
    ResponseSchema,
)
from inspect_ai.tool import ToolCall, ToolInfo
from inspect_ai.util import JSONSchema
from pydantic import BaseModel, Field, ValidationError

from pallye_agent.contracts.replies import only_object, read_as

_HOW = '## 도구\n\n답은 언제나 JSON 객체 하나입니다: {"calls": [{"tool": 도구 이름, "arguments": {...}}]}'


class _Call(BaseModel):
    tool: str
    arguments: dict[str, Any]


class _Reply(BaseModel):
    calls: list[_Call] = Field(min_length=1)


def _object(**fields: JSONSchema) -> JSONSchema:
    return JSONSchema(type="object", properties=fields, required=list(fields), additionalProperties=False)


def reply_schema(tools: Sequence[ToolInfo]) -> ResponseSchema:
    calls = [
        _object(tool=JSONSchema(type="string", enum=[tool.name]), arguments=_object(**tool.parameters.properties))
        for tool in tools
    ]
    schema = _object(calls=JSONSchema(type="array", items=JSONSchema(anyOf=calls)))
    return ResponseSchema(name="calls", json_schema=schema, strict=True)


def _described(tool: ToolInfo) -> str:
    """Describe a tool for the prompt, since some servers enforce a schema and never show it to the model."""
    fields = (
        f"\n  - {name}: {field.description or ''}".rstrip(": ") for name, field in tool.parameters.properties.items()
    )
    return f"- {tool.name}: {tool.description}{''.join(fields)}"


def as_text(messages: Sequence[ChatMessage], tools: Sequence[ToolInfo]) -> list[ChatMessage]:
    """Rewrite tool calls and results as plain messages, since such a model's chat template may drop them."""
    system = "\n".join([_HOW, "", *map(_described, tools)])
    plain: list[ChatMessage] = []
    for message in messages:
        if message.role == "system":
            system = f"{system}\n\n{message.text}"
        elif message.role == "assistant":
            calls = [{"tool": call.function, "arguments": call.arguments} for call in message.tool_calls or ()]
            plain.append(
                ChatMessageAssistant(
                    content=json.dumps({"calls": calls}, ensure_ascii=False) if calls else message.text
                )
            )
        else:
            text = f"{message.function}의 결과:\n{message.text}" if message.role == "tool" else message.text
            earlier = [plain.pop().text] if plain and plain[-1].role == "user" else []
            plain.append(ChatMessageUser(content="\n\n".join([*earlier, text])))
    return [ChatMessageSystem(content=system), *plain]


def with_calls(output: ModelOutput) -> ModelOutput:
    """Turn a JSON reply into tool calls. A reply that does not fit the schema stays text, which the turn refuses."""
    try:
        reply = read_as(_Reply, only_object(output.completion, "calls"))
    except ValidationError:
        return output
    output = output.model_copy(deep=True)
    output.message.content = ""
    output.message.tool_calls = [ToolCall(uuid4().hex[:9], call.tool, call.arguments) for call in reply.calls]
    return output
