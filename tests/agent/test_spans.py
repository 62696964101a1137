import pytest
from opentelemetry.exporter.otlp.proto.http import trace_exporter
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from pallye_agent.contracts.record import Step
from pallye_agent.core.spans import Tracer, TurnTrace
from pallye_agent.workspace.settings import Tracing


@pytest.mark.parametrize(
    ("model", "system", "provider"),
    [
        ("anthropic/x", "anthropic", "anthropic"),
        ("anthropic/bedrock/x", "anthropic", "aws"),
        ("openai/x", "openai", "openai"),
        ("google/x", "vertexai", "google"),
        ("openai-api/upstage/team/x", "openai", "upstage"),
        ("ollama/team/x", "ollama", "ollama"),
        ("litellm/mistral/x", "mistralai", "mistralai"),
        ("litellm/azure/x", "openai", "azure"),
        ("step_cap", None, None),
    ],
)
def test_a_model_call_names_its_system_and_provider(monkeypatch, model, system, provider):
    exporter = InMemorySpanExporter()
    monkeypatch.setattr(trace_exporter, "OTLPSpanExporter", lambda endpoint: exporter)
    tracer = Tracer(Tracing(endpoint="http://127.0.0.1/unused"), {})
    trace = TurnTrace(tracer, "turn", "어때?", "one", "spring")
    for status in ("unfinished", "done"):
        trace(Step(number=1, role="analyst", kind="model", name=model, status=status))
    tracer.close()
    [span] = exporter.get_finished_spans()
    assert (span.attributes.get("llm.system"), span.attributes.get("llm.provider")) == (system, provider)
