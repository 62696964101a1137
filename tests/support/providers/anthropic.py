"""Anthropic's Messages API."""

import json
import re

from support.providers.wire import (
    LEAST_CACHED,
    THOUGHT,
    THOUGHTFUL,
    Events,
    Refused,
    Wire,
    chat_body,
    chat_call,
    new_id,
    nodes,
    require,
    text_of,
    tokens,
)

_THINKING = {"type": "thinking", "thinking": THOUGHT, "signature": "c2lnbmVkIGJ5IHRoZSBzdHVi"}
_ADAPTIVE_ONLY = re.compile(r"claude-(opus-4-[78]|[a-z]+-5)")
_THINKS_UNASKED = re.compile(r"claude-[a-z]+-5")
_NEVER_FORCED = re.compile(r"claude-((opus|sonnet)-5-[56]|(fable|mythos)-5-[12])")
_BOUNDS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"}
_LOOKBACK = 20
_STOPS = {"stop": "end_turn", "tool_calls": "tool_use", "length": "max_tokens", "content_filter": "refusal"}
_ERRORS = {400: "invalid_request_error", 401: "authentication_error", 404: "not_found_error", 429: "rate_limit_error"}


def _blocks(message):
    content = message["content"]
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _of_type(message, kind):
    return [block for block in _blocks(message) if block["type"] == kind]


def _forced(body):
    return body.get("tool_choice", {}).get("type") in ("any", "tool")


def _mode(body):
    return body.get("thinking", {}).get("type", "adaptive" if _THINKS_UNASKED.match(body["model"]) else "disabled")


def _prefixes(body):
    """For each block of the request, in the order of caching: what leads up to it, its tokens and its marker."""
    system = _blocks({"content": body.get("system", [])})
    blocks = [*body.get("tools", ()), *system, *(block for message in body["messages"] for block in _blocks(message))]
    key, size = hash(body["model"]), 0
    for number, block in enumerate(blocks, 1):
        content = {name: value for name, value in block.items() if name != "cache_control"}
        key, size = hash((key, json.dumps(content))), size + tokens(content)
        # A marker on the request itself stands for one on its last block.
        yield key, size, bool(block.get("cache_control") or (number == len(blocks) and body.get("cache_control")))


def _markers(body):
    return sum(marked for _, _, marked in _prefixes(body))


def _check_schema(schema, where):
    for node in nodes(schema):
        unsupported = node.keys() & {*_BOUNDS, "maxItems"}
        require(not unsupported, f"{where}: properties {', '.join(sorted(unsupported))} are not supported")
        require(node.get("minItems", 0) < 2, f"{where}: 'minItems' values other than 0 or 1 are not supported")
        closed = node.get("type") != "object" or node.get("additionalProperties") is False
        require(closed, f"{where}: For 'object' type, 'additionalProperties' must be explicitly set to false")


def _check_settings(body):
    model, mode = body["model"], _mode(body)
    require(0 < body.get("max_tokens", 0) <= 128_000, "max_tokens: required, and at most 128000")
    require(not (_forced(body) and _NEVER_FORCED.match(model)), "tool_choice: 'any' and 'tool' are not supported")
    if mode == "enabled":
        require(not _ADAPTIVE_ONLY.match(model), "thinking.type.enabled is not supported for this model")
        require(not _forced(body), "Thinking may not be enabled when tool_choice forces tool use.")
        require(body["thinking"]["budget_tokens"] >= 1024, "thinking.budget_tokens: must be at least 1024")
        require(body["max_tokens"] > body["thinking"]["budget_tokens"], "`max_tokens` must exceed `budget_tokens`")
    if mode != "disabled" or _ADAPTIVE_ONLY.match(model):
        require(body.get("temperature", 1) == 1, "`temperature` may only be 1 with thinking, or with this model")
    require(_markers(body) <= 4, "A maximum of 4 blocks with cache_control may be provided.")


def _check_messages(body):
    waiting = set()
    for number, message in enumerate(body["messages"]):
        where = f"messages.{number}"
        require(_blocks(message), f"{where}: all messages must have non-empty content")
        require(all(b["text"].strip() for b in _of_type(message, "text")), f"{where}: text blocks must be non-empty")
        results = {block["tool_use_id"] for block in _of_type(message, "tool_result")}
        require(results <= waiting, f"{where}: unexpected `tool_use_id` found in `tool_result` blocks")
        require(waiting <= results, f"{where}: `tool_use` ids were found without `tool_result` blocks after them")
        waiting = {block["id"] for block in _of_type(message, "tool_use")}
        for block in _of_type(message, "thinking"):
            require(block.items() >= _THINKING.items(), f"{where}: Invalid `signature` in `thinking` block")
        if _mode(body) != "disabled" and any(THOUGHTFUL in each for each in waiting):
            found = _blocks(message)[0]["type"]
            require(found == "thinking", f"{where}: Expected `thinking` or `redacted_thinking`, but found `{found}`")
    require(not waiting, "`tool_use` ids were found without `tool_result` blocks after them")


