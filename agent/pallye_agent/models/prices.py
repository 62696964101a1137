"""What each model's tokens cost: as pallye.toml says, or else its list price."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from inspect_ai.model import ModelCost, ModelInfo, get_model_info, set_model_info

from pallye_agent.workspace.settings import Price

# Copied from litellm's table (MIT licence), so that no price depends on whether litellm is installed.
SHIPPED_PRICES = Path(__file__).with_name("prices.json")
# Inspect's providers under litellm's names. A server of one's own has no list price.
_LISTED = {"anthropic": "anthropic", "openai": "openai", "google": "gemini", "mistral": "mistral", "grok": "xai"}
_FIELDS = {
    "input": "input_cost_per_token",
    "output": "output_cost_per_token",
    "cache_read": "cache_read_input_token_cost",
    "cache_write": "cache_creation_input_token_cost",
}


@cache
def _litellm_table() -> dict[str, dict[str, Any]]:
    """Empty without litellm, when no `litellm/` model can be called either."""
    # The file is read as it is, since importing litellm takes seconds.
    if not ((package := find_spec("litellm")) and package.origin):
        return {}
    return dict(json.loads(Path(package.origin).with_name("model_prices_and_context_window_backup.json").read_bytes()))


def _from_litellm(provider: str, model: str) -> dict[str, float] | None:
    entry = _litellm_table().get(f"{provider}/{model}") or _litellm_table().get(model, {})
    found = {field: round(entry[key] * 1e6, 9) for field, key in _FIELDS.items() if entry.get(key) is not None}
    is_theirs = entry.get("litellm_provider", "").startswith(provider)
    return found if is_theirs and {"input", "output"} <= set(found) else None


def listed_by_litellm() -> dict[str, dict[str, float]]:
    """The prices of Inspect's own providers' models in the installed litellm, by Inspect's names."""
    return {
        f"{provider}/{model}": price
        for provider, theirs in _LISTED.items()
        for model in (key.removeprefix(f"{theirs}/") for key in _litellm_table())
        if (price := _from_litellm(theirs, model))
    }


@cache
def _shipped() -> dict[str, dict[str, float]]:
    return dict(json.loads(SHIPPED_PRICES.read_bytes()))


def _listed(name: str) -> Price | None:
    if name.startswith("litellm/"):
        provider, _, model = name.removeprefix("litellm/").partition("/")
        found = _from_litellm(provider, model)
    else:
        found = _shipped().get(name)
    return Price(**found) if found else None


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
