"""llama.cpp's server, started with --api-key."""

from support.providers.openai_chat import Compatible
from support.providers.wire import Refused, require

_ERRORS = {400: "invalid_request_error", 401: "authentication_error", 404: "not_found_error", 503: "unavailable_error"}


class LlamaCpp(Compatible):
    path = "/llamacpp/v1/chat/completions"
    context = 32_768
    thinking = "reasoning_content"

    def check(self, body):
        require(not (body.get("tools") and "grammar" in body), "Cannot use custom grammar constraints with tools.")
        kind = body.get("response_format", {}).get("type", "text")
        require(kind in ("text", "json_object", "json_schema"), f"response_format type {kind} is not supported")

    def overflow(self, chat, size, window):
        message = f"request ({size} tokens) exceeds the available context size ({window} tokens), try increasing it"
        raise Refused(message, type="exceed_context_size_error", n_prompt_tokens=size, n_ctx=window)

    def error(self, refused):
        kind = _ERRORS.get(refused.status, "server_error")
        return {"error": {"code": refused.status, "message": str(refused), "type": kind} | refused.details}
