"""OpenInference spans over OTLP, and alarms in the log. With no endpoint, no span leaves the process."""

import json
import logging
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from opentelemetry import trace
from opentelemetry.context import Context

from pallye_agent.contracts.record import Step, TurnRecord
from pallye_agent.workspace.extras import require_extra
from pallye_agent.workspace.settings import Tracing

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider

_KIND = "openinference.span.kind"
_log = logging.getLogger("pallye.alarm")
# Inspect's and LiteLLM's names for a service, where OpenInference has another: (llm.system, llm.provider).
_WELL_KNOWN = {
    **dict.fromkeys(("google", "gemini", "vertex", "vertex_ai"), ("vertexai", "google")),
    **dict.fromkeys(("azure", "azureai", "azure_ai"), ("openai", "azure")),
    "bedrock": ("amazon", "aws"),
    "mistral": ("mistralai", "mistralai"),
    "grok": ("xai", "xai"),
}
# From each catalog entry to the gate whose findings are its signal.
Signals = Mapping[str, str | None]


def hits(record: TurnRecord, signals: Signals) -> dict[str, int]:
    found = Counter[str | None](finding.failure for finding in record.findings)
    return {name: found[gate] for name, gate in signals.items()}


def _kind(step: Step) -> str:
    if step.kind == "tool":
        return "AGENT" if step.name.startswith("ask_") else "RETRIEVER" if step.name == "search_knowledge" else "TOOL"
    return "GUARDRAIL" if step.kind == "gate" else "EVALUATOR" if step.role == "judge" else "LLM"


def _vendor(model: str) -> dict[str, str]:
    """Return whose API a model is called through and who hosts it, or nothing if its name does not say."""
    *route, _ = model.removeprefix("litellm/").split("/", 2)
    if not route:
        return {}
    api = "openai" if route[0] == "openai-api" else route[0]
    # As in openai-api/SERVICE/X and anthropic/bedrock/X. Elsewhere a second part belongs to the model's own name.
    host = route[-1] if route[0] == "openai-api" or route[-1] in ("azure", "bedrock", "vertex") else api
    return {"llm.system": _WELL_KNOWN.get(api, (api, api))[0], "llm.provider": _WELL_KNOWN.get(host, (host, host))[1]}


def _exporting(tracing: Tracing) -> "TracerProvider":
    require_extra("tracing", "tracing.endpoint in pallye.toml")
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    resource = Resource({"service.name": "pallye", "openinference.project.name": tracing.project})
    provider = TracerProvider(resource=resource)
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(tracing.endpoint)))
    return provider


class Tracer:
    def __init__(self, tracing: Tracing, signals: Signals) -> None:
        self.signals = signals
        self._provider = _exporting(tracing) if tracing.endpoint else None
        self.tracer = self._provider.get_tracer("pallye") if self._provider else trace.NoOpTracer()

    def close(self) -> None:
        if self._provider:
            self._provider.shutdown()


class TurnTrace:
    """The spans of one turn. Call it with each step as it starts and as it ends, then `finish` with the record."""

    def __init__(self, observer: Tracer, name: str, question: str, conversation: str, campaign: str) -> None:
        self._observer, self._where = observer, f"campaign {campaign}, conversation {conversation}"
        about = {_KIND: "CHAIN", "input.value": question, "session.id": conversation, "pallye.campaign": campaign}
        self._root = observer.tracer.start_span(name, Context(), attributes=about)
        self._lead: trace.Span | None = None
        self._open: dict[int, trace.Span] = {}

    def _start(self, name: str, parent: trace.Span, attributes: Mapping[str, str]) -> trace.Span:
        return self._observer.tracer.start_span(name, trace.set_span_in_context(parent), attributes=attributes)

    def __call__(self, step: Step) -> None:
        if step.number not in self._open:
            self._lead = self._lead or self._start(step.role, self._root, {_KIND: "AGENT"})
            about = {_KIND: _kind(step), "pallye.role": step.role}
            if step.kind == "tool":
                about |= {"tool.name": step.name, "input.value": json.dumps(step.arguments, ensure_ascii=False)}
            name = step.name.removeprefix("ask_") if step.kind == "tool" else f"{step.kind}: {step.name}"
            self._open[step.number] = self._start(name, self._open.get(step.parent, self._lead), about)
            return
        span = self._open.pop(step.number)
        if _kind(step) == "LLM":
            tokens = {"llm.token_count.prompt": step.input_tokens, "llm.token_count.completion": step.output_tokens}
            span.set_attributes({"llm.model_name": step.name, **_vendor(step.name), **tokens})
        span.set_attribute("output.value", step.detail or ", ".join(step.evidence))
        span.set_status(trace.StatusCode.OK if step.status == "done" else trace.StatusCode.ERROR)
        span.end()

    def finish(self, record: TurnRecord) -> None:
        for name, count in hits(record, self._observer.signals).items():
            self._root.set_attribute(f"pallye.signal.{name}", count)
            if count:
                _log.warning("alarm: %s fired %d times in %s", name, count, self._where)
        self._root.set_attributes({"output.value": record.answer, "pallye.degraded": record.degraded})
        self._root.set_status(trace.StatusCode.ERROR if record.unreachable else trace.StatusCode.OK)
        for span in filter(None, (self._lead, self._root)):
            span.end()