def _events(message):
    start = message | {"content": [], "stop_reason": None, "usage": message["usage"] | {"output_tokens": 1}}
    yield {"type": "message_start", "message": start}
    for index, block in enumerate(message["content"]):
        if block["type"] == "tool_use":
            empty, deltas = {"input": {}}, [{"type": "input_json_delta", "partial_json": json.dumps(block["input"])}]
        else:
            empty = {key: "" for key in block if key != "type"}
            deltas = [{"type": f"{key}_delta", key: block[key]} for key in empty]
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
        yield {"type": "content_block_stop", "index": index}
    delta = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": delta, "usage": message["usage"]}
    yield {"type": "message_stop"}


class Anthropic(Wire):
    path = "/anthropic/v1/messages"
    context = 200_000

    def key(self, headers):
        return headers.get("x-api-key") or super().key(headers)

    def read(self, body, path):
        _check_settings(body)
        _check_messages(body)
        for tool in body.get("tools", ()):
            if tool.get("strict"):
                _check_schema(tool["input_schema"], f"tools.{tool['name']}")
        schema = (body.get("output_config", {}).get("format") or body.get("output_format") or {}).get("schema")
        _check_schema(schema or {}, "output_config.format.schema")
        messages = [{"role": "system", "content": text_of(body["system"])}] if body.get("system") else []
        for message in body["messages"]:
            for block in _of_type(message, "tool_result"):
                result = text_of(block.get("content"))
                messages.append({"role": "tool", "tool_call_id": block["tool_use_id"], "content": result})
            calls = [chat_call(block["id"], block["name"], block["input"]) for block in _of_type(message, "tool_use")]
            if (text := text_of(message["content"])) or calls:
                messages.append({"role": message["role"], "content": text} | ({"tool_calls": calls} if calls else {}))
        tools = [(tool["name"], tool["input_schema"]) for tool in body.get("tools", ())]
        return chat_body(body["model"], messages, tools, schema)

    def count(self, turn, body, chat, cache):
        """Only a prefix that ends at a marker is written, and only one that ends at or shortly before one is read."""
        prefixes = list(_prefixes(body))
        marks = [place for place, (_, size, marked) in enumerate(prefixes) if marked and size >= LEAST_CACHED]
        in_reach = (each for mark in marks for each in prefixes[max(0, mark - _LOOKBACK) : mark + 1])
        turn.prompt = prefixes[-1][1] + (tokens(chat["response_format"]) if "response_format" in chat else 0)
        turn.cached = max((size for key, size, _ in in_reach if key in cache), default=0)
        turn.written = prefixes[marks[-1]][1] - turn.cached if marks else 0
        cache.update(prefixes[mark][0] for mark in marks)

    def write(self, body, path, turn):
        # Adaptive thinking accepts a forced call, and skips the thinking.
        thinks = _mode(body) != "disabled" and not _forced(body)
        content = [_THINKING] if thinks else []
        content += [{"type": "text", "text": turn.text}] if turn.text else []
        content += [
            {"type": "tool_use", "id": new_id("toolu", thinks), "name": name, "input": arguments}
            for name, arguments in turn.calls
        ]
        message = {
            "id": new_id("msg"),
            "type": "message",
            "role": "assistant",
            "model": turn.model,
            "content": content,
            "stop_reason": _STOPS[turn.stop],
            "stop_sequence": None,
            "usage": {
                "input_tokens": turn.prompt - turn.cached - turn.written,
                "cache_read_input_tokens": turn.cached,
                "cache_creation_input_tokens": turn.written,
                "output_tokens": turn.output,
            },
        }
        return Events(_events(message)) if body.get("stream") else message

    def overflow(self, chat, size, window):
        raise Refused(f"prompt is too long: {size} tokens > {window} maximum")

    def error(self, refused):
        return {"type": "error", "error": {"type": _ERRORS.get(refused.status, "api_error"), "message": str(refused)}}
