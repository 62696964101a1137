"""The facts of a query's result, and the Korean text that is printed from them."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache

import pandas as pd

from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.facts import ALL_CLICKS, LESS_VAT, WITH_VAT, Fact, Span
from pallye_agent.contracts.printing import WEEKDAYS_IN_KOREAN, amount, label, span_label, value_of
from pallye_agent.data.filters import Filter
from pallye_agent.data.grouping import WEEKDAYS, Sums, grouping
from pallye_agent.data.measures import TIMES, Measure
from pallye_agent.data.metrics import METRICS
from pallye_agent.data.query import ONE, Answered, Bounds, Group, GroupFigures
from pallye_agent.tools.caveats import basis, query_notes
from pallye_agent.tools.fact_table import FactTable, cell, funnel, over_time
from pallye_agent.tools.tool import NO_NAME
from pallye_agent.workspace.imports.stored import VAT_FACTOR
from pallye_agent.workspace.world import World

_BREAKDOWNS = {
    "ad": "소재·키워드", "group": "광고 그룹", "campaign": "매체 캠페인", "source": "매체", "keyword": "키워드",
    "search_term": "검색어", "product": "상품", "platform": "플랫폼", "placement": "노출 위치", "device": "기기",
    "age": "연령", "gender": "성별", "region": "지역", "hour": "시간대", "match_type": "일치 유형", "account": "계정",
    "day": "일", "week": "주", "month": "월", "weekday": "요일",
}  # fmt: skip
_DATES = ("day", "week", "month")
_VIDEO = re.compile(r"(?i)video|thruplay|재생|동영상")
_BOUNDS = {">": "초과", ">=": "이상", "<": "미만", "<=": "이하"}
_PARTS_OF_A_WEEK = {tuple(WEEKDAYS[5:]): "주말(토·일)", tuple(WEEKDAYS[:5]): "평일(월~금)"}
_SHOP = "자사몰 실적"
# A fact goes by the metric that an answer would call it, and its basis says which one it is.
_CALLED = {
    "all_clicks": ("clicks", ALL_CLICKS),
    "all_ctr": ("ctr", ALL_CLICKS),
    "all_cpc": ("cpc", ALL_CLICKS),
    "shop_revenue": ("revenue", _SHOP),
    "shop_orders": ("conversions", _SHOP),
    "shop_roas": ("roas", "자사몰 매출 ÷ 같은 날의 광고비"),
    "waste": ("낭비 금액", "광고비 − 전환 × 평균 CPA"),
}


@cache
def _called(measure: Measure) -> tuple[str, str]:
    top = measure.parts[0]
    if measure.name in _CALLED:
        return _CALLED[measure.name]
    if measure.kind == "sum" and _VIDEO.search(top) and measure.unit == "count":
        return "views", top
    if measure.kind != "ratio" or "/" not in measure.name:
        return measure.name, ""
    working = " ÷ ".join(map(label, measure.parts))
    if measure.unit == "ratio" and (top in ("conversions", "leads", "carts") or _VIDEO.search(top)):
        return {"conversions": "cvr", "leads": "cvr", "carts": "cart_rate"}.get(top, "engagement_rate"), working
    is_a_result = measure.parts[1] not in ("impressions", "all_clicks") and measure.unit == "money"
    return ("cpa", working) if top in ("spend", "shop_spend") and is_a_result else (working, "")


def _shown_as(name: str, value: str) -> str:
    if name == "weekday" and value in WEEKDAYS:
        return f"{WEEKDAYS_IN_KOREAN[WEEKDAYS.index(value)]}요일"
    # Alone, a score of 3 would name every 3 in an answer.
    return f"{_BREAKDOWNS.get(name, name)} {value}" if value.isdecimal() and len(value) < 4 else value or NO_NAME


def _subject_of(condition: Filter) -> str:
    name, op = condition.name, condition.op
    if name == "weekday" and op in ("=", "!="):
        days = tuple(day for day in WEEKDAYS if (day in condition.values) == (op == "="))
        return _PARTS_OF_A_WEEK.get(days) or ", ".join(_shown_as(name, day) for day in days) or NO_NAME
    if op in _BOUNDS:
        return f"{_BREAKDOWNS.get(name, name)} {condition.values[0]} {_BOUNDS[op]}"
    return ", ".join(_shown_as(name, value) for value in condition.values) + {"=": "", "contains": " 묶음"}.get(
        op, " 제외"
    )


def _span_of(labels: dict[str, str], period: Span) -> Span:
    """The part of the period that a group is of."""
    for name in (each for each in _DATES if each in labels):
        start = date.fromisoformat(labels[name] + ("-01" if name == "month" else ""))
        days = pd.Timestamp(start).days_in_month if name == "month" else 7 if name == "week" else 1
        period = Span(max(start, period.start), min(start + timedelta(days - 1), period.end))
    return period


def _is_whole_in(condition: Filter, group: Group) -> bool:
    """Whether a filter takes or leaves the group as a whole."""
    by = {*group.labels, *(("ad", "keyword") if group.labels.keys() & {"ad", "keyword"} else ())}
    return condition.name in by


class QueryResult:
    def __init__(self, world: World, found: Answered, shown: int) -> None:
        """`shown` is how many groups get a line. The others are there for a chart."""
        self.world, self.found, self.query, self.shown = world, found, found.query, shown
        self.table = FactTable(world.campaign)
        self.subject = " · ".join(map(_subject_of, self.query.where)) or None

    def _fact(self, measure: Measure, figures: GroupFigures, span: Span, subject: str | None) -> Fact | None:
        if (value := figures.values[measure.name]) is None:
            return None
        (metric, own), unit = _called(measure), self.table.currency if measure.unit == "money" else measure.unit
        usual = "" if measure.is_shops else self.table.basis_of(measure.parts)
        about = {"metric": metric, "unit": unit, "subject": subject, "basis": ", ".join(filter(None, [own, usual]))}
        figure = {"kind": "bounds", **value._asdict()} if isinstance(value, Bounds) else {"value": value}
        days = figures.days if 0 < figures.days < span.days else None
        return self.table.keep(Fact.model_validate({**about, **figure, **span._asdict(), "days": days}))

    def _facts(
        self, measures: Sequence[Measure], figures: GroupFigures, span: Span, subject: str | None
    ) -> dict[str, Fact | None]:
        return {measure.name: self._fact(measure, figures, span, subject) for measure in measures}

    def _cells(
        self, measures: Sequence[Measure], group: Group, subject: str | None
    ) -> tuple[list[str], dict[str, Fact | None]]:
        """A cell for each measure, and the facts of the later period."""
        facts = self._facts(measures, group.now, _span_of(group.labels, self.query.period), subject)
        names = [_called(measure)[0] if facts[measure.name] else measure.name for measure in measures]
        if not (group.before and self.query.base):
            return [cell(name, fact) for name, fact in zip(names, facts.values(), strict=True)], facts
        before = self._facts(measures, group.before, self.query.base, subject)
        pairs = zip(before.values(), facts.values(), strict=True)
        return [
            self.table.change_line(old.metric if old else name, old, new, self.table.change(old, new))
            for name, (old, new) in zip(names, pairs, strict=True)
        ], facts

    def _share(self, part: Fact | None, whole: float | None, of: str = "") -> str:
        if not (part and part.value is not None and whole):
            return ""
        working = f"{part.subject or span_label(part.span or self.query.period)}의 {label(part.metric)} 비중"
        share = self.table.derive(
            part, [part], kind="calculation", value=part.value / whole, unit="ratio", basis=working
        )
        return f"({of}비중 {value_of(share)})"

    def _working(self, measure: Measure, fact: Fact) -> str:
        """What a ratio is made of. That is the totals beside it, unless some rows lack one."""
        sums = Sums(self.found.view, self.query.period, self.found.chosen) if self.found.total.now.has_blanks else None
        parts = [label(part) for part in measure.parts]
        if sums and sums.has_blanks(ONE, ["spend", *measure.parts])[0]:
            values = zip(measure.parts, sums.parts(ONE, *measure.parts), strict=True)
            complete = (
                self.table.add(part, self.query.period, self.subject, value=each[0], basis="값이 빈 행 제외")
                for part, each in values
            )
            parts = [cell(each.metric, each) for each in complete]
        multiple = f"({fact.value:.3f}배)" if measure.name == "roas" else ""
        return f"{multiple}, {' ÷ '.join(parts)}{'(노출 천 회당)' if measure.name == 'cpm' else ''}"

    def _vat_lines(self) -> Iterator[str]:
        view, period = self.found.view, self.query.period
        if view.amounts("billed")[0]:
            names = view.codes("source")[1]
            sums = Sums(view, period, self.found.chosen, grouping(view, ["source"]))
            [billed] = sums.parts(pd.RangeIndex(len(names)).to_numpy(), "billed")
            for source, value in pd.Series(billed, names).dropna().items():
                subject = (
                    " · ".join(filter(None, [self.subject, str(source)]))
                    if (sums.counts > 0).sum() > 1
                    else self.subject
                )
                with_vat = self.table.add("spend", period, subject, value=value, basis=WITH_VAT)
                without = self.table.add("spend", period, subject, value=value / VAT_FACTOR, basis=LESS_VAT)
                yield f"{source} 화면의 광고비는 부가세를 포함해 {value_of(with_vat)}, 빼면 {value_of(without)}"

    def _total_lines(self) -> tuple[list[str], dict[str, Fact | None]]:
        measures = [*self.found.measures, *self.found.further]
        lines, facts = self._cells(measures, self.found.total, self.subject)
        for place, measure in enumerate(measures):
            if (fact := facts[measure.name]) and fact.kind == "bounds":
                why = (
                    "보고서 행들의 최소~최대"
                    if measure.kind == "by_row"
                    else "같은 사람이 겹쳐 더할 수 없음, 가능한 최소~최대"
                )
                lines[place] += f"({why})"
            elif measure.name in self.found.whole and not self.query.base:
                lines[place] += self._share(fact, self.found.whole[measure.name], "캠페인에서의 ")
            elif fact and measure.name in METRICS and measure.kind == "ratio" and not self.query.base:
                lines[place] += self._working(measure, fact)
        lines[1:1] = () if self.query.base else self._vat_lines()
        return [f"{self.subject}의 합계:", *lines] if self.subject else lines, facts

    def _group_line(self, group: Group, subject: str | None, measures: Sequence[Measure]) -> str:
        cells, facts = self._cells(measures, group, subject)
        span, total = _span_of(group.labels, self.query.period), self.found.total.now
        for place, measure in enumerate(measures):
            is_main = measure.name in ("spend", self.query.sort) or len(measures) < len(METRICS) / 2
            if measure.kind == "sum" and is_main and not group.before and "day" not in group.labels:
                cells[place] += self._share(facts[measure.name], total.number(measure.name))
        dated = span_label(span) if set(_DATES) & group.labels.keys() else ""
        name = " ".join(filter(None, [dated, "" if dated and subject == self.subject else subject]))
        days = [str(each.days) for each in (group.before, group.now) if each]
        is_partial = any(
            0 < f.days < p.days
            for f, p in zip([group.now, group.before], [span, self.query.base], strict=True)
            if f and p
        )
        cells += [f"집행 {' → '.join(days)}일"] if is_partial else []
        return f"- {name}: {', '.join(cells)}{' (값이 빈 행은 비율에서 뺌)' if group.now.has_blanks else ''}"

    def _heading(self) -> str:
        query = self.query
        order = "" if query.sort is None and query.by[0] in (*_DATES, "weekday") else label(query.sort or "spend")
        order = "낭비" if query.sort == "waste" else order + (" 증감" if query.by_change else "")
        by = "·".join(_BREAKDOWNS.get(name, name) for name in query.by)
        return f"{by}별({order} {'작은' if query.ascending else '큰'} 순):" if order else f"{by}별:"

    def _group_lines(self) -> list[str]:
        found, total = self.found, self.found.total
        known = [
            m
            for m in found.measures
            if any(each and each.values[m.name] is not None for each in (total.now, total.before))
        ]
        lines = []
        # The earlier groups only need their facts.
        for group in found.groups[: -self.shown]:
            self._facts(known, group.now, _span_of(group.labels, self.query.period), self.subject)
        for group in found.groups[-self.shown :]:
            names = [_shown_as(name, value) for name, value in group.labels.items() if name not in _DATES]
            # With the filter in its name, a part of an ad's figures cannot pass for all of them.
            names += [_subject_of(each) for each in self.query.where if names and not _is_whole_in(each, group)]
            lines.append(self._group_line(group, " · ".join(names) or self.subject, known))
        lines = [self._heading(), *lines] if lines else []
        if found.passing_total and found.passing:
            lines.append(self._group_line(found.passing_total, f"조건에 맞는 {found.passing:,}개", known)[2:])
        return lines

    def _notes(self) -> Iterator[str]:
        found, query = self.found, self.query
        if found.passing < found.count:
            yield f"모두 {found.count:,}개 가운데 조건에 맞는 것은 {found.passing:,}개입니다."
        if (omitted := found.passing - min(len(found.groups), self.shown)) and query.by:
            which = "앞쪽 날짜 " if query.by[0] in _DATES and not query.sort else ""
            yield f"{found.passing:,}개 가운데 {which}{omitted:,}개는 생략했고 합계에는 들어 있습니다."
        elif len(found.groups) > 1 and found.passing == found.count and query.by[0] not in TIMES:
            yield f"모두 {found.count:,}개입니다."
        if 0 < found.spending < found.count:
            yield f"{found.count:,}개 가운데 광고비를 쓴 것은 {found.spending:,}개입니다."
        if any(value in ("-", "--") for group in found.groups for value in group.labels.values()):
            yield "‘-’는 이름이 아니라 이름 없이 집행된 행들의 합이고, 개수에는 하나로 들어 있습니다."
        if any((found.total.now.number(name) or 0) % 1 for name in ("impressions", "clicks", "conversions")):
            yield "횟수의 소수는 보고서에 적힌 그대로입니다."
        if found.unknown:
            spend = amount("spend", found.unknown_spend, self.table.currency)
            yield (
                f"{found.unknown:,}개(광고비 {spend})는 지표의 값을 알 수 없어 조건과 순위에서 빠졌습니다. "
                "분모가 0이거나, 자료가 없거나, 범위만 알 수 있는 경우입니다."
            )
        if found.unplaced:
            names = ", ".join(_BREAKDOWNS.get(name, name) for name in query.names)
            spend = amount("spend", found.unplaced, self.table.currency)
            yield f"보고서에 {names} 구분이 없는 광고비 {spend}은 나눈 줄과 조건에서 빠졌습니다."
        yield f"기준: {basis(self.world)}"
        yield from query_notes(self.world, found)
        if found.is_uneven:
            yield "두 기간의 데이터 일수가 달라 합계는 그대로 견줄 수 없습니다. 하루 평균이나 비율로 견주세요."

    def evidence(self) -> Evidence:
        query, table = self.query, self.table
        title = f"{query.base} → {query.period} 성과" if query.base else f"{query.period} 성과"
        if self.found.is_empty:
            return table.evidence(
                title, [f"이 기간{'과 조건' if self.subject else ''}의 데이터가 없습니다."], self._notes()
            )
        lines, facts = self._total_lines()
        notes = ["부가세는 10%이고, 빼려면 1.1로 나눕니다."] if any(f.basis == WITH_VAT for f in table.facts) else []
        plots, whole = funnel(self.world, query.period, facts), len(table.facts)
        lines += self._group_lines()
        if list(query.by) == ["day"]:
            daily = [
                fact for fact in table.facts[whole:] if fact.kind == "value" and not fact.basis.startswith("자사몰")
            ]
            first = {(fact.metric, fact.start): fact for fact in reversed(daily)}
            plots[:0] = (plot for metric in METRICS for plot in over_time(self.world, list(first.values()), metric))
        return table.evidence(title, lines, [*self._notes(), *notes], plots)
