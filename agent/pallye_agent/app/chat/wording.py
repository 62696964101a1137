"""Dates and names as the page says them."""

from datetime import date

from pallye_agent.contracts.facts import Span
from pallye_agent.contracts.printing import spoken_span

_SOURCES = {
    "meta": "메타", "google": "구글", "naver": "네이버 검색광고", "naver_gfa": "네이버 GFA", "kakao": "카카오",
    "coupang": "쿠팡", "tiktok": "틱톡", "shop": "자사몰", "shop_en": "자사몰", "table": "일반 표",
}  # fmt: skip


def source_name(source: str) -> str:
    return _SOURCES.get(source, source)


def days(period: Span | date, today: date) -> str:
    """Such as 3월 16일~22일, with the year if that is not this one."""
    span = Span(period, period) if isinstance(period, date) else period
    return spoken_span(span).removeprefix(f"{today.year}년 ")
