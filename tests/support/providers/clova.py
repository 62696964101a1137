"""HyperCLOVA X, through CLOVA Studio's OpenAI-compatible endpoint."""

from support.providers.openai_chat import Compatible, check_pairs
from support.providers.wire import Refused, require

_UNSUPPORTED = {
    *("audio", "frequency_penalty", "logit_bias", "logprobs", "metadata", "modalities", "prediction"),
    *("presence_penalty", "prompt_cache_key", "safety_identifier", "service_tier", "store", "stream_options"),
    *("top_logprobs", "user", "web_search_options"),
}


class Clova(Compatible):
    path = "/clova/v1/openai/chat/completions"
    reports_cache = False

    def check(self, body):
        # Only HCX-007 reasons, takes a response schema, or writes more than 4,096 tokens.
        reasons = body["model"] == "HCX-007"
        length = body.get("max_tokens") or body.get("max_completion_tokens") or 512
        allowed = dict.fromkeys(body.keys() & _UNSUPPORTED, False) | {
            "tool_choice": body.get("tool_choice") != "required",
            "parallel_tool_calls": body.get("parallel_tool_calls", True),
            "n": body.get("n", 1) == 1,
            "max_tokens": length <= (32_768 if reasons else 4096),
            "response_format": "response_format" not in body
            or (reasons and body["response_format"]["type"] == "json_schema"),
            "reasoning_effort": reasons or body.get("reasoning_effort", "none") == "none",
        }
        broken = [name for name, kept in allowed.items() if not kept]
        require(not broken, f"Invalid parameter: {', '.join(broken)}", code="40001")
        check_pairs(body["messages"])

    def overflow(self, chat, size, window):
        raise Refused("Context length exceeded", code="40003")

    def error(self, refused):
        return {"error": {"message": str(refused), "code": f"{refused.status}00"} | refused.details}
