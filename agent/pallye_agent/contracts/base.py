"""What every contract has in common."""

from typing import Annotated, Any, Literal

import jsonref
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Name = Annotated[str, StringConstraints(pattern=r"^[\w][\w-]*$")]


CONSULTANT = "consultant"
Metric = Literal[
    "spend", "impressions", "clicks", "conversions", "revenue", "ctr", "cvr", "cpc", "cpm", "cpa", "roas", "aov"
]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def describe(error: ValidationError) -> str:
    """Name each bad field on one line."""
    problems = []
    for problem in error.errors()[:5]:
        field = ".".join(str(part) for part in problem["loc"])
        cause = "unknown key" if problem["type"] == "extra_forbidden" else problem["msg"].removeprefix("Value error, ")
        problems.append(f"{field}: {cause}" if field else cause)
    return "; ".join(problems)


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
