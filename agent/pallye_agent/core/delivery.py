"""Putting together what the user reads. Ranges and notices come from the record, not from a model."""

from collections.abc import Iterable, Iterator, Mapping

from pallye_agent.checks.binding.sentences import citations
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.prose import join_bound
from pallye_agent.checks.verdicts import with_verdicts
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.evidence import PROFILE_ID, Chart, Evidence
from pallye_agent.contracts.handoffs import Answer, Hypothesis
from pallye_agent.contracts.printing import LABELS
from pallye_agent.contracts.record import StopReason, TurnRecord
from pallye_agent.contracts.replies import read_as
from pallye_agent.core.state import TurnState
from pallye_agent.tools.copy_check import CheckCopy
from pallye_agent.tools.knowledge import STALENESS
from pallye_agent.workspace.roles import Role

STOP_REASONS: dict[StopReason, str] = {
    "no_model": "쓸 수 있는 모델이 없음",
    "unreachable": "모델에 연결하지 못함",
    "format_failure": "모델의 응답이 형식에 맞지 않음",
    "step_cap": "정해진 단계 수를 넘김",
    "token_cap": "정해진 사용량을 넘김",
    "timed_out": "제한 시간을 넘김",
    "withheld": "검사를 통과하지 못함",
    "cut_off": "모델의 답이 길이 제한에서 잘림",
    "content_filter": "모델 제공사의 필터에 걸림",
    "context_overflow": "모델이 한 번에 읽을 수 있는 양을 넘김",
}
NO_FINDING = "목록에 있는 표현은 없습니다. 적법하다는 보증은 아닙니다."
_MOST_STOPPED = 6


def _cite(names: Iterable[str]) -> str:
    return "".join(f"[{name}]" for name in dict.fromkeys(names))


def show_hypothesis(hypothesis: Hypothesis, evidence: Iterable[Evidence]) -> str:
    forecast = next(item.forecast for item in evidence if item.id == hypothesis.forecast and item.forecast)
    lines = [f"**가설**: {hypothesis.action}", f"- 이유: {hypothesis.reason}"]
    if uncited := [
        name for name in hypothesis.evidence if name not in (*citations(hypothesis.reason), hypothesis.forecast)
    ]:
        lines.append(f"- 그 밖의 근거: {_cite(uncited)}")
    return "\n".join([*lines, f"- 예상 범위: {forecast.summary} ({forecast.basis}) [{hypothesis.forecast}]"])


def headed_lines(work: Deliverable) -> list[tuple[str, str]]:
    """A brief's or a plan's lines under their headings, with those that code worked out."""
    return [*work.sections, *([("볼 지표", LABELS[work.plan.metric]), *work.plan.sizing.items()] if work.plan else [])]


def show_deliverable(work: Deliverable) -> str:
    def numbered(lines: list[str]) -> str:
        return "\n".join(f"{number}. " + line.replace("\n", "\n   ") for number, line in enumerate(lines, 1))

    points = [*(f"{heading}: {text}" for heading, text in headed_lines(work)), *work.body]
    reviewed = list(work.reviewed)
    for number, found in enumerate(work.verdicts[: len(reviewed)]):
        reviewed[number] += "".join(f"\n- {each}" for each in found or [NO_FINDING])
    title, body = f"**{work.title}** {_cite(work.evidence)}".rstrip(), "\n".join(f"- {point}" for point in points)
    heading = work.copy_heading if work.ad_copy and (work.slides or reviewed) else ""
    parts = [title, numbered(reviewed), body, numbered(work.slides), heading, numbered(work.ad_copy)]
    return "\n\n".join(filter(None, parts))


def judged_text(work: Deliverable) -> str:
    """What the judge reads. Reviewed lines that the gate stopped are the user's, and are not offered for use."""
    passed = [line for line, found in zip(work.reviewed, work.verdicts, strict=False) if not found]
    return show_deliverable(work.model_copy(update={"reviewed": passed, "verdicts": []}))


def show_attachment(item: Hypothesis | Deliverable, evidence: Iterable[Evidence]) -> str:
    return show_hypothesis(item, evidence) if isinstance(item, Hypothesis) else show_deliverable(item)


def _with_verdicts(item: Hypothesis | Deliverable, ctx: CheckContext) -> Hypothesis | Deliverable:
    if isinstance(item, Hypothesis):
        return item.model_copy(update={"reason": with_verdicts(item.reason, ctx)})
    return item.model_copy(update={"body": [with_verdicts(line, ctx) for line in item.body]})


def missing_cause(record: TurnRecord, role: str) -> str:
    """Why a specialist gave no result. Work that the judge could not grade has failed no check."""
    last = next((draft.findings for draft in reversed(record.drafts) if draft.role == role), [])
    if record.missing[role] == "withheld" and last and all(each.failure == "judge_error" for each in last):
        return last[0].message
    return STOP_REASONS[record.missing[role]]


