"""Ollama. It ignores the key and tool_choice, and shortens a request that is too long without saying so."""

from support.providers.openai_chat import Compatible
from support.providers.wire import THOUGHT, chat_body, chat_call, require, tokens


class Ollama(Compatible):
    """The OpenAI-compatible endpoint, where only the server's OLLAMA_CONTEXT_LENGTH sets the context."""

    path = "/ollama/v1/chat/completions"
    context = 4096
    needs_key = False
    reports_cache = False
    thinking = "reasoning"

    def overflow(self, chat, size, window):
        """Drop the oldest messages. The system prompt and the last message stay."""
        system = [message for message in chat["messages"] if message["role"] == "system"]
        rest = [message for message in chat["messages"] if message["role"] != "system"]
        while len(rest) > 1 and tokens(chat | {"messages": system + rest}) > window:
            del rest[0]
        return chat | {"messages": system + rest}


class OllamaChat(Ollama):
    """/api/chat, where a request may set the context with options.num_ctx."""

    path = "/ollama/api/chat"

    def window(self, body, context):
        return body.get("options", {}).get("num_ctx") or super().window(body, context)

    def read(self, body, path):
        require(body.get("stream") is False, "the stub does not stream /api/chat")
        messages = []
        for each in body["messages"]:
            made = [call["function"] for call in each.get("tool_calls") or ()]
            require(
                isinstance(each.get("content", ""), str), "json: cannot unmarshal array into content of type string"
            )
            require(all(isinstance(call["arguments"], dict) for call in made), "json: arguments must be an object")
            calls = [chat_call(call["name"], call["name"], call["arguments"]) for call in made]
            message = {"role": each["role"], "content": each.get("content", "")}
            messages.append(message | ({"tool_calls": calls} if calls else {}))
        tools = [(tool["function"]["name"], tool["function"]["parameters"]) for tool in body.get("tools") or ()]
        schema = body.get("format")
        return chat_body(body["model"], messages, tools, schema if isinstance(schema, dict) else None)

    def write(self, body, path, turn):
        message = {"role": "assistant", "content": turn.text} | ({"thinking": THOUGHT} if body.get("think") else {})
        if turn.calls:
            message["tool_calls"] = [{"function": {"name": name, "arguments": each}} for name, each in turn.calls]
        return {
            "model": turn.model,
            "created_at": "2026-01-01T00:00:00Z",
            "message": message,
            "done": True,
            "done_reason": "length" if turn.stop == "length" else "stop",
            "prompt_eval_count": turn.prompt,
            "eval_count": turn.output,
        }

    def error(self, refused):
        return {"error": str(refused)}
