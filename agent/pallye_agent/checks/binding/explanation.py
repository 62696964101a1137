"""What a model is told about a figure that could not be bound."""

from pallye_agent.checks.binding.bound import Attempt, Unbound
from pallye_agent.checks.binding.derivation import named
from pallye_agent.checks.binding.figures import scales
from pallye_agent.checks.binding.quotations import is_forecast
from pallye_agent.contracts.printing import describe


def explained(attempt: Attempt) -> Unbound:
    claim, figure, ctx, cited = attempt.claim, attempt.claim.figure, attempt.ctx, attempt.cited
    forecasts = (q.fact for s in attempt.values.sources for q in s.special[:20] if q.fact and q.fact.kind == "forecast")
    ends = [
        f for f in forecasts if any(figure.states(end or 0, scales(f.unit, figure.unit)) for end in (f.low, f.high))
    ]
    if ends or is_forecast(attempt):
        known = (
            f" 근거의 범위는 {describe(ends[0])}입니다."
            if ends
            else " 목표나 기준으로 제안하는 수치라면 [plan]을 답니다."
        )
        return Unbound(
            "point_forecast", f"예측은 forecast_range가 낸 범위(하한~상한)에 지표와 기간을 붙여 말합니다.{known}"
        )
    if attempt.objection:
        return Unbound("mental_arithmetic", attempt.objection)
    sources = [*attempt.values.sources, *ctx.latest_sources] if figure.hedge in ("exact", "about") else []
    stated = [quantity for source in sources for quantity in source.stated_by(figure)]
    # Among hundreds of facts, a round figure equals one of another metric by chance.
    stated = [q for q in stated if q.metric in (claim.labels.metrics or ()) or figure.is_precise]
    really = sorted(stated, key=lambda quantity: quantity.metric not in (claim.labels.metrics or ()))[:1]
    is_a_change = figure.sign or (claim.direction and claim.direction.sized)
    is_one_fact = claim.named and claim.labels.subjects and not claim.cues & {"total", "average"}
    meant = attempt.values.facts(claim.labels)[:1] if is_one_fact else []
    parts = [f"근거에서 이 값은 {named(q)} [{q.evidence}]입니다." for q in really]
    parts += [f"문장이 가리키는 값은 {named(q)} [{q.evidence}]입니다." for q in meant if q not in really]
    if not cited:
        parts.append("인용이 없습니다. 잰 값에는 근거 ID를, 제안에는 [plan]을, 일반 지식에는 [general]을 답니다.")
    elif really:
        parts.append("값을 고치거나, 맞는 값이라면 그 날짜와 이름과 지표를 수치 바로 앞에 쓰세요.")
    else:
        parts.insert(0, "인용한 근거에 없고, 거기서 계산되지도 않는 수치입니다.")
    if cited and is_a_change and figure.unit in ("percent", "point"):
        parts.append("증감률(%)은 견주는 기준값으로 나눈 것이고, 두 비율의 차이는 %p로 씁니다.")
    return Unbound("mental_arithmetic", " ".join(parts))
