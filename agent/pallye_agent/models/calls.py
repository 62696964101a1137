"""Calling a model, within a budget of calls, with errors that hold no key."""

import asyncio
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import jsonref
from inspect_ai.model import (
    ChatMessage,
    ChatMessageUser,
    GenerateConfig,
    Model,
    ModelCost,
    ModelInfo,
    ModelOutput,
    get_model,
    get_model_info,
    set_model_info,
)
from inspect_ai.tool import ToolInfo, ToolParams
from pydantic import BaseModel, ValidationError

from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.models import json_tools
from pallye_agent.workspace.settings import Limits, Price, ToolMode


class BudgetSpent(Exception):
    """The budget of model calls is used up. It is not a failure of the model, so it triggers no fallback."""


@dataclass
class Budget:
    most: int | None = None
    calls: int = 0
    refused: bool = False

    def spend(self) -> None:
        if self.most is not None and self.calls >= self.most:
            self.refused = True
            raise BudgetSpent(f"the budget of {self.most} calls is spent")
        self.calls += 1


current_budget: ContextVar[Budget | None] = ContextVar("budget", default=None)


_SHORTEST_KEY = 8
# litellm and some SDKs read their key from the environment themselves, so the model does not know it.
_KEY_NAMES = ("_KEY", "_TOKEN", "_SECRET", "_PASSWORD")


def without_keys(text: str, models: Iterable[Model] = ()) -> str:
    keys = {model.api.api_key or "" for model in models}
    keys |= {value for name, value in os.environ.items() if name.endswith(_KEY_NAMES) or "_TOKEN_" in name}
    for key in sorted(keys, key=len, reverse=True):
        if len(key) >= _SHORTEST_KEY:
            text = text.replace(key, "***")
    return text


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
    if cap := current_budget.get():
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
    """Ask for one hand-off in one call. Returns None if the reply does not fit `contract`."""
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
    """Ping each model and raise ModelUnreachable, so that a dead endpoint costs seconds and not a whole run."""
    quick = GenerateConfig(max_tokens=16, max_transient_retries=0, max_retries=1)
    for model in {str(model): model for model in models}.values():
        try:
            async with asyncio.timeout(limits.connect_seconds):
                await generate(model, [ChatMessageUser(content="ping")], limits, config=quick)
        except TimeoutError as error:
            waited = f"no reply within {limits.connect_seconds:g} s (limits.connect_seconds)"
            raise ModelUnreachable(f"{model}: {waited}") from error


def set_prices(prices: Mapping[str, Price]) -> None:
    """Tell Inspect what each model costs, so that it prices every call. Cached tokens cost as much as others."""
    for name, price in prices.items():
        cost = ModelCost(
            input=price.input, output=price.output, input_cache_write=price.input, input_cache_read=price.input
        )
        set_model_info(name, (get_model_info(name) or ModelInfo()).model_copy(update={"cost": cost}))


def portable_schema(model: type[BaseModel]) -> dict[str, Any]:
    """A JSON Schema that strict providers accept: no references or defaults, and every field required."""

    def simplify(node: dict[str, Any]) -> dict[str, Any]:
        kept: dict[str, Any] = {key: node[key] for key in ("type", "description", "enum", "format") if key in node}
        if "items" in node:
            kept["items"] = simplify(node["items"])
        if "anyOf" in node:
            kept["anyOf"] = [simplify(option) for option in node["anyOf"]]
        if "properties" in node:
            fields = {name: simplify(field) for name, field in node["properties"].items()}
            kept |= {"properties": fields, "required": list(fields), "additionalProperties": False}
        return kept

    return simplify(jsonref.replace_refs(model.model_json_schema(), proxies=False, merge_props=True))
