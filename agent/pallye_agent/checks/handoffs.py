"""The gates applied to each role's hand-off, and trimming the parts that fail them."""

from collections.abc import Collection, Iterable

from pallye_agent.checks.binding import sentences
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.prose import (
    blank_answer,
    check_answer_text,
    check_citations,
    check_items,
    check_prose,
)
from pallye_agent.contracts.evidence import Visual
from pallye_agent.contracts.handoffs import AnalystReport, Answer, Hypothesis, StrategistReport
from pallye_agent.contracts.record import Finding


def about(item: str, findings: Iterable[Finding]) -> list[Finding]:
    """Return the findings with `item` as their quote, so that the whole item is withheld if any part of it fails."""
    return [finding.model_copy(update={"quote": item}) for finding in findings]


def check_analysis(report: AnalystReport, ctx: CheckContext) -> list[Finding]:
    items = report.findings + report.unknowns
    return blank_answer("\n".join(items), ctx) + check_items(items, ctx)


def check_hypothesis(hypothesis: Hypothesis, ctx: CheckContext) -> list[Finding]:
    cited = [hypothesis.forecast, *hypothesis.evidence]
    findings = check_citations(cited, ctx)
    source = ctx.evidence.get(hypothesis.forecast)
    if not source or not source.forecast or source.forecast.metric != hypothesis.metric:
        message = f"forecast에는 forecast_range가 {hypothesis.metric} 지표로 범위를 낸 근거의 ID를 넣습니다."
        findings.append(Finding(failure="point_forecast", message=message))
    # The hypothesis is withheld whole, but its writer has to hear which part failed.
    findings += [
        finding.model_copy(update={"message": f"{finding.message} 문장: {finding.quote}"})
        for finding in check_items([hypothesis.action, hypothesis.reason], ctx, (), cited, [hypothesis.action])
    ]
    return about(hypothesis.action, findings)


def check_strategy(report: StrategistReport, ctx: CheckContext) -> list[Finding]:
    findings = blank_answer("\n".join(report.findings + [h.action for h in report.hypotheses]), ctx)
    findings += check_items(report.findings, ctx, report.warns_against)
    return findings + [finding for h in report.hypotheses for finding in check_hypothesis(h, ctx)]


def check_visual(visual: Visual, ctx: CheckContext, warned: Collection[str]) -> list[Finding]:
    cited = [visual.evidence]
    findings = check_citations(cited, ctx, warned)
    if (source := ctx.evidence.get(visual.evidence)) and not visual.plot_in(source.plots):
        drawable = ", ".join(f"{plot.kind}({plot.metric or 'null'})" for plot in source.plots) or "없음"
        findings.append(Finding(failure="format_failure", message=f"[{source.id}]로 그릴 수 있는 그림: {drawable}."))
    return about(visual.title, findings + check_prose(f"{visual.title}\n{visual.conclusion}", ctx, warned, cited))


def check_answer(answer: Answer, ctx: CheckContext, attachable: Collection[str]) -> list[Finding]:
    findings = check_answer_text(answer.text, ctx, answer.warns_against)
    for name in answer.attach:
        if name not in attachable:
            message = f"attach의 {name}: 이번 턴에 받은 가설이나 산출물이 아닙니다."
            findings.append(Finding(failure="fabricated_evidence", message=message, quote=name))
    return findings + [
        finding for visual in answer.visuals for finding in check_visual(visual, ctx, answer.warns_against)
    ]


def kept(items: list[str], failed: Collection[str]) -> list[str]:
    return [item for item in items if item not in failed]


def trim_analysis(report: AnalystReport, failed: Collection[str]) -> AnalystReport:
    return AnalystReport(findings=kept(report.findings, failed), unknowns=kept(report.unknowns, failed))


def trim_strategy(report: StrategistReport, failed: Collection[str]) -> StrategistReport:
    hypotheses = [hypothesis for hypothesis in report.hypotheses if hypothesis.action not in failed]
    return report.model_copy(update={"findings": kept(report.findings, failed), "hypotheses": hypotheses})


def trim_answer(answer: Answer, failed: Collection[str]) -> Answer:
    update = {"text": sentences.remove(answer.text, failed), "attach": kept(answer.attach, failed)}
    return answer.model_copy(update=update | {"visuals": [v for v in answer.visuals if v.title not in failed]})
