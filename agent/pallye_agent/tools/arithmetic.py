"""One step of arithmetic on figures that are already grounded."""

import re
from collections.abc import Iterator
from typing import Literal

from pallye_agent.checks.binding.derivation import as_quantity
from pallye_agent.checks.binding.figures import numbers
from pallye_agent.checks.binding.sources import CheckContext, Quantity, same_kind
from pallye_agent.contracts.base import Text
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.facts import Fact
from pallye_agent.contracts.printing import RATES, describe
from pallye_agent.contracts.text import normalise
from pallye_agent.tools.tool import Tool, ToolContext, ToolRefusal

_HOW_MANY = re.compile(r"(\d{1,3}) ?(?:일|주|개월|달|개)")
_COUNTED_IN = {"회": "clicks", "명": "reach", "건": "conversions"}
_BOUGHT = {"cpc": "clicks", "cpa": "conversions"}
_FACTORS = ("days", "bare", *RATES)


def grounded(text: str, ctx: CheckContext) -> Quantity:
    """Read a figure that the evidence or the user gave. Raises ToolRefusal for any other."""
    # A count of periods or things is a plan quantity, and 100% is the whole, so neither needs a source.
    if count := _HOW_MANY.fullmatch(text):
        return Quantity("", None, None, int(count[1]), "days", "")
    found = numbers(normalise(text))
    if len(found) != 1 or found[0].unit == "other":
        raise ToolRefusal(f"{text}: 수치 하나를 단위와 함께 적으세요.")
    figure, sources = found[0], ctx.sources(ctx.evidence)
    written = as_quantity(figure)
    written.value *= figure.sign or 1
    facts = (quantity for source in reversed(sources) for quantity in source.stated_by(figure))
    if fact := next(facts, None):
        return Quantity(
            fact.metric, None, None, written.value, fact.unit if figure.unit == "bare" else written.unit, ""
        )
    quotes = [ctx.given, *(source.quotes for source in sources), *(source.printed for source in sources)]
    if text != "100%" and not any(next(each.restated_by(figure), None) for each in quotes):
        raise ToolRefusal(f"{text}: 근거나 마케터의 말에 없는 수치입니다.")
    written.metric = _COUNTED_IN.get(text[-1], "")
    return written


class Calculate(Tool):
    """여러 단계의 계산. 80건, 7일처럼 단위를 붙입니다."""

    name = "calculate"
    caption = "계산"
    operation: Literal["compare", "add", "multiply", "divide"]
    first: Text
    # The base of a comparison.
    second: Text

    def run(self, context: ToolContext) -> list[Evidence]:
        a, b = grounded(self.first, context.ctx), grounded(self.second, context.ctx)
        if self.operation in ("compare", "add") and not same_kind(a.unit, b.unit):
            raise ToolRefusal("단위가 같은 수치끼리만 더하거나 견줄 수 있습니다.")
        if self.operation in ("compare", "divide") and not b.value:
            raise ToolRefusal("0으로 나눌 수 없습니다.")
        glossary = context.ctx.glossary
        if self.operation == "add" and all(q.unit in RATES or glossary.entry(q.metric).ratio for q in (a, b)):
            raise ToolRefusal("비율과 단가는 더할 수 없습니다. 기간 전체를 get_metrics로 조회하세요.")
        facts = list(self._results(a, b))
        return [Evidence(title="계산", text="\n".join(map(describe, facts)), facts=facts, notes=[])]

    def _fact(self, sign: str, value: float, like: Quantity, metric: str = "") -> Fact:
        unit = "count" if like.unit in ("bare", "days") else like.unit
        working = f"{self.first} {sign} {self.second}"
        return Fact(kind="calculation", metric=metric or like.metric or "result", value=value, unit=unit, basis=working)

    def _results(self, a: Quantity, b: Quantity) -> Iterator[Fact]:
        ratio, times = (Quantity("result", None, None, 0, unit, "") for unit in RATES)
        if self.operation == "add":
            yield self._fact("+", a.value + b.value, a)
        elif self.operation == "multiply":
            factor, amount = sorted((a, b), key=lambda q: (q.unit not in _FACTORS, q.unit != "count", q.unit in RATES))
            if factor.unit not in (*_FACTORS, "count"):
                raise ToolRefusal("금액끼리는 곱할 수 없습니다.")
            product = self._fact("×", a.value * b.value, amount)
            # A part of a difference of rates is in points too.
            in_points = amount.unit in RATES and any(f.unit == "point" for f in numbers(product.basis or ""))
            yield product.model_copy(update={"kind": "gap"}) if in_points else product
        elif self.operation == "compare" or same_kind(a.unit, b.unit):
            yield self._fact("−", a.value - b.value, a).model_copy(update={"kind": "gap"})
            yield self._fact("÷", a.value / b.value - 1, ratio, "growth").model_copy(
                update={"basis": f"{self.first} ÷ {self.second} − 1"}
            )
            yield from (self._fact("÷", a.value / b.value, like) for like in (ratio, times))
            # A budget over a cost for each is a count.
            if counted := _BOUGHT.get(b.metric if a.metric != b.metric else ""):
                yield self._fact("÷", a.value / b.value, Quantity(counted, None, None, 0, "count", ""))
        elif a.unit in (*_FACTORS, "count") and b.unit not in _FACTORS:
            raise ToolRefusal(f"{self.first} ÷ {self.second}에는 쓸 만한 단위가 없습니다. 금액을 앞에 두세요.")
        else:
            yield self._fact("÷", a.value / b.value, a)
