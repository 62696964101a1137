"""OpenAI's Responses API. Nothing is stored, so a reasoning item has to come back with its encrypted content."""

import json

from support.providers.openai_chat import Compatible, check_reasoning, check_strict, reasons
from support.providers.wire import THOUGHT, THOUGHTFUL, Events, chat_body, chat_call, new_id, require, text_of

_ENCRYPTED = "gAAAAABlbmNyeXB0ZWQ"
_INCOMPLETE = {"length": "max_output_tokens", "content_filter": "content_filter"}


def _effort(body):
    return (body.get("reasoning") or {}).get("effort")


def _check_items(body, items):
    calls, results = (
        {item["call_id"] for item in items if item.get("type") == kind}
        for kind in ("function_call", "function_call_output")
    )
    require(calls <= results, f"No tool output found for function call {min(calls - results, default='')}.")
    require(results <= calls, "No tool call found for function call output.")
    reasoned = False
    for item in items:
        if item.get("type") == "reasoning":
            kept = item.get("encrypted_content") == _ENCRYPTED or body.get("store") is not False
            require(kept, f"Item with id '{item.get('id')}' not found. Items are not persisted when `store` is false.")
            reasoned = True
        elif item.get("type") == "function_call":
            # A call that comes back without the item's own ID counts as new input, and needs no reasoning.
            message = f"Item '{item.get('id')}' was provided without its required 'reasoning' item."
            require(reasoned or THOUGHTFUL not in (item.get("id") or ""), message)
        elif item.get("role") != "assistant":
            reasoned = False


def _events(response):
    yield {"type": "response.created", "response": response | {"status": "in_progress", "output": [], "usage": None}}
    for index, item in enumerate(response["output"]):
        yield {"type": "response.output_item.added", "output_index": index, "item": item}
        yield {"type": "response.output_item.done", "output_index": index, "item": item}
    yield {"type": f"response.{response['status']}", "response": response}


class OpenAIResponses(Compatible):
    path = "/openai/v1/responses"
    context = 272_000

    def read(self, body, path):
        items = [{"role": "user", "content": body["input"]}] if isinstance(body["input"], str) else body["input"]
        tools, wanted = body.get("tools") or (), (body.get("text") or {}).get("format") or {}
        check_reasoning(body, _effort(body))
        _check_items(body, items)
        require(not body.keys() & {"max_tokens", "max_completion_tokens"}, "Unknown parameter: use max_output_tokens.")
        require(16 <= (body.get("max_output_tokens") or 16) <= 128_000, "Invalid 'max_output_tokens': out of range.")
        for tool in tools:
            if tool.get("strict"):
                check_strict(tool["parameters"], tool["name"])
        if wanted.get("strict"):
            check_strict(wanted["schema"], "text.format")
        messages = [{"role": "system", "content": body["instructions"]}] if body.get("instructions") else []
        for item in items:
            if item.get("type") == "function_call":
                if not messages or messages[-1]["role"] != "assistant":
                    messages.append({"role": "assistant", "content": ""})
                call = chat_call(item["call_id"], item["name"], item["arguments"])
                messages[-1].setdefault("tool_calls", []).append(call)
            elif item.get("type") == "function_call_output":
                messages.append({"role": "tool", "tool_call_id": item["call_id"], "content": text_of(item["output"])})
            elif "role" in item:
                role = "system" if item["role"] == "developer" else item["role"]
                messages.append({"role": role, "content": text_of(item["content"])})
        return chat_body(body["model"], messages, [(t["name"], t["parameters"]) for t in tools], wanted.get("schema"))

    def write(self, body, path, turn):
        output, thinks = [], reasons(body["model"], _effort(body))
        if thinks:
            summary = (
                [{"type": "summary_text", "text": THOUGHT}] if (body.get("reasoning") or {}).get("summary") else []
            )
            output.append(
                {"type": "reasoning", "id": new_id("rs"), "summary": summary, "encrypted_content": _ENCRYPTED}
            )
        if turn.text:
            content = [{"type": "output_text", "text": turn.text, "annotations": []}]
            message = {"type": "message", "id": new_id("msg"), "role": "assistant", "status": "completed"}
            output.append(message | {"content": content})
        for name, arguments in turn.calls:
            call = {"type": "function_call", "id": new_id("fc", thinks), "call_id": new_id("call"), "name": name}
            output.append(call | {"arguments": json.dumps(arguments, ensure_ascii=False), "status": "completed"})
        reason = _INCOMPLETE.get(turn.stop)
        response = {
            "id": new_id("resp"),
            "object": "response",
            "created_at": 1,
            "model": turn.model,
            "status": "incomplete" if reason else "completed",
            "incomplete_details": {"reason": reason} if reason else None,
            "error": None,
            "output": output,
            "parallel_tool_calls": True,
            "tool_choice": body.get("tool_choice", "auto"),
            "tools": [],
            "usage": {
                "input_tokens": turn.prompt,
                "input_tokens_details": {"cached_tokens": turn.cached},
                "output_tokens": turn.output,
                "output_tokens_details": {"reasoning_tokens": int(thinks)},
                "total_tokens": turn.prompt + turn.output,
            },
        }
        if not body.get("stream"):
            return response
        return Events(event | {"sequence_number": number} for number, event in enumerate(_events(response)))
