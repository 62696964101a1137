"""Everything that happened in one turn. Scorers and reports read nothing else."""

from datetime import date
from typing import Any, Literal

from pydantic import Field

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.evidence import Chart, Evidence
from pallye_agent.contracts.facts import Binding
from pallye_agent.contracts.handoffs import Hypothesis

LONGEST_QUESTION = 20_000
# What the shipped gates report. A workspace's checks add names of their own.
FAILURES = (
    "fabricated_evidence", "mental_arithmetic", "stale_trend", "anchor_drift", "point_forecast", "memory_poisoning",
    "runaway_loop", "blank_answer", "format_failure", "ad_policy", "deck_rule", "judge_rejected", "judge_error",
)  # fmt: skip
StopReason = Literal[
    "no_model", "unreachable", "format_failure", "step_cap", "token_cap", "timed_out", "withheld",
    "cut_off", "content_filter", "context_overflow",
]  # fmt: skip
# The ways in which a provider ends a reply, each with the setting that mends it.
MENDS: dict[StopReason, str] = {
    "cut_off": "the reply was cut off at max_tokens. Raise limits.reply_tokens or max_tokens under [generation], "
    "or lower reasoning_effort",
    "content_filter": "the provider's content filter stopped the reply. Change the filter at the provider, or its "
    "safety settings in model_args under [generation]",
    "context_overflow": "the request does not fit the model's context. Give it 32,768 tokens: OLLAMA_CONTEXT_LENGTH "
    "for Ollama, or --ctx-size for llama.cpp",
}


class Finding(Strict):
    failure: str
    # Korean, because it goes back to the model with the draft.
    message: str
    # The passage that is withheld if the finding stands.
    quote: str = ""


class Exchange(Strict):
    question: str
    answer: str


class Step(Strict):
    # From 1 in each turn. `parent` is the step that this one is part of, or 0.
    number: int = 0
    parent: int = 0
    # A role's name, "judge" or "memory".
    role: str
    kind: Literal["model", "tool", "gate"]
    name: str
    arguments: dict[str, Any] = {}
    status: Literal["unfinished", "done", "failed"] = "unfinished"
    detail: str = ""
    evidence: list[str] = []
    findings: list[Finding] = []
    input_tokens: int = 0
    output_tokens: int = 0
    # In US dollars, if Inspect knows the model's price.
    cost: float | None = None


class Draft(Strict):
    role: str
    attempt: int
    text: str
    findings: list[Finding]


class Usage(Strict):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class TurnRecord(Strict):
    format: Literal[1] = 1
    question: str
    today: date | None = None
    steps: list[Step] = []
    evidence: list[Evidence] = []
    drafts: list[Draft] = []
    usage: Usage = Field(default_factory=Usage)

    # As delivered: the body, then the attachments, then the notices.
    answer: str = ""
    body: str = ""
    asks_back: bool = False
    warns_against: list[str] = []
    hypotheses: list[Hypothesis] = []
    deliverables: list[Deliverable] = []
    charts: list[Chart] = []
    notices: list[str] = []
    # Each figure of `answer`.
    figures: list[Binding] = []
    # Whether a judge stood over its attachments.
    judged: bool = False

    # Why the lookup agent answered in the consultant's place.
    fallback: StopReason | None = None
    missing: dict[str, StopReason] = {}
    search_down: bool = False
    withheld: list[Finding] = []
    unreachable: list[str] = []

    # The rest is set for an agent other than the shipped one.
    agent: str | None = None
    # What the gates found in the answer that it delivered.
    escaped: list[Finding] = []
    # What it did not report, such as `asks_back` or `model_calls`.
    unreported: list[str] = []
    # The gates that could not decide on this answer, because something was not reported.
    not_checked: list[str] = []

    @property
    def delegated(self) -> bool:
        return any(step.name.startswith("ask_") and not step.findings for step in self.steps)

    @property
    def degraded(self) -> bool:
        return bool(self.fallback or self.missing or self.withheld or self.search_down)

    @property
    def is_worth_retrying(self) -> bool:
        """Whether something that it needed was down or slow, so that the same question may get more next time."""
        is_unjudged = any(finding.failure == "judge_error" for finding in self.withheld)
        is_slow = "timed_out" in (self.fallback, *self.missing.values())
        return bool(self.unreachable or self.search_down or is_unjudged or is_slow)

    @property
    def findings(self) -> list[Finding]:
        """What any gate found, on any draft or tool call."""
        gated: list[Step | Draft] = [*self.steps, *self.drafts]
        return [finding for each in gated for finding in each.findings] + self.escaped

    @property
    def first_draft_failed(self) -> bool:
        # A redraft follows only a failed first draft, so any finding of a code gate means that one failed.
        return any(not finding.failure.startswith("judge_") for finding in self.findings)
