"""The one place where a model is called, and where failing to reach it gets its name."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

from inspect_ai.model import ChatMessage, ChatMessageUser, GenerateConfig, Model, ModelOutput, get_model
from inspect_ai.tool import ToolInfo, ToolParams
from pydantic import BaseModel, ValidationError

from pallye_agent.contracts.base import portable_schema
from pallye_agent.errors import InputError, ModelUnreachable
from pallye_agent.models import budget, json_tools
from pallye_agent.models.keys import without_keys
from pallye_agent.workspace.settings import Limits, ToolMode

H = TypeVar("H", bound=BaseModel)
_RATE_LIMIT_RETRIES = 5
_MARKUP = re.compile(r"\[/?(?:bold|blue)\]")


def _cause(error: BaseException, *models: Model) -> str:
    # Inspect wraps the provider's error, and its own message holds the whole request.
    while error.__cause__ and type(error).__name__ in ("RetryError", "ModelGenerateError", "RuntimeError"):
        error = error.__cause__
    text = " ".join(_MARKUP.sub("", f"{type(error).__name__}: {error}").split())
    return without_keys(text, models)[:400]


@cache
def tool_info(name: str, description: str, arguments: type[BaseModel]) -> ToolInfo:
    schema = portable_schema(arguments)
    schema.pop("description", None)
    return ToolInfo(name=name, description=description, parameters=ToolParams.model_validate(schema))


def open_model(name: str) -> Model:
    try:
        return get_model(name, memoize=False)
    except ValueError as error:
        raise InputError(f"model {name}: {error}") from error
    except Exception as error:
        raise ModelUnreachable(f"{name}: {_cause(error)}") from error


async def generate(
    model: Model,
    messages: Sequence[ChatMessage],
    limits: Limits,
    tools: Sequence[ToolInfo] = (),
    config: GenerateConfig | None = None,
    mode: ToolMode = "native",
) -> ModelOutput:
    if tools and mode == "json":
        schema = GenerateConfig(response_schema=json_tools.reply_schema(tools))
        return json_tools.with_calls(await generate(model, json_tools.as_text(messages, tools), limits, config=schema))
    if cap := budget.in_force.get():
        cap.spend()
    # Inspect would otherwise retry for ever.
    bounds = GenerateConfig(
        max_tokens=limits.reply_tokens,
        max_transient_retries=limits.retries,
        max_retries=limits.retries + _RATE_LIMIT_RETRIES,
    )
    try:
        return await model.generate(
            list(messages), tools, "any" if tools else None, bounds.merge(config or GenerateConfig())
        )
    except Exception as error:
        raise ModelUnreachable(f"{model}: {_cause(error, model)}") from error


async def ask_for(
    model: Model,
    messages: Sequence[ChatMessage],
    limits: Limits,
    name: str,
    contract: type[H],
    mode: ToolMode = "native",
) -> H | None:
    """One hand-off in one call. None for a reply that is off contract."""
    try:
        async with asyncio.timeout(limits.specialist_seconds):
            output = await generate(model, messages, limits, [tool_info(name, "결과를 넘깁니다.", contract)], mode=mode)
    except TimeoutError as error:
        raise ModelUnreachable(f"{model}: no reply within limits.specialist_seconds") from error
    calls = [] if output.empty else output.message.tool_calls or []
    try:
        return contract.model_validate(calls[0].arguments) if [call.function for call in calls] == [name] else None
    except ValidationError:
        return None


async def check_reachable(models: Iterable[Model], limits: Limits) -> None:
    """One tiny request to each model, so that a dead endpoint costs seconds and not a whole run."""
    quick = GenerateConfig(max_tokens=16, max_transient_retries=0, max_retries=1)
    for model in {str(model): model for model in models}.values():
        try:
            async with asyncio.timeout(limits.connect_seconds):
                await generate(model, [ChatMessageUser(content="ping")], limits, config=quick)
        except TimeoutError as error:
            waited = f"no reply within {limits.connect_seconds:g} s (limits.connect_seconds)"
            raise ModelUnreachable(f"{model}: {waited}") from error
