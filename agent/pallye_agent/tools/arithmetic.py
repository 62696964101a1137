"""One step of arithmetic on figures that are already grounded."""

import re
from decimal import Decimal
from typing import ClassVar, Literal

from pydantic import Field

from pallye_agent.contracts.base import Text
from pallye_agent.contracts.evidence import Evidence, ToolName
from pallye_agent.gates.figures import Figure, Unit, numbers
from pallye_agent.text import normalise
from pallye_agent.tools.tool import Desk, Refusal, Tool

_SUFFIXES: dict[Unit, str] = {
    "percent": "%",
    "point": "%p",
    "multiple": "배",
    "count": "건",
    "KRW": "원",
    "USD": "달러",
}
# A product takes the unit of its weightier factor.
_WEIGHTS: dict[Unit, int] = {"other": 0, "bare": 0, "multiple": 1, "point": 2, "percent": 2, "count": 3}
_MONEY = 4
_UNIT_COSTS = re.compile(r"(?:CP[ACM]|객단가) (\S+(?: → \S+)?)")


def _written(value: Decimal, unit: Unit) -> str:
    digits = f"{value:,.0f}" if unit == "KRW" else f"{value:,.2f}".rstrip("0").rstrip(".")
    return digits + _SUFFIXES.get(unit, "" if unit in ("bare", "other") else f" {unit}")


def _operand(text: str, desk: Desk) -> Figure:
    found = numbers(normalise(text))
    if len(found) != 1 or found[0].direction < 0:
        raise Refusal(f"{text}: 0 이상의 수치 하나를 단위와 함께 적으세요.")
    # A count of days is a plan quantity, so it needs no source.
    if not (re.fullmatch(r"\d{1,3} ?일", text) or desk.grounds.support(found[0], desk.grounds.evidence)):
        raise Refusal(f"{text}: 근거나 마케터의 말에 없는 수치입니다.")
    return found[0]


def _is_ratio(figure: Figure, desk: Desk) -> bool:
    evidence = "\n".join(item.text for item in desk.grounds.evidence.values())
    unit_costs = (found for text in _UNIT_COSTS.findall(evidence) for found in numbers(normalise(text)))
    return figure.unit in ("percent", "multiple") or any(figure.value == cost.value for cost in unit_costs)


def _product(*factors: Figure) -> str:
    """In the unit of the amount, whichever comes first: 80건 × 5,000원 is won, and so is 20% × 5,000원."""
    scale, amount = sorted(factors, key=lambda figure: _WEIGHTS.get(figure.unit, _MONEY))
    if scale.unit not in _WEIGHTS:
        raise Refusal("금액끼리는 곱할 수 없습니다.")
    return _written(amount.value * scale.value / (100 if scale.unit in ("percent", "point") else 1), amount.unit)


class Calculate(Tool):
    """근거나 마케터의 말에 나온 두 수치로 목표와의 차이, 하루 평균처럼 다른 도구가 주지 않는 값을 구합니다."""

    name: ClassVar[ToolName] = "calculate"
    operation: Literal["compare", "add", "multiply", "divide"] = Field(
        description="compare는 차이, 증감률, 배수를 한꺼번에 줍니다."
    )
    first: Text = Field(description="단위를 붙인 수치. 예: 80건, 312.4%, 300만 원")
    second: Text = Field(description="단위를 붙인 수치. 곱하거나 나눌 때는 7일처럼 날 수도 됩니다.")

    def run(self, desk: Desk) -> list[Evidence]:
        a, b = _operand(self.first, desk), _operand(self.second, desk)
        if self.operation in ("compare", "add") and a.unit != b.unit:
            raise Refusal("단위가 같은 수치끼리만 더하거나 견줄 수 있습니다.")
        if self.operation == "add" and _is_ratio(a, desk) and _is_ratio(b, desk):
            raise Refusal("비율과 단가는 더할 수 없습니다. 기간 전체를 get_metrics로 조회하세요.")
        if self.operation in ("compare", "divide") and not b.value:
            raise Refusal("0으로 나눌 수 없습니다.")
        # A count keeps the counter that it came with.
        counted = self.first if a.unit == "count" else self.second
        counter = next((word for word in "회명개" if counted.endswith(word)), "건")
        return [Evidence(title="계산", text=self._result(a, b).replace("건", counter))]

    def _result(self, a: Figure, b: Figure) -> str:
        other = b.value / 100 if b.unit == "percent" and a.unit != "percent" else b.value
        match self.operation:
            case "add":
                return f"{self.first} + {self.second} = {_written(a.value + b.value, a.unit)}"
            case "multiply":
                return f"{self.first} × {self.second} = {_product(a, b)}"
            case "divide" if a.unit != b.unit:
                return f"{self.first} ÷ {self.second} = {_written(a.value / other, a.unit)}"
        gap = _written(abs(a.value - b.value), "point" if a.unit == "percent" else a.unit)
        ratio = a.value / b.value
        relative = f"뒤의 값보다 {ratio - 1:+.1%}, 뒤의 값의 {ratio:.1%}({ratio:.2f}배)"
        return f"{self.first} 대 {self.second}: 차이 {gap}, {relative}"
