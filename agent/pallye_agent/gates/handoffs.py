"""The gates applied to each role's hand-off, and what is left of one whose findings stand."""

from collections.abc import Collection, Iterable

from pallye_agent.binding import sentences
from pallye_agent.binding.grounds import Grounds
from pallye_agent.contracts.handoffs import AnalystReport, Answer, Hypothesis, StrategistReport
from pallye_agent.contracts.record import Finding
from pallye_agent.contracts.visuals import Visual
from pallye_agent.gates.prose import blank_answer, check_items, check_prose, fabricated_evidence, stale_trend


def about(item: str, findings: Iterable[Finding]) -> list[Finding]:
    """An item of a list stands or falls whole."""
    return [finding.model_copy(update={"quote": item}) for finding in findings]


def check_analysis(report: AnalystReport, grounds: Grounds) -> list[Finding]:
    items = report.findings + report.unknowns
    return blank_answer("\n".join(items), grounds) + check_items(items, grounds)


def check_hypothesis(hypothesis: Hypothesis, grounds: Grounds) -> list[Finding]:
    cited = [hypothesis.forecast, *hypothesis.evidence]
    findings = [*fabricated_evidence(cited, grounds, ""), *stale_trend(cited, grounds, (), "")]
    source = grounds.evidence.get(hypothesis.forecast)
    if not source or not source.forecast or source.forecast.metric != hypothesis.metric:
        message = f"forecast에는 forecast_range가 {hypothesis.metric} 지표로 범위를 낸 근거의 ID를 넣습니다."
        findings.append(Finding(failure="point_forecast", message=message))
    # The hypothesis is withheld whole, but its writer has to hear which part failed.
    findings += [
        finding.model_copy(update={"message": f"{finding.message} 문장: {finding.quote}"})
        for finding in check_items([hypothesis.action, hypothesis.reason], grounds, (), cited, [hypothesis.action])
    ]
    return about(hypothesis.action, findings)


def check_strategy(report: StrategistReport, grounds: Grounds) -> list[Finding]:
    findings = blank_answer("\n".join(report.findings + [h.action for h in report.hypotheses]), grounds)
    findings += check_items(report.findings, grounds, report.warns_against)
    return findings + [finding for h in report.hypotheses for finding in check_hypothesis(h, grounds)]


def check_visual(visual: Visual, grounds: Grounds, warned: Collection[str]) -> list[Finding]:
    cited = [visual.evidence]
    findings = [*fabricated_evidence(cited, grounds, ""), *stale_trend(cited, grounds, warned, "")]
    if (source := grounds.evidence.get(visual.evidence)) and not visual.plot_in(source.plots):
        drawable = ", ".join(f"{plot.kind}({plot.metric or 'null'})" for plot in source.plots) or "없음"
        findings.append(Finding(failure="format_failure", message=f"[{source.id}]로 그릴 수 있는 그림: {drawable}."))
    return about(visual.title, findings + check_prose(f"{visual.title}\n{visual.conclusion}", grounds, warned, cited))


def check_answer(answer: Answer, grounds: Grounds, attachable: Collection[str]) -> list[Finding]:
    findings = blank_answer(answer.text, grounds) + check_prose(answer.text, grounds, answer.warns_against)
    for name in answer.attach:
        if name not in attachable:
            message = f"attach의 {name}: 이번 턴에 받은 가설이나 산출물이 아닙니다."
            findings.append(Finding(failure="fabricated_evidence", message=message, quote=name))
    return findings + [
        finding for visual in answer.visuals for finding in check_visual(visual, grounds, answer.warns_against)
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
