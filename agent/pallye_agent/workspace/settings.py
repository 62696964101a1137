"""The contents of pallye.toml."""

from typing import Annotated

from pydantic import Field, PositiveFloat, PositiveInt

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.workspace.files import DataFile

Fraction = Annotated[float, Field(ge=0, le=1)]


class ModelNames(Strict):
    default: Text | None = None
    consultant: Text | None = None
    analyst: Text | None = None
    strategist: Text | None = None
    writer: Text | None = None
    judge: Text | None = None


class Limits(Strict):
    steps: PositiveInt = 30
    specialist_steps: PositiveInt = 8
    calls_per_step: PositiveInt = 8
    redrafts: int = Field(default=2, ge=0)
    tokens: PositiveInt = 400_000
    reply_tokens: PositiveInt = 8192
    turn_seconds: PositiveFloat = 420
    specialist_seconds: PositiveFloat = 120
    judge_seconds: PositiveFloat = 90
    connect_seconds: PositiveFloat = 15
    retries: int = Field(default=1, ge=0)


class EvalSettings(Strict):
    epochs: PositiveInt = 3
    parallel_cases: PositiveInt = 8


class Thresholds(Strict):
    pass_rate: Fraction = 0.80
    first_draft_failures: Fraction = 0.10


class Settings(DataFile):
    models: ModelNames = ModelNames()
    limits: Limits = Limits()
    eval: EvalSettings = EvalSettings()
    promotion: Thresholds = Thresholds()
