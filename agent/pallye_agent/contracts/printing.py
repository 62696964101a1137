"""How facts are written in Korean, for models and for readers."""

from collections.abc import Sequence
from datetime import date

from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.facts import CALCULATED, Fact, Span

LABELS: dict[str, str] = {
    "spend": "광고비",
    "impressions": "노출",
    "clicks": "클릭",
    "conversions": "전환",
    "revenue": "매출",
    "ctr": "클릭률(CTR)",
    "cvr": "전환율(CVR)",
    "cpc": "CPC",
    "cpm": "CPM",
    "cpa": "CPA",
    "roas": "ROAS",
    "aov": "객단가",
    "reach": "도달",
    "frequency": "빈도",
    "carts": "장바구니",
    "cart_rate": "장바구니 담기율",
    "leads": "리드",
    "cpl": "리드당 비용",
    "views": "재생 수",
    "engagement_rate": "재생률",
    "shop_spend": "광고비",
    "shop_revenue": "자사몰 매출",
    "shop_orders": "자사몰 주문",
    "shop_roas": "자사몰 ROAS",
}
COUNTERS = {
    "impressions": "회",
    "clicks": "회",
    "conversions": "건",
    "reach": "명",
    "frequency": "회",
    "carts": "건",
    "leads": "건",
    "views": "회",
}
RATES = ("ratio", "times")
_PERCENT_DIGITS = {"ctr": 2, "cvr": 2, "roas": 1}
CURRENCIES = {"KRW": ("원", 0), "USD": ("달러", 2), "JPY": ("엔", 0), "EUR": ("유로", 2)}
WEEKDAYS_IN_KOREAN = "월화수목금토일"


def label(metric: str) -> str:
    return LABELS.get(metric, metric)


def unit_of(metric: str, currency: str) -> str:
    return "ratio" if metric in _PERCENT_DIGITS else "count" if metric in COUNTERS else currency


def unit_name(metric: str, unit: str) -> str:
    if unit in RATES:
        return "%" if unit == "ratio" else "배"
    if unit == "days":
        return "일"
    return COUNTERS.get(metric, "") if unit == "count" else CURRENCIES.get(unit, (f" {unit}",))[0]


def decimals(metric: str, unit: str) -> int:
    """Return how many decimal places of a value are printed. A ratio has two more than its percentage."""
    if unit in RATES:
        return _PERCENT_DIGITS.get(metric, 1) + 2 if unit == "ratio" else 2
    if metric == "frequency":
        return 2
    return 1 if unit in ("count", "days") else CURRENCIES.get(unit, ("", 2))[1]


def amount(metric: str, value: float, unit: str, signed: bool = False) -> str:
    """Format a value with its unit. `signed` formats a difference: with its sign, and in points for a rate."""
    sign, places = "+" if signed else "", decimals(metric, unit)
    if unit == "ratio":
        return f"{value * 100:{sign}z,.{places - 2}f}%{'p' if signed else ''}"
    digits = f"{value:{sign}z,.{places}f}"
    return (digits.removesuffix(".0") if unit in ("count", "days") else digits) + unit_name(metric, unit)


def show(metric: Metric, value: float | None, currency: str) -> str:
    return "자료 없음" if value is None else amount(metric, value, unit_of(metric, currency))


def day_label(day: date) -> str:
    return f"{day.isoformat()}({WEEKDAYS_IN_KOREAN[day.weekday()]})"


def span_label(span: Span) -> str:
    return day_label(span.start) if span.days == 1 else f"{day_label(span.start)}~{day_label(span.end)}"


def spoken_span(span: Span) -> str:
    """Format a period in Korean, such as 2026년 7월 6일~12일."""
    start, end = span
    year = f"{end.year}년 " if end.year != start.year else ""
    month = f"{end.month}월 " if year or end.month != start.month else ""
    return f"{start.year}년 {start.month}월 {start.day}일" + (f"~{year}{month}{end.day}일" if end != start else "")


def range_of(fact: Fact) -> str:
    signed = fact.kind == "verdict"
    ends = (amount(fact.metric, end, fact.unit, signed) for end in (fact.low, fact.high) if end is not None)
    return (" ~ " if signed else "~").join(ends)


def value_of(fact: Fact) -> str:
    if fact.value is None:
        return range_of(fact)
    return amount(fact.metric, fact.value, fact.unit, signed=fact.kind in ("change", "contribution", "gap"))


def topic(fact: Fact) -> str:
    """Return a fact's subject, period and metric in words, such as ‘리뷰 모음’의 2026년 5월 11일~17일 CPA."""
    if fact.kind in CALCULATED:
        return fact.basis
    if fact.kind == "goal":
        return f"목표 {label(fact.metric)}"
    subject = f"‘{fact.subject}’의" if fact.subject else "캠페인 전체의"
    what = {
        "change": " 증감",
        "contribution": f" 변화 가운데 {label(fact.factor)}의 몫" if fact.factor else " 변화에서의 몫",
        "verdict": " 차이의 범위",
        "forecast": " 예상 범위",
        "bounds": " 최소~최대",
    }.get(fact.kind, "")
    period = f" {spoken_span(fact.span)}" if fact.span else ""
    return f"{subject}{period} {label(fact.metric)}{what}" + (f"({fact.basis})" if fact.basis else "")


def describe(fact: Fact) -> str:
    return f"{topic(fact)}{' =' if fact.kind in CALCULATED else ':'} {value_of(fact)}"


def conclusion(verdict: Fact, facts: Sequence[Fact]) -> str:
    """Return a comparison's verdict in words, with no figure in it. `facts` are those of its evidence."""
    if verdict.verdict == "too_early":
        return "판단하기에는 이릅니다"
    if verdict.verdict == "no_difference":
        return "날마다의 변동으로 설명되는 차이입니다"
    base, other = (facts[index] for index in verdict.of)
    if base.subject == other.subject:
        return f"날마다의 변동을 넘게 {'올랐' if verdict.verdict == 'higher' else '내렸'}습니다"
    return f"날마다의 변동을 넘게 ‘{(other if verdict.verdict == 'higher' else base).subject}’ 쪽이 높습니다"
