"""What every contract has in common."""

from typing import Annotated, Literal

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
