"""`litellm/PROVIDER/MODEL` as an Inspect model, through the litellm SDK."""

import os
from typing import Any

from inspect_ai._util.http import parse_retry_after
from inspect_ai.model import (
    ChatMessage,
    GenerateConfig,
    ModelAPI,
    ModelOutput,
    RetryDecision,
    messages_to_openai,
    model_output_from_openai,
)
from inspect_ai.tool import ToolChoice, ToolFunction, ToolInfo

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.extras import require_provider

_PASSED_ON = {
    "max_tokens", "temperature", "top_p", "top_k", "seed", "frequency_penalty", "presence_penalty", "logit_bias",
    "reasoning_effort", "verbosity", "parallel_tool_calls", "extra_headers", "extra_body", "timeout",
}  # fmt: skip
_TRANSIENT = {408, 500, 502, 503, 504}
# What a provider wants back with its own message, such as Claude's signed thinking.
_RETURNED = ("thinking_blocks", "reasoning_content", "reasoning_items", "provider_specific_fields")
# Ollama's own default is smaller than a turn.
_OLLAMA_CONTEXT = 32_768


async def _messages(given: list[ChatMessage]) -> list[dict[str, Any]]:
    converted = zip(given, await messages_to_openai(given), strict=True)
    return [dict(message) | (original.metadata or {}).get("litellm", {}) for original, message in converted]


def _cached(given: list[ChatMessage]) -> list[int]:
    """The messages to mark for the cache: the last system message, and the very last unless the first has a marker."""
    system = [place for place, message in enumerate(given) if message.role == "system"][-1:]
    is_marked = any(getattr(part, "cache_breakpoint", False) for part in given[0].content_list)
    return system if is_marked else [*system, -1]


class LiteLLM(ModelAPI):
    def __init__(
        self,
        model_name: str,
        base_url: str | None = None,
        api_key: str | None = None,
        config: GenerateConfig | None = None,
        **model_args: Any,
    ) -> None:
        super().__init__(model_name, base_url, api_key, [], config or GenerateConfig())
        require_provider(f"litellm/{model_name}")
        # Unless told otherwise, importing litellm downloads a price list and reads .env files.
        os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
        os.environ.setdefault("LITELLM_OFFLINE_MODE", "true")
        os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
        import litellm

        # It would print to standard output, where --json promises JSON alone.
        litellm.suppress_debug_info = True
        self._litellm = litellm
        self._model_args = model_args

    async def generate(
        self, input: list[ChatMessage], tools: list[ToolInfo], tool_choice: ToolChoice, config: GenerateConfig
    ) -> ModelOutput:
        if config.effort:
            raise InputError("through litellm, set reasoning_effort in place of effort")
        request: dict[str, Any] = config.model_dump(include=_PASSED_ON, exclude_none=True)
        request |= {"stop": config.stop_seqs} if config.stop_seqs else {}
        if config.reasoning_tokens:
            request["thinking"] = {"type": "enabled", "budget_tokens": config.reasoning_tokens}
        if "claude" in self.model_name and config.cache_prompt is not False:
            request["cache_control_injection_points"] = [{"location": "message", "index": n} for n in _cached(input)]
        if self.model_name.startswith("ollama"):
            request["num_ctx"] = _OLLAMA_CONTEXT
        if tools:
            described = [tool.model_dump(exclude_none=True, exclude={"options"}) for tool in tools]
            request["tools"] = [{"type": "function", "function": tool} for tool in described]
            if isinstance(tool_choice, ToolFunction):
                request["tool_choice"] = {"type": "function", "function": {"name": tool_choice.name}}
            elif tool_choice != "auto":
                request["tool_choice"] = "required" if tool_choice == "any" else tool_choice
        if wanted := config.response_schema:
            schema = wanted.json_schema.model_dump(exclude_none=True)
            request["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": wanted.name, "schema": schema, "strict": wanted.strict},
            }
        try:
            response = await self._litellm.acompletion(
                model=self.model_name,
                messages=await _messages(input),
                base_url=self.base_url,
                api_key=self.api_key,
                **({"max_retries": 0} | request | self._model_args),
            )
        except self._litellm.ContextWindowExceededError as error:
            return ModelOutput.from_content(self.model_name, str(error), stop_reason="model_length")
        except self._litellm.ContentPolicyViolationError as error:
            return ModelOutput.from_content(self.model_name, str(error), stop_reason="content_filter")
        reply = response.model_dump()
        message, usage = reply["choices"][0]["message"], reply.get("usage") or {}
        returned = {name: message.pop(name) for name in _RETURNED if message.get(name)}
        if details := usage.get("prompt_tokens_details"):
            details["cache_write_tokens"] = usage.get("cache_creation_input_tokens")
        output = await model_output_from_openai(reply)
        output.message.metadata = {"litellm": returned}
        return output

    def should_retry(self, ex: Exception) -> RetryDecision:
        if (status := getattr(ex, "status_code", None)) not in (429, 529) or "insufficient_quota" in str(ex):
            return RetryDecision(retry=status in _TRANSIENT)
        sent = getattr(ex, "litellm_response_headers", None) or getattr(getattr(ex, "response", None), "headers", {})
        return RetryDecision.rate_limit(parse_retry_after({name.lower(): value for name, value in sent.items()}))

    def connection_key(self) -> str:
        return self.model_name
