"""The contents of pallye.toml."""

import ipaddress
import re
from datetime import date, datetime
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, field_validator, model_validator

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.workspace.files import DataFile

ToolMode = Literal["native", "auto", "json"]
Fraction = Annotated[float, Field(ge=0, le=1)]
Confidence = Annotated[float, Field(ge=0.5, le=0.999)]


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
    rate_limit_seconds: PositiveFloat = 120


# Names of `extra_headers` that hold a secret.
KEY_HEADER = re.compile(r"(?i)auth|key|token|secret|cookie")
_REFUSED = {
    "batch": "a turn waits for each reply",
    "cache": "every epoch would get the same answer",
    "fallback_models": "another model's answers would count for this one",
    "num_choices": "one reply is read",
} | dict.fromkeys(["max_connections", "adaptive_connections"], "set eval.parallel_cases")
_REFUSED |= dict.fromkeys(["max_retries", "max_transient_retries"], "set limits.retries")


class Generation(BaseModel):
    """A role's settings. Any other key is one of Inspect's `GenerateConfig`."""

    model_config = ConfigDict(extra="allow", protected_namespaces=())
    # `native` forces a tool call and `auto` leaves it to the model. `json` gives the tools as a schema for the reply.
    tool_mode: ToolMode | None = None
    # Whether the provider is given a schema for a reply in JSON.
    response_schema: bool | None = None
    # With no user name, password or key in it: those belong in the environment.
    base_url: Annotated[str, Field(pattern=r"^https?://[^@?\s]+$")] | None = None
    model_args: dict[str, Any] | None = None

    @model_validator(mode="after")
    def _keeps_a_run_sound(self) -> Self:
        for name in _REFUSED.keys() & (self.model_extra or {}):
            raise ValueError(f"{name} cannot be set: {_REFUSED[name]}")
        return self


class CustomAgent(Strict):
    # MODULE:FUNCTION. With none, the shipped consultant is evaluated.
    function: Text | None = None
    # Patterns for further files that it depends on.
    files: list[Text] = []


class EvalSettings(Strict):
    epochs: PositiveInt = 3
    parallel_cases: PositiveInt = 8


class Thresholds(Strict):
    pass_rate: Fraction = 0.80
    first_draft_failures: Fraction = 0.10
    judge_errors: Fraction = 0.02
    confidence: Confidence = 0.95
    margin: Fraction = 0.10
    drop_significance: Fraction = 0.01
    least_epochs: PositiveInt = 1
    precedent_epochs: PositiveInt = 9
    precedent_failures: PositiveInt = 5
    review_answers: PositiveInt = 60
    review_significance: Fraction = 0.07
    retest_epochs: PositiveInt = 12
    retest_cases: int = Field(default=10, ge=0)

    @model_validator(mode="after")
    def _precedents_can_fail(self) -> Self:
        if self.precedent_failures > self.precedent_epochs:
            raise ValueError("precedent_failures is more than precedent_epochs, so no precedent could block")
        return self


class Certification(Strict):
    spearman: Fraction = 0.7
    spearman_low: Fraction = 0.6
    bias: PositiveFloat = 0.5
    confidence: Confidence = 0.95
    # The sizes at which a workspace decides, each with its share of the chance of error.
    looks: dict[Annotated[int, Field(ge=10)], Annotated[float, Field(gt=0)]] = Field(
        default={30: 0.004, 60: 0.008, 100: 0.028, 150: 0.005, 250: 0.005}, min_length=1
    )

    @property
    def least_items(self) -> int:
        return min(self.looks)

    @model_validator(mode="after")
    def _looks_share_the_error(self) -> Self:
        if sum(self.looks.values()) > 1 - self.confidence + 1e-9:
            raise ValueError("looks: the shares add up to more than 1 - confidence")
        self.looks = dict(sorted(self.looks.items()))
        return self


class Labeling(Strict):
    # The chips that a marketer picks from.
    reasons: list[Text] = Field(
        default=[
            "숫자가 틀림",
            "근거 없이 단정",
            "뻔한 말",
            "실행하기 어려움",
            "때가 지남",
            "질문과 다른 답",
            "너무 김",
            "표현이 위험함",
        ],
        max_length=10,
    )
    review_days: PositiveInt = 92


class Search(Strict):
    # With no user name or password in it: those belong in the environment.
    url: Annotated[str, Field(pattern=r"^https?://[^@\s]+$")] | None = None
    index: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_.-]*$")] = "pallye"
    ca_certs: Text | None = None
    seconds: PositiveFloat = 5


class Serve(Strict):
    # How long a conversation is silent before the memory role reads it.
    idle_minutes: PositiveFloat = 30


class Delivery(Strict):
    smtp: Annotated[str, Field(pattern=r"^smtps?://[^@/\s]+$")] | None = None
    sender: Text = "pallye@localhost"
    # Where replies go unless a message's author says otherwise. With none, to the sender.
    reply_to: Text | None = None
    # Whether an author may approve their own message when the workspace has other users.
    self_approval: bool = False


class Tracing(Strict):
    endpoint: Annotated[str, Field(pattern="^https?://")] | None = None
    project: Text = "pallye"


class Price(Strict):
    """US dollars for a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cache_read: float | None = Field(default=None, ge=0)
    cache_write: float | None = Field(default=None, ge=0)


class Settings(DataFile):
    agent: CustomAgent = CustomAgent()
    # By role, `default`, `judge` or `digest`.
    models: dict[str, Text] = {}
    limits: Limits = Limits()
    # By role, `default`, `judge` or `digest`.
    generation: dict[str, Generation] = {}
    eval: EvalSettings = EvalSettings()
    promotion: Thresholds = Thresholds()
    certification: Certification = Certification()
    labeling: Labeling = Labeling()
    search: Search = Search()
    serve: Serve = Serve()
    delivery: Delivery = Delivery()
    tracing: Tracing = Tracing()
    prices: dict[str, Price] = {}
    # Where "today" is, and in which zone times are shown.
    timezone: Text = "Asia/Seoul"

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"{name!r} is no time zone, such as Asia/Seoul") from None
        return name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def today(self) -> date:
        return datetime.now(self.zone).date()

    def generation_of(self, role: str) -> Generation:
        """The role's settings over the default ones. Memory is written with the consultant's."""
        given = (self.generation.get(name) for name in ("default", "consultant" if role == "memory" else role))
        return Generation(**{key: value for each in given if each for key, value in each if value is not None})

    def has_default_endpoint(self, role: str) -> bool:
        """Whether the role's base_url is that of generation.default, for want of its own."""
        return bool(self.generation_of(role).base_url and not self.generation.get(role, Generation()).base_url)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
