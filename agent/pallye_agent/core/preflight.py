"""The check before a run: one request of the real shape for each role, so that a fault costs seconds."""

import asyncio
import json
import urllib.request
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from inspect_ai.model import ChatMessage, ChatMessageSystem, ChatMessageUser, Model, ModelOutput

from pallye_agent.contracts.base import CONSULTANT
from pallye_agent.contracts.errors import ModelUnreachable
from pallye_agent.contracts.record import MENDS
from pallye_agent.core.agent import Agent
from pallye_agent.judge.judge import GRADE_SCHEMA
from pallye_agent.models.calls import generate, stop_of
from pallye_agent.models.deadlines import deadline
from pallye_agent.models.sizes import bytes_in

_PING = ChatMessageUser(content="ping")
_LEAST_CONTEXT = 16_384
# What Ollama reports having read when it has cut a prompt to its usual contexts, or to half of one.
_OLLAMA_CUTS, _NEAR = (2048, 4096), 8


@dataclass(frozen=True)
class Probed:
    # The model as its provider names it.
    version: str
    # How the model counts such a request, if it says.
    tokens_a_byte: float | None


def _ollama_context(model: Model) -> int | None:
    """The context that Ollama has loaded the model with, if it says."""
    address = (model.api.base_url or "").rstrip("/").removesuffix("/v1")
    with (
        suppress(OSError, ValueError, LookupError, TypeError),
        urllib.request.urlopen(f"{address}/api/ps", timeout=5) as reply,
    ):
        loaded = {each["name"].removesuffix(":latest"): each for each in json.load(reply)["models"]}
        return int(loaded[model.name.removesuffix(":latest")]["context_length"])
    return None


async def _check_context(model: Model, output: ModelOutput, read: int) -> None:
    # Ollama drops the start of a prompt that does not fit, and says nothing.
    is_ollama = str(model).startswith(("ollama/", "openai-api/ollama/", "litellm/ollama"))
    context = await asyncio.to_thread(_ollama_context, model) if is_ollama else None
    is_cut = is_ollama and (
        context < _LEAST_CONTEXT if context else any(abs(read - cut) <= _NEAR for cut in _OLLAMA_CUTS)
    )
    if is_cut or stop_of(output) == "context_overflow":
        raise ModelUnreachable(f"{model}: {MENDS['context_overflow']}")


async def _in_time(agent: Agent, model: Model, role: str, request: Callable[[], Awaitable[ModelOutput]]) -> ModelOutput:
    limits = agent.limits
    with suppress(TimeoutError):
        async with deadline(limits.connect_seconds):
            return await request()
    # A slow model answers a bare ping in time, and a dead endpoint does not.
    brief = agent.settings.model_copy(
        update={"limits": limits.model_copy(update={"reply_tokens": 16}), "generation": {}}
    )
    setting, seconds = "connect_seconds", limits.connect_seconds
    try:
        async with deadline(seconds):
            await generate(model, brief, role, [_PING])
        async with deadline(seconds := getattr(limits, setting := "turn_seconds")):
            return await request()
    except TimeoutError as error:
        raise ModelUnreachable(f"{model}: no reply within {seconds:g} s (limits.{setting})") from error


async def probe(agent: Agent, role: str, model: Model, is_shipped: bool) -> Probed:
    """Raises ModelUnreachable, with the fix, for a model that cannot be reached or that refuses its role's request.

    A team's own agent makes its own requests, so its models get only their settings.
    """
    messages: list[ChatMessage] = [_PING]
    tools, schema = [], GRADE_SCHEMA if role == "judge" else None
    if role == "judge" and agent.rubrics:
        messages.insert(
            0, ChatMessageSystem(content=agent.prompts.render(role, rubric=next(iter(agent.rubrics.values()))))
        )
    elif role != "judge" and is_shipped:
        messages.insert(0, ChatMessageSystem(content=agent.prompts.render(role)))
        tools = agent.tool_infos(agent.roles[role])
    output = await _in_time(agent, model, role, partial(generate, model, agent.settings, role, messages, tools, schema))
    read = output.usage.total_tokens - output.usage.output_tokens if output.usage else 0
    await _check_context(model, output, read if role == CONSULTANT else 0)
    return Probed(output.model, read / bytes_in(messages, tools) if read > 0 else None)
