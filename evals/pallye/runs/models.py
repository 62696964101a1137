"""Opening a lineup's models."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager

from inspect_ai.model import Model

import pallye.tasks.providers  # noqa: F401
from pallye.runs.lineup import Lineup
from pallye_agent.contracts.base import ROLES
from pallye_agent.models.calls import check_reachable, open_model
from pallye_agent.turn.agent import Agent
from pallye_agent.workspace.settings import Limits


def open_models(lineup: Lineup) -> dict[str, Model]:
    """By role, `judge` among them."""
    return {role: open_model(name) for role, name in lineup.names.items()}


@asynccontextmanager
async def opened_model(name: str) -> AsyncIterator[Model]:
    model = open_model(name)
    try:
        yield model
    finally:
        await model.api.aclose()


@asynccontextmanager
async def opened(lineup: Lineup) -> AsyncIterator[dict[str, Model]]:
    async with AsyncExitStack() as stack:
        yield {role: await stack.enter_async_context(opened_model(name)) for role, name in lineup.names.items()}


def staffed(agent: Agent, models: Mapping[str, Model]) -> Agent:
    return agent.using({role: models[role] for role in ROLES if role in models}, models.get("judge"))


async def check_lineup(lineup: Lineup, limits: Limits) -> None:
    async with opened(lineup) as models:
        await check_reachable(models.values(), limits)
