"""Opening a lineup's models."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from inspect_ai.model import Model

import pallye.tasks.providers  # noqa: F401
from pallye.runs.lineup import Lineup
from pallye_agent.models.calls import check_reachable, open_model
from pallye_agent.workspace.settings import Limits


def open_models(lineup: Lineup) -> dict[str, Model]:
    """By role, `judge` among them."""
    return {role: open_model(name) for role, name in lineup.names.items()}


@asynccontextmanager
async def opened(lineup: Lineup) -> AsyncIterator[dict[str, Model]]:
    models = open_models(lineup)
    try:
        yield models
    finally:
        for model in models.values():
            await model.api.aclose()


async def check_lineup(lineup: Lineup, limits: Limits) -> None:
    async with opened(lineup) as models:
        await check_reachable(models.values(), limits)