def _withheld_notices(record: TurnRecord) -> Iterator[str]:
    causes = dict.fromkeys(each.message for each in record.withheld if each.failure == "judge_error")
    if causes:
        yield f"심사를 받지 못한 제안은 빼고 전해 드립니다({', '.join(causes)}). 잠시 뒤 다시 물어봐 주세요."
    if any(each.failure != "judge_error" for each in record.withheld):
        yield "검사를 통과하지 못한 내용은 빼고 전해 드립니다."


def _stopped_notices(state: TurnState) -> list[str]:
    """The wording that the advertising gate stopped in this turn, with the reason and what may be said instead."""
    record, product = state.record, state.world.campaign.profile.product
    asked = (step for step in record.steps if step.name == CheckCopy.name and step.status == "done")
    found = [
        str(violation)
        for step in asked
        for _, violation in read_as(CheckCopy, step.arguments).violations(product, state.agent.policies)
    ]
    found += (each.message for each in record.findings if each.failure == "ad_policy")
    # A review has said so already, and a slide's finding is the same with its number before it.
    told = [each for work in record.deliverables for verdict in work.verdicts for each in verdict]
    new = [each for n, each in enumerate(found) if not each.endswith((*told, *found[:n]))]
    return [f"광고 규정에 걸렸습니다. {each}" for each in new[:_MOST_STOPPED]]


def _sample_notices(cited: list[Evidence]) -> Iterator[str]:
    """Say which of the sources are synthetic, so that real data beside them is not taken to be."""
    if any(item.sample and not item.document for item in cited):
        yield "예시 캠페인의 합성 자료입니다. 실제 성과가 아닙니다."
    if titles := dict.fromkeys(f"‘{item.title}’" for item in cited if item.sample and item.document):
        yield f"{', '.join(titles)}: 예시로 넣어 둔 자료이고, 실제 경험칙이나 유행이 아닙니다."


def _notices(record: TurnRecord, text: str, roles: Mapping[str, Role]) -> list[str]:
    names = citations(text)
    cited = [item for item in record.evidence if item.id in names]
    notices = [
        f"빠진 부분: {roles[role].work or roles[role].title}({missing_cause(record, role)})." for role in record.missing
    ]
    if record.search_down:
        notices.append("빠진 부분: 트렌드와 경험칙 검색(검색 서버에 연결하지 못함).")
    if not record.fallback:
        notices += _withheld_notices(record)
    warnings = (f"‘{item.title}’: {STALENESS[item.stale]}. 쓰지 않기를 권합니다." for item in cited if item.stale)
    notices += dict.fromkeys(warnings)
    if any(figure.status in ("plan", "general") for figure in record.figures):
        notices.append("제안이나 일반론으로 표시한 수치는 데이터로 확인한 것이 아닙니다.")
    if dates := sorted({str(item.as_of) for item in cited if item.as_of and item.as_of != record.today}):
        notices.append(f"{', '.join(dates)}에 조회한 근거를 다시 썼습니다. 그 뒤에 올린 데이터는 들어 있지 않습니다.")
    notices += _sample_notices(cited)
    if (record.hypotheses or record.deliverables) and not record.judged:
        notices.append("붙인 제안은 규칙 검사만 거쳤고 심사 모델의 검토는 받지 않았습니다.")
    return notices


def deliver(state: TurnState, answer: Answer) -> None:
    """Put the answer into the record as the user reads it: text, charts, attachments and notices."""
    record, ctx = state.record, state.ctx
    attached = [state.attachments[name] for name in dict.fromkeys(answer.attach)]
    attached = [_with_verdicts(item, ctx) for item in attached]
    record.body = with_verdicts(answer.text.strip(), ctx)
    record.asks_back, record.warns_against = answer.asks_back, answer.warns_against
    record.hypotheses = [item for item in attached if isinstance(item, Hypothesis)]
    record.deliverables = [item for item in attached if isinstance(item, Deliverable)]
    plots = {item.id: item.plots for item in record.evidence}
    record.charts = [
        Chart(
            title=visual.title,
            conclusion=with_verdicts(visual.conclusion, ctx, [visual.evidence]),
            evidence=visual.evidence,
            plot=plot,
        )
        for visual in answer.visuals
        if (plot := visual.plot_in(plots[visual.evidence]))
    ]
    record.judged = state.agent.judge is not None
    parts: list[tuple[str, list[str]]] = [(record.body, [])]
    parts += ((f"(그림) {chart.title}: {chart.caption}", [chart.evidence]) for chart in record.charts)
    parts += ((show_attachment(item, record.evidence), [PROFILE_ID, *item.evidence]) for item in attached)
    text, record.figures = join_bound(parts, ctx)
    used = {*citations(text), *record.warns_against, *(figure.evidence for figure in record.figures)}
    record.evidence = [item for item in record.evidence if not item.as_of or item.id in used]
    record.notices = [
        f"※ {notice}" for notice in (*_stopped_notices(state), *_notices(record, text, state.agent.roles))
    ]
    record.answer = "\n".join([text, "", *record.notices]).strip()
