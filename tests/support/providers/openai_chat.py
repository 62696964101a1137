"""OpenAI's chat completions, and the format as other servers speak it."""

import re

from support.providers.wire import THOUGHT, Events, Refused, Wire, chat_call, new_id, nodes, require, text_of

_REASONS = re.compile(r"o\d|gpt-[5-9]")
# These reason only when asked to.
_EFFORTLESS = re.compile(r"gpt-5\.[1-4]")
_TOOLS_OR_REASONING = re.compile(r"gpt-(5\.[4-9]|[6-9])")
_CODES = {401: "invalid_api_key", 429: "rate_limit_exceeded"}


def reasons(model, effort):
    return bool(_REASONS.match(model)) and (effort != "none" if effort else not _EFFORTLESS.match(model))


def check_reasoning(body, effort):
    require(not effort or _REASONS.match(body["model"]), "Unsupported parameter: reasoning effort, with this model.")
    if reasons(body["model"], effort):
        require(body.get("temperature") in (None, 1), "Unsupported value: 'temperature'.", param="temperature")


def check_strict(schema, name):
    require(schema.get("type") == "object" and "anyOf" not in schema, f"Invalid schema for {name}: not an object.")
    for node in nodes(schema):
        require(not node.keys() & {"oneOf", "allOf", "not"}, f"Invalid schema for {name}: only anyOf is permitted.")
        if node.get("type") == "object":
            closed = node.get("additionalProperties") is False
            require(closed, f"Invalid schema for {name}: 'additionalProperties' is required to be false.")
            complete = set(node.get("required", ())) == set(node.get("properties", ()))
            require(complete, f"Invalid schema for {name}: 'required' must include every key in properties.")


def check_pairs(messages):
    unanswered = "An assistant message with 'tool_calls' must be followed by tool messages for each 'tool_call_id'."
    waiting = set()
    for message in messages:
        if message["role"] == "tool":
            require(message["tool_call_id"] in waiting, "A 'tool' message must answer a preceding 'tool_calls'.")
            waiting.remove(message["tool_call_id"])
        else:
            require(not waiting, unanswered)
            waiting = {call["id"] for call in message.get("tool_calls") or ()}
    require(not waiting, unanswered)


def _chunks(completion):
    choice, chunk = completion["choices"][0], completion | {"object": "chat.completion.chunk", "usage": None}
    delta = dict(choice["message"])
    if "tool_calls" in delta:
        delta["tool_calls"] = [call | {"index": index} for index, call in enumerate(delta["tool_calls"])]
    yield chunk | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
    yield chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]}
    yield chunk | {"choices": [], "usage": completion["usage"]}
    yield "[DONE]"


class Compatible(Wire):
    """The format without any provider's rules."""

    # The field of a message that shows the model's thinking, if there is one.
    thinking = None
    reports_cache = True

    def check(self, body):
        pass

    def read(self, body, path):
        self.check(body)
        roles = {"developer": "system"}
        messages = [
            each | {"role": roles.get(each["role"], each["role"]), "content": text_of(each.get("content"))}
            for each in body["messages"]
        ]
        return body | {"messages": messages}

    def write(self, body, path, turn):
        message = {"role": "assistant", "content": None if turn.calls else turn.text}
        if turn.calls:
            message["tool_calls"] = [chat_call(new_id("call"), *call) for call in turn.calls]
        if self.thinking:
            message[self.thinking] = THOUGHT
        usage = {"prompt_tokens": turn.prompt, "completion_tokens": turn.output}
        usage["total_tokens"] = turn.prompt + turn.output
        if self.reports_cache:
            usage["prompt_tokens_details"] = {"cached_tokens": turn.cached}
        completion = {
            "id": new_id("chatcmpl"),
            "object": "chat.completion",
            "created": 1,
            "model": turn.model,
            "choices": [{"index": 0, "message": message, "finish_reason": turn.stop}],
            "usage": usage,
        }
        return Events(_chunks(completion)) if body.get("stream") else completion

    def overflow(self, chat, size, window):
        message = f"This model's maximum context length is {window} tokens. However, you requested {size} tokens."
        raise Refused(message, code="context_length_exceeded")

    def error(self, refused):
        kind = {429: "requests"}.get(
            refused.status, "invalid_request_error" if refused.status < 500 else "server_error"
        )
        error = {"message": str(refused), "type": kind, "param": None, "code": _CODES.get(refused.status)}
        return {"error": error | refused.details}


class OpenAIChat(Compatible):
    path = "/openai/v1/chat/completions"
    context = 272_000

    def check(self, body):
        model, effort, tools = body["model"], body.get("reasoning_effort"), body.get("tools", ())
        check_reasoning(body, effort)
        check_pairs(body["messages"])
        if _REASONS.match(model):
            message = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
            require("max_tokens" not in body, message, param="max_tokens", code="unsupported_parameter")
        require((body.get("max_completion_tokens") or 0) <= 128_000, "max_completion_tokens is too large.")
        if tools and _TOOLS_OR_REASONING.match(model) and reasons(model, effort):
            raise Refused(
                f"Function tools with reasoning_effort are not supported for {model} in /v1/chat/completions. "
                "To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
                param="reasoning_effort",
            )
        require(tools or "tool_choice" not in body, "'tool_choice' is only allowed when 'tools' are specified.")
        for function in (tool["function"] for tool in tools):
            if function.get("strict"):
                check_strict(function["parameters"], function["name"])
        if (wanted := body.get("response_format", {}).get("json_schema", {})).get("strict"):
            check_strict(wanted["schema"], "response_format")
