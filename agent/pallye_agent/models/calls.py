"""Calling a role's model with its settings."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    GenerateConfig,
    Model,
    ModelOutput,
    ResponseSchema,
    get_model,
)
from inspect_ai.tool import ToolInfo
from inspect_ai.util import LimitExceededError
from pydantic import BaseModel, ValidationError

from pallye_agent.contracts.base import describe
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.record import StopReason
from pallye_agent.contracts.replies import read_as
from pallye_agent.models import json_tools
from pallye_agent.models.budget import current_budget
from pallye_agent.models.deadlines import deadline
from pallye_agent.models.errors import CONTEXT_OVERFLOW, FORCED_CHOICE, RESPONSE_SCHEMA, cause_of, status_of, unwrapped
from pallye_agent.models.recording import current_recorder, request_hash
from pallye_agent.models.retries import with_retries
from pallye_agent.models.schemas import tool_info
from pallye_agent.models.spacing import current_spacing
from pallye_agent.workspace.extras import require_provider
from pallye_agent.workspace.settings import Generation, Settings, ToolMode

H = TypeVar("H", bound=BaseModel)
_STOPS: dict[str, StopReason] = {
    "max_tokens": "cut_off",
    "content_filter": "content_filter",
    "model_length": "context_overflow",
}
# What a model's documents rule out, by a part of its name.
_KNOWN_LIMITS: dict[str, dict[str, Any]] = {"hcx-": {"tool_mode": "auto", "response_schema": False, "max_tokens": 4096}}
_REASONING = ("reasoning_effort", "reasoning_tokens", "effort")
# What a model has refused in this process, by its name and endpoint.
_refused: dict[tuple[str, str | None], dict[str, Any]] = {}


def stop_of(output: ModelOutput) -> StopReason | None:
    """Why the provider ended a reply that the model had not finished, if it did."""
    return None if output.empty else _STOPS.get(output.stop_reason)


def config_of(settings: Settings, role: str) -> GenerateConfig:
    """The role's own settings for Inspect. Raises InputError for one that Inspect does not have."""
    given = settings.generation_of(role).model_extra or {}
    if unknown := sorted(given.keys() - GenerateConfig.model_fields.keys()):
        raise InputError(f"pallye.toml: generation.{role}.{unknown[0]}: unknown key")
    try:
        return GenerateConfig.model_validate(given)
    except ValidationError as error:
        raise InputError(f"pallye.toml: generation.{role}: {describe(error)}") from error


def open_model(name: str, settings: Settings | None = None, role: str = "default") -> Model:
    require_provider(name)
    generation = settings.generation_of(role) if settings else Generation()
    if settings and role in ("judge", "digest") and settings.has_default_endpoint(role):
        # It is often another provider's model, whose key must not go to the candidate's server.
        raise InputError(f"pallye.toml: generation.default has a base_url, so generation.{role} must name its own")
    config, arguments = config_of(settings, role) if settings else GenerateConfig(), generation.model_args or {}
    try:
        return get_model(name, config=config, base_url=generation.base_url, memoize=False, **arguments)
    except (ValueError, TypeError) as error:
        raise InputError(f"model {name}: {error}") from error
    except Exception as error:
        raise ModelUnreachable(f"{name}: {cause_of(error, role)}") from error


def check_endpoint(model: Model, settings: Settings, role: str) -> None:
    """Refuse a model that Inspect opened at another endpoint than the role's, as plain `inspect eval` does."""
    wanted, used = settings.generation_of(role).base_url, model.explicit_base_url or model.api.base_url or ""
    if (
        wanted
        and wanted.rstrip("/") != used.rstrip("/")
        and not str(model).startswith(("scripted/", "recorded/", "mockllm/"))
    ):
        raise InputError(f"{model} was not opened at generation.{role}.base_url; give Inspect --model-base-url too")


def _defaults(model: Model, generation: Generation) -> dict[str, Any]:
    """The settings that suit this model, for those that pallye.toml leaves open."""
    # Forced to call a tool, a reasoning model refuses the request or stops thinking.
    reasons = any((generation.model_extra or {}).get(name) not in (None, "none") for name in _REASONING)
    found = {"tool_mode": "auto" if reasons else "native", "response_schema": True}
    found |= next((limits for part, limits in _KNOWN_LIMITS.items() if part in model.name.casefold()), {})
    return found | _refused.get((str(model), model.api.base_url), {})


