"""What the wire formats share."""

import json
from dataclasses import dataclass, field
from uuid import uuid4

from support.stub import CutOff

THOUGHT = "무엇을 할지 생각합니다."
# In the ID of a call that came with thinking, so that a later request shows by itself what it has dropped.
THOUGHTFUL = "thought"
LEAST_CACHED = 1024


class Filtered:
    """A reply that the provider's content filter stops."""


class Overflow:
    """A reply that says the request is longer than the model's context, whatever its size."""


class Refused(Exception):
    def __init__(self, message, status=400, **details):
        super().__init__(message)
        self.status, self.details = status, details


def require(condition, message, **details):
    if not condition:
        raise Refused(message, **details)


def tokens(value):
    return len(json.dumps(value, ensure_ascii=False).encode()) // 4 + 1


@dataclass
class Turn:
    """A reply, for a wire format to write. `stop` is stop, tool_calls, length or content_filter."""

    model: str
    prompt: int
    text: str = ""
    calls: list = field(default_factory=list)
    stop: str = "stop"
    # The tokens of `prompt` that were read from the cache, and that were written to it at a price of its own.
    cached: int = 0
    written: int = 0

    @classmethod
    def of(cls, reply, model, prompt):
        if isinstance(reply, Filtered):
            return cls(model, prompt, stop="content_filter")
        if isinstance(reply, CutOff):
            return cls(model, prompt, reply.text, stop="length")
        if isinstance(reply, str):
            return cls(model, prompt, reply)
        calls = [call for group in (reply if isinstance(reply, list) else [reply]) for call in group.items()]
        return cls(model, prompt, calls=calls, stop="tool_calls")

    @property
    def output(self):
        return tokens([self.text, self.calls])


class Events(list):
    """A reply that is sent as server-sent events."""


def new_id(prefix, thought=False):
    return f"{prefix}_{THOUGHTFUL if thought else ''}{uuid4().hex[:16]}"


def text_of(content):
    return content if isinstance(content, str) else "\n".join(part["text"] for part in content or () if "text" in part)


def chat_call(call_id, name, arguments):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": text}}


def chat_body(model, messages, tools=(), schema=None):
    """A chat-completions body. `tools` holds a name and a schema for each."""
    body = {"model": model, "messages": messages}
    if tools:
        body["tools"] = [{"type": "function", "function": {"name": name, "parameters": each}} for name, each in tools]
    if schema:
        body["response_format"] = {"type": "json_schema", "json_schema": {"schema": schema}}
    return body


def nodes(schema):
    """The schema, and every schema in it."""
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    inner += [option for key in ("anyOf", "any_of", "oneOf", "allOf") for option in schema.get(key, ())]
    for each in [*inner, *([schema["items"]] if "items" in schema else [])]:
        yield from nodes(each)


class Wire:
    """One endpoint. A subclass has `path`, and `read`, `write`, `error` and `overflow`."""

    context = 128_000
    needs_key = True

    def key(self, headers):
        return headers.get("authorization", "").removeprefix("Bearer ")

    def window(self, body, context):
        return context or self.context

    def count(self, turn, body, chat, cache):
        """Reads from `cache` the longest run of whole messages that has begun a request before."""
        starts = [[chat["model"], chat.get("tools"), chat["messages"][: n + 1]] for n in range(len(chat["messages"]))]
        keys = [hash(json.dumps(start)) for start in starts]
        seen = [tokens(start) for start, key in zip(starts, keys, strict=True) if key in cache]
        cache.update(keys)
        turn.cached = min(turn.prompt, seen[-1]) if seen and seen[-1] >= LEAST_CACHED else 0
