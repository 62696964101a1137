"""Conditions on the names of rows and on the totals of groups."""

import difflib
import math
import operator
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import Annotated, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.printing import WEEKDAYS_IN_KOREAN
from pallye_agent.data.grouping import (
    WEEKDAYS,
    GroupValues,
    codes_of,
    number_in,
    numbers_of,
    time_label,
)
from pallye_agent.data.measures import TIMES
from pallye_agent.workspace.imports.overlap import Mask
from pallye_agent.workspace.imports.view import View

Operator = Literal["=", "!=", ">", ">=", "<", "<=", "contains", "lacks"]


_COMPARE: dict[str, Callable[..., Mask]] = {
    ">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne,
}  # fmt: skip


_NAMES_SUGGESTED, _NAMES_SEARCHED = 12, 5000
_PARTS_OF_A_WEEK = dict.fromkeys(["주말", "weekend"], WEEKDAYS[5:]) | dict.fromkeys(
    ["평일", "주중", "weekday"], WEEKDAYS[:5]
)


def as_list(given: object) -> object:
    """Let one value stand for a list of it, and null for an empty one."""
    given = [] if given is None else given if isinstance(given, list | tuple) else [given]
    return [str(each) if isinstance(each, int | float) else each for each in given]


Texts = Annotated[list[Text], BeforeValidator(as_list)]


class Filter(Strict):
    # A column filters rows, and a measure filters the totals of groups.
    name: Text = Field(description="열이나 지표")
    op: Operator
    # Any one of them. A rate is written as 3%.
    values: Texts = Field(min_length=1, description="비율은 3%처럼")


def _times(name: str, value: str) -> list[str]:
    if name == "weekday":
        short = value.removesuffix("요일")
        days = [
            day
            for day, korean in zip(WEEKDAYS, WEEKDAYS_IN_KOREAN, strict=True)
            if short == korean or short[:3].title() == day
        ]
        if days := days or _PARTS_OF_A_WEEK.get(value.casefold(), []):
            return days
    else:
        with suppress(ValueError):
            parts = [*map(int, re.findall(r"\d+", value)), *([1] if name == "month" else [])]
            if len(parts) >= 3 and parts[0] > 1900:
                return [time_label(name, date(*parts[:3]))]
    example = {"weekday": "Mon", "month": "2026-06"}.get(name, "2026-06-01")
    raise InputError(
        f"{value!r} is no {name}; write it as {example}", f"‘{value}’: {name} 값은 {example}처럼 적으세요."
    )


def on_names(name: str, condition: Filter) -> Filter:
    """The condition on this breakdown, with its values spelled as the rows have them."""
    if name in TIMES and condition.op not in ("contains", "lacks"):
        return Filter(
            name=name, op=condition.op, values=[each for value in condition.values for each in _times(name, value)]
        )
    return Filter(name=name, op=condition.op, values=[" ".join(value.split()) for value in condition.values])


def meets(condition: Filter, values: GroupValues) -> tuple[Mask, Mask]:
    """Which groups surely meet a condition on a measure, and which cannot be told: they have no value, or bounds."""
    # Rounded, since 0.1 + 0.2 has to pass as 0.3.
    threshold = round(_threshold(condition), 9)
    low = _COMPARE[condition.op](values.low.round(9), threshold)
    high = low if values.high is values.low else _COMPARE[condition.op](values.high.round(9), threshold)
    unknown = np.isnan(values.low) | (low != high)
    return low & ~unknown, unknown


def _threshold(condition: Filter) -> float:
    if (
        len(condition.values) > 1
        or condition.op not in _COMPARE
        or math.isnan(value := number_in(condition.values[0]))
        or re.search(r"[만천억kKM]", condition.values[0])
    ):
        raise InputError(
            f"{condition.name} takes one of {' '.join(_COMPARE)} and a plain number, such as 100000 or 1.5%",
            f"{condition.name}에는 부등호와 숫자 하나를 주세요. 예: 100000, 1.5%",
        )
    return value


def _passing_labels(view: View, condition: Filter) -> Mask:
    name, op, labels = condition.name, condition.op, codes_of(view, condition.name)[1]
    if op in (">", ">=", "<", "<=") and name in ("day", "week", "month"):
        return np.asarray(_COMPARE[op](labels, condition.values[0]))
    if op in (">", ">=", "<", "<="):
        # All of a range such as 35-44 has to pass.
        return _COMPARE[op](numbers_of(view, name, -1 if "<" in op else 0), _threshold(condition))
    lower, wanted = view.kept(("lower", name), labels.str.lower), [value.lower() for value in condition.values]
    if op in ("contains", "lacks"):
        found = np.any([lower.str.contains(value, regex=False) for value in wanted], axis=0)
    else:
        found = (
            labels.isin(condition.values) if labels.isin(condition.values).sum() == len(wanted) else lower.isin(wanted)
        )
        if name not in TIMES and (absent := set(wanted) - set(lower[found])):
            known, value = labels[:_NAMES_SEARCHED].tolist(), min(absent)
            near = (
                [each for each in known if value in each.lower()] or difflib.get_close_matches(value, known, 5) or known
            )
            names = ", ".join(near[:_NAMES_SUGGESTED])
            raise InputError(
                f"no {name} is called {value!r}; there is: {names}",
                f"‘{value}’: 그런 {name} 값이 없습니다. 있는 것: {names}",
            )
    return np.asarray(~found if op in ("!=", "lacks") else found)


def rows_where(view: View, conditions: Sequence[Filter]) -> Mask | None:
    chosen = None
    for condition in conditions:
        passes = np.append(_passing_labels(view, condition), False)[codes_of(view, condition.name)[0]]
        chosen = passes if chosen is None else chosen & passes
    return chosen