def tool_mode_of(model: Model, settings: Settings, role: str) -> ToolMode:
    generation = settings.generation_of(role)
    return generation.tool_mode or _defaults(model, generation)["tool_mode"]


def _in_blocks(model: Model, messages: Sequence[ChatMessage]) -> list[ChatMessage]:
    """For Claude, a system message for each part of the first. Inspect would join them into one block.

    Its cache matches whole blocks, so a follow-up, which adds a part, would find none of the others.
    """
    first, *rest = messages
    is_claude = str(model).startswith(("anthropic/", "litellm/")) and "claude" in model.name
    if not is_claude or first.role != "system":
        return list(messages)
    return [*(ChatMessageSystem(content=[part]) for part in first.content_list), *rest]


async def _request(
    model: Model, settings: Settings, role: str, messages: Sequence[ChatMessage], tools: Sequence[ToolInfo],
    schema: ResponseSchema | None,
) -> ModelOutput:  # fmt: skip
    generation, limits = settings.generation_of(role), settings.limits
    defaults, mode = _defaults(model, generation), tool_mode_of(model, settings, role)
    if in_json := bool(tools and mode == "json"):
        messages, schema, tools = json_tools.as_text(messages, tools), json_tools.reply_schema(tools), ()
    has_schema = defaults["response_schema"] if generation.response_schema is None else generation.response_schema
    config = GenerateConfig(
        max_tokens=min(limits.reply_tokens, defaults.get("max_tokens", limits.reply_tokens)),
        response_schema=schema if has_schema else None,
        max_retries=0,
    ).merge(config_of(settings, role))
    choice = "any" if tools and mode == "native" else None
    request = partial(model.generate, _in_blocks(model, messages), tools, choice, config)  # type: ignore[arg-type]
    try:
        output = await with_retries(model, request, limits)
    except Exception as error:
        refusal = str(cause) if status_of(cause := unwrapped(error)) in (400, 422) else ""
        if CONTEXT_OVERFLOW.search(refusal):
            return ModelOutput.from_content(model.name, "", "model_length")
        learned = _refused.setdefault((str(model), model.api.base_url), {})
        if choice and not generation.tool_mode and FORCED_CHOICE.search(refusal):
            learned["tool_mode"] = "auto"
        elif config.response_schema and generation.response_schema is None and RESPONSE_SCHEMA.search(refusal):
            learned["response_schema"] = False
        else:
            raise
        output = await _request(model, settings, role, messages, tools, schema)
    return json_tools.with_calls(output) if in_json else output


async def generate(
    model: Model,
    settings: Settings,
    role: str,
    messages: Sequence[ChatMessage],
    tools: Sequence[ToolInfo] = (),
    schema: ResponseSchema | None = None,
) -> ModelOutput:
    """One reply, counted against the run's budget. Raises ModelUnreachable if the provider gives none."""
    check_endpoint(model, settings, role)
    request = request_hash(messages, tools, schema) if (recorder := current_recorder.get()) else ""
    if recorder and (earlier := recorder.replay(role, request)):
        return earlier
    if budget := current_budget.get():
        budget.spend()
    if spacing := current_spacing.get():
        await spacing.wait()
    try:
        output = await _request(model, settings, role, messages, tools, schema)
    except (LimitExceededError, InputError):
        raise
    except Exception as error:
        raise ModelUnreachable(f"{model}: {cause_of(error, role, model)}") from error
    if budget and output.usage:
        budget.count(role, output.usage)
    if recorder:
        recorder.record(role, request, output)
    return output


async def ask_for(
    model: Model, settings: Settings, role: str, messages: Sequence[ChatMessage], name: str, contract: type[H]
) -> H | None:
    """Ask for one hand-off in one call. Returns None if the reply does not fit `contract`."""
    try:
        async with deadline(settings.limits.specialist_seconds):
            output = await generate(model, settings, role, messages, [tool_info(name, "결과를 넘깁니다.", contract)])
    except TimeoutError as error:
        raise ModelUnreachable(f"{model}: no reply within limits.specialist_seconds") from error
    calls = [] if output.empty or stop_of(output) else output.message.tool_calls or []
    try:
        return read_as(contract, calls[0].arguments) if [call.function for call in calls] == [name] else None
    except ValidationError:
        return None
