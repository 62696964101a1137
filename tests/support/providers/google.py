"""Gemini's generateContent. Gemini 3 always thinks, and signs the first call of each reply."""

import base64
import json
import re

from support.providers.wire import THOUGHT, Events, Refused, Wire, chat_body, chat_call, nodes, require

_SIGNATURE = base64.b64encode(b"signed by the stub").decode()
# What a client sends for a call that Gemini did not make.
_WAIVERS = ("skip_thought_signature_validator", "context_engineering_is_the_way_to_go")
_ACCEPTED = {_SIGNATURE, *_WAIVERS, *(base64.b64encode(each.encode()).decode() for each in _WAIVERS)}
# `parameters` and `responseSchema` take this subset of OpenAPI. Their ...JsonSchema twins take JSON Schema.
_KEYWORDS = {
    *("type", "format", "title", "description", "nullable", "enum", "default", "example", "anyOf", "pattern"),
    *("items", "minItems", "maxItems", "minLength", "maxLength", "minimum", "maximum"),
    *("properties", "required", "minProperties", "maxProperties", "propertyOrdering"),
}
_STOPS = {"length": "MAX_TOKENS", "content_filter": "SAFETY"}
_ERRORS = {400: "INVALID_ARGUMENT", 401: "UNAUTHENTICATED", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}


def _camel(value):
    """The API takes a field's name in either spelling."""
    return {re.sub(r"_([a-z])", lambda match: match[1].upper(), key): each for key, each in (value or {}).items()}


def _model(path):
    return path.rpartition("/")[2].partition(":")[0]


def _check_schema(schema):
    for node in map(_camel, nodes(schema)):
        unknown = node.keys() - _KEYWORDS
        require(not unknown, f'Invalid JSON payload received. Unknown name "{min(unknown, default="")}"')
        require(all(isinstance(each, str) for each in node.get("enum", ())), "Invalid value at 'enum' (TYPE_STRING)")
        require(str(node.get("type")).lower() != "array" or "items" in node, "items: missing field.")


def _check_contents(contents, model):
    unequal = "Please ensure that the number of function response parts is equal to the number of function call parts."
    asked = [n for n, (role, parts) in enumerate(contents) if role == "user" and any("text" in p for p in parts)]
    waiting = 0
    for number, (_, parts) in enumerate(contents):
        require(parts, "contents.parts must not be empty.")
        require(sum("functionResponse" in part for part in parts) == waiting, unequal)
        calls = [part for part in parts if "functionCall" in part]
        waiting = len(calls)
        # Only the turn in progress is checked.
        if calls and model.startswith("gemini-3") and number > max(asked, default=0):
            require(
                "thoughtSignature" in calls[0], "Function call is missing a thought_signature in functionCall parts."
            )
            require(calls[0]["thoughtSignature"] in _ACCEPTED, "Corrupted thought signature.")
    require(not waiting, unequal)


def _text(parts):
    return "\n".join(part["text"] for part in parts if "text" in part and not part.get("thought"))


class Google(Wire):
    path = r"/google(/v1\w*)?/models/[^/]+:(generateContent|streamGenerateContent)"
    context = 1_048_576

    def key(self, headers):
        return headers.get("x-goog-api-key")

    def read(self, body, path):
        body = _camel(body)
        config = _camel(body.get("generationConfig"))
        contents = [(each.get("role", "user"), [*map(_camel, each.get("parts", ()))]) for each in body["contents"]]
        declared = [_camel(each) for tool in body.get("tools", ()) for each in _camel(tool)["functionDeclarations"]]
        _check_contents(contents, _model(path))
        for schema in [config.get("responseSchema"), *(each.get("parameters") for each in declared)]:
            _check_schema(schema or {})
        schema = config.get("responseJsonSchema") or config.get("responseSchema")
        require(not schema or config.get("responseMimeType") == "application/json", "A schema needs a JSON mime type.")
        require(config.get("maxOutputTokens", 1) <= 65_536, "maxOutputTokens must be at most 65536.")
        system = body.get("systemInstruction")
        messages = [{"role": "system", "content": _text(system["parts"])}] if system else []
        for role, parts in contents:
            for result in (part["functionResponse"] for part in parts if "functionResponse" in part):
                content = result["response"].get("content") or json.dumps(result["response"], ensure_ascii=False)
                messages.append({"role": "tool", "tool_call_id": result["name"], "content": content})
            made = [part["functionCall"] for part in parts if "functionCall" in part]
            calls = [chat_call(call["name"], call["name"], call.get("args", {})) for call in made]
            if (text := _text(parts)) or calls:
                message = {"role": "assistant" if role == "model" else "user", "content": text}
                messages.append(message | ({"tool_calls": calls} if calls else {}))
        tools = [(each["name"], each.get("parametersJsonSchema") or each.get("parameters")) for each in declared]
        return chat_body(_model(path), messages, tools, schema)

    def write(self, body, path, turn):
        parts = [{"text": turn.text}] if turn.text else []
        parts += [{"functionCall": {"name": name, "args": arguments}} for name, arguments in turn.calls]
        if parts:
            parts[0]["thoughtSignature"] = _SIGNATURE
            if _camel(_camel(_camel(body).get("generationConfig")).get("thinkingConfig")).get("includeThoughts"):
                parts.insert(0, {"text": THOUGHT, "thought": True})
        candidate = {"index": 0, "finishReason": _STOPS.get(turn.stop, "STOP")}
        response = {
            "candidates": [candidate | ({"content": {"role": "model", "parts": parts}} if parts else {})],
            "modelVersion": turn.model,
            "usageMetadata": {
                "promptTokenCount": turn.prompt,
                "cachedContentTokenCount": turn.cached,
                "candidatesTokenCount": turn.output,
                "thoughtsTokenCount": 1,
                "totalTokenCount": turn.prompt + turn.output + 1,
            },
        }
        return Events([response]) if path.endswith("streamGenerateContent") else response

    def overflow(self, chat, size, window):
        raise Refused(f"The input token count ({size}) exceeds the maximum number of tokens allowed ({window}).")

    def error(self, refused):
        status = _ERRORS.get(refused.status, "INTERNAL")
        return {"error": {"code": refused.status, "message": str(refused), "status": status}}
