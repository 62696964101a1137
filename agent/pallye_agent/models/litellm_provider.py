"""`litellm/PROVIDER/MODEL` as an Inspect model, through the litellm SDK."""

import os
from typing import Any

from inspect_ai.model import (
    ChatMessage,
    GenerateConfig,
    ModelAPI,
    ModelOutput,
    messages_to_openai,
    model_output_from_openai,
)
from inspect_ai.tool import ToolChoice, ToolFunction, ToolInfo

_PASSED_ON = {"max_tokens", "temperature", "top_p", "seed", "reasoning_effort", "timeout"}
_TRANSIENT = {408, 429, 500, 502, 503, 504, 529}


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
        request: dict[str, Any] = config.model_dump(include=_PASSED_ON, exclude_none=True)
        if tools:
            described = [tool.model_dump(exclude_none=True, exclude={"options"}) for tool in tools]
            request["tools"] = [{"type": "function", "function": tool} for tool in described]
            if isinstance(tool_choice, ToolFunction):
                request["tool_choice"] = {"type": "function", "function": {"name": tool_choice.name}}
            else:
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
                messages=await messages_to_openai(input),
                base_url=self.base_url,
                api_key=self.api_key,
                **({"max_retries": 0, "drop_params": True} | request | self._model_args),
            )
        except self._litellm.ContextWindowExceededError as error:
            return ModelOutput.from_content(self.model_name, str(error), stop_reason="model_length")
        return await model_output_from_openai(response.model_dump())

    def should_retry(self, ex: Exception) -> bool:
        return getattr(ex, "status_code", None) in _TRANSIENT

    def connection_key(self) -> str:
        return self.model_name
