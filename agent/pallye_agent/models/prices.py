"""What each model's tokens cost: as pallye.toml says, or else as litellm's table does."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from inspect_ai.model import ModelCost, ModelInfo, get_model_info, set_model_info

from pallye_agent.workspace.settings import Price

# Inspect's providers under litellm's names. A server of one's own has no list price.
_LISTED = {"anthropic": "anthropic", "openai": "openai", "google": "gemini", "mistral": "mistral", "grok": "xai"}
_FIELDS = {
    "input": "input_cost_per_token",
    "output": "output_cost_per_token",
    "cache_read": "cache_read_input_token_cost",
    "cache_write": "cache_creation_input_token_cost",
}


@cache
def _table() -> dict[str, dict[str, Any]]:
    # The file is read as it is, since importing litellm takes seconds.
    path = distribution("litellm").locate_file("litellm/model_prices_and_context_window_backup.json")
    return dict(json.loads(Path(str(path)).read_bytes()))


def _listed(name: str) -> Price | None:
    provider, _, model = name.removeprefix("litellm/").partition("/")
    if not (listed := provider if name.startswith("litellm/") else _LISTED.get(provider)):
        return None
    entry = _table().get(f"{listed}/{model}") or _table().get(model, {})
    found = {field: entry[key] * 1e6 for field, key in _FIELDS.items() if entry.get(key) is not None}
    return (
        Price(**found)
        if entry.get("litellm_provider", "").startswith(listed) and {"input", "output"} <= set(found)
        else None
    )


def cost_of(name: str, prices: Mapping[str, Price]) -> ModelCost | None:
    """A price that is set keeps the list's discount for cached tokens, unless it gives its own."""
    listed = _listed(name)
    if (price := prices.get(name) or listed) is None:
        return None

    def cached(field: str) -> float:
        if (own := getattr(price, field)) is not None:
            return float(own)
        usual = listed and listed.input and getattr(listed, field)
        return price.input * usual / listed.input if listed and usual else price.input

    return ModelCost(
        input=price.input,
        output=price.output,
        input_cache_read=cached("cache_read"),
        input_cache_write=cached("cache_write"),
    )


def set_prices(names: Iterable[str], prices: Mapping[str, Price]) -> None:
    """Tell Inspect what these models cost, so that it prices every call."""
    for name in {*names, *prices}:
        if cost := cost_of(name, prices):
            set_model_info(name, (get_model_info(name) or ModelInfo()).model_copy(update={"cost": cost}))
