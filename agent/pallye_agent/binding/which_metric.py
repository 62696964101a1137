"""Which metrics a figure may be of."""

import re
from collections.abc import Collection

from pallye_agent.binding import links
from pallye_agent.binding.cursor import Cursor
from pallye_agent.binding.figures import Figure, scales
from pallye_agent.binding.grounds import Grounds
from pallye_agent.binding.tokens import PER, Token
from pallye_agent.contracts.printing import RATES

Metrics = frozenset[str]
# After these a figure is simply stated, and no verb can be naming its metric.
_STATED = re.compile(
    r"\s*(?:$|[,.;|/·]|입|이[었에고며라다지어야]|였|예|인|임|라|여[서야]|으?로|까지|[와과]|정도|수준"
    r"|[을를이가] (?:기록|보[였이입여]|찍|달성|나[왔와옵]|됐|되|유지|차지)|[을를이가]? ?[(\[])"
)
_NONE: Metrics = frozenset()


def _fits(grounds: Grounds, metrics: Metrics, figure: Figure) -> bool:
    """Whether the figure has the unit of one of these metrics. One with no facts may have any."""
    units = [unit for metric in metrics if (unit := grounds.units.get(metric))]
    return not units or any(scales(unit, figure.unit) or scales(unit, figure.unit, True) for unit in units)


def _ratios(grounds: Grounds, tops: Collection[str] | None = None, bottoms: Collection[str] | None = None) -> Metrics:
    """The ratios with one of these above the line and one of those below it. None is any."""
    return frozenset(
        key
        for key, (top, bottom) in grounds.glossary.ratios.items()
        if (tops is None or top in tops) and (bottoms is None or bottom in bottoms)
    )


def _per(grounds: Grounds, label: Token, figure: Figure, by_verb: Metrics) -> Metrics:
    """In "100번에 4건" and "1원당 3원" the figure is a rate, whatever its unit."""
    if label.role == "per_hundred" and figure.unit == "count":
        figure.unit = "percent"
    elif figure.unit.isupper() and label.value <= _ratios(grounds, bottoms=["spend"]):
        figure.unit, figure.value, figure.step = "multiple", figure.value / label.per, figure.step / label.per
    metrics: Metrics = label.value & _ratios(grounds, tops=by_verb) or label.value
    # "노출 1회당" is a thousandth of a CPM.
    per = min(grounds.glossary.entry(metric).per for metric in metrics)
    figure.value, figure.step = figure.value * per, figure.step * per
    return metrics


def _distant(
    at: Cursor, index: int, named: list[Token], own: Token | None, implied: Metrics
) -> tuple[Metrics | None, bool]:
    """With no metric beside the figure: one from earlier in the sentence, or from the context."""
    token, figure, grounds, inherited = at.tokens[index], at.tokens[index].value, at.grounds, at.context.labels.metrics
    fitting = [label for label in named if label.value & grounds.metrics and _fits(grounds, label.value, figure)]
    recent = [
        label for place, label in zip(at.scope.labels["metric"], named, strict=True) if place > at.scope.last_figure
    ]
    # With a new subject or period, the sentence may go through its metrics again.
    again = (
        at.is_fresh("subject") or at.is_fresh("period") or len(at.runs[index][0]) > 1 or (named and named[-1].is_base)
    )
    after = None if fitting else at.label_after("metric", index)
    labels = [*recent, *named[-1:], *(fitting if again or recent else fitting[-1:]), *filter(None, [own, after])]
    allowed, is_rate = (
        implied.union(*(label.value for label in labels)),
        figure.unit in ("percent", "point", "multiple"),
    )
    # In "A는 8만 원, B는 7만 원을 썼다" one verb serves both.
    if token.gap == ", " and (later := next((i for i in range(index + 2, index + 5) if i in at.runs), None)):
        verb = at.lexicon.verb.match(at.text, at.tokens[later].end)
        allowed |= grounds.glossary.verbs[verb[1].replace(" ", "")] if verb and not recent else _NONE
    # In "135만 원이 빠져나갔다" a verb that no list holds may name it.
    by_verb = not (recent or _STATED.match(token.gap) or links.is_size(at.tokens, index))
    by_verb = by_verb and figure.hedge in ("exact", "about") and figure.unit not in ("point", "multiple")
    if by_verb and token.gap[:1] in tuple("을를이가만"):
        rates = (metric for metric, unit in grounds.units.items() if unit in RATES)
        return allowed.union(rates, inherited or ()) if is_rate and (fitting or inherited) else None, False
    if fitting:
        return allowed, False
    if at.context.is_cell and inherited and not labels:
        return inherited, True
    allowed = allowed.union(inherited or (), (goal.metric for goal in grounds.goals if "goal" in at.cues))
    is_known = allowed & grounds.metrics and (is_rate or (not by_verb and _fits(grounds, allowed, figure)))
    return allowed if is_known else None, False


def metrics_of(at: Cursor, index: int, own: Token | None) -> tuple[Metrics | None, bool]:
    """The metrics, and whether one is named right beside the figure. `own` is one that the figure describes."""
    grounds, figure, named = at.grounds, at.tokens[index].value, at.in_force("metric", index)
    direct = at.is_fresh("metric") and not named[-1].is_base and at.is_direct(at.last("metric"), index)
    if direct and named[-1].role not in PER and _fits(grounds, named[-1].value, figure):
        return named[-1].value, True
    verb = at.lexicon.verb.match(at.text, at.tokens[links.after_brackets(at.tokens, index)].end)
    by_verb = grounds.glossary.verbs[verb[1].replace(" ", "")] if verb else _NONE
    if direct and named[-1].role in PER:
        return _per(grounds, named[-1], figure, by_verb), True
    # In "…는 9.8%로 클릭 차이를 메웠다" the figure is already stated, and 클릭 begins something else.
    gap = at.tokens[index].gap
    if (gap.startswith(("로", "으로")) or links.CLAUSE_END.match(gap)) and any(
        _fits(grounds, each.value, figure) for each in named
    ):
        by_verb = _NONE
    is_size = figure.sign or links.is_size(at.tokens, index)
    if is_size and (direct or (own and at.tokens[index + 1].kind == "direction")):
        return named[-1].value if direct or not own else own.value, True
    # "노출 대비 클릭" names a ratio by both parts, "주문은 평균 6만 원" by its bottom, and "구매 비율은 2%" by its top.
    near, is_average = by_verb.union(*(label.value for label in named[-1:])), "average" in at.cues_beside(index)
    implied = _ratios(grounds, at.metrics, at.metrics) if len(at.metrics) > 1 else _NONE
    if is_average:
        implied |= _ratios(grounds, tops=by_verb) if by_verb else _ratios(grounds, bottoms=near)
    elif figure.unit == "percent" and not is_size:
        implied |= _ratios(grounds, tops=[metric for metric in near if grounds.units.get(metric) == "count"])
    for after in (own and own.value | by_verb, by_verb):
        if after and _fits(grounds, after, figure):
            return after | (near & _ratios(grounds, tops=after)) | (implied if is_average else _NONE), True
    if direct:
        fitting = (t.value for t in named if t.value & grounds.metrics and _fits(grounds, t.value, figure))
        return implied.union(named[-1].value, *fitting), True
    if by_verb and figure.unit == "percent":
        return implied.union(by_verb, named[-1].value if at.is_fresh("metric") else ()), False
    if (base := at.bases.get(index)) and base.is_total:
        return at.metrics | _ratios(grounds, bottoms=base.labels["metric"].value), False
    return _distant(at, index, named, own, implied)
