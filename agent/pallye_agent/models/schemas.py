"""Contracts as the JSON Schemas that every provider accepts."""

import pickle
from functools import cache
from typing import Any, Self

from inspect_ai.tool import ToolInfo, ToolParams
from pydantic import BaseModel

from pallye_agent.contracts.replies import schema_of_reply

# Providers differ on these keywords, and some refuse them, so a limit is stated in words.
_LIMITS = {
    "minItems": "{}개 이상", "maxItems": "{}개까지", "maxLength": "{}자까지",
    "minimum": "{} 이상", "exclusiveMinimum": "{} 초과", "maximum": "{} 이하", "exclusiveMaximum": "{} 미만",
}  # fmt: skip


def _simplified(node: dict[str, Any]) -> dict[str, Any]:
    kept: dict[str, Any] = {key: node[key] for key in ("type", "description", "enum", "format") if key in node}
    if limits := ", ".join(words.format(node[key]) for key, words in _LIMITS.items() if key in node):
        kept["description"] = f"{kept.get('description', '')} ({limits})".lstrip()
    if "items" in node:
        kept["items"] = _simplified(node["items"])
    if "anyOf" in node:
        kept["anyOf"] = [_simplified(option) for option in node["anyOf"]]
    if "properties" in node:
        fields = {name: _simplified(field) for name, field in node["properties"].items()}
        kept |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return kept


def portable_schema(model: type[BaseModel]) -> dict[str, Any]:
    """A JSON Schema that strict providers accept: no references or defaults, and every field required."""
    return _simplified(schema_of_reply(model))


class _QuicklyCopied(ToolParams):
    """Inspect copies every tool twice for each request, and pickle does that in half the time."""

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        copy: Self = pickle.loads(pickle.dumps(self))
        return copy


@cache
def tool_info(name: str, description: str, arguments: type[BaseModel]) -> ToolInfo:
    schema = portable_schema(arguments)
    schema.pop("description", None)
    return ToolInfo(name=name, description=description, parameters=_QuicklyCopied.model_validate(schema))
