"""Resolving the metrics, periods and subjects that a figure may refer to."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from pallye_agent.checks.binding import links
from pallye_agent.checks.binding.claims import Labels, Subjects, either
from pallye_agent.checks.binding.cursor import REACH, Cursor
from pallye_agent.checks.binding.dates import Calendar, When
from pallye_agent.checks.binding.figures import Figure, scales
from pallye_agent.checks.binding.lexicon import WHOLE
from pallye_agent.checks.binding.links import DESCRIBES
from pallye_agent.checks.binding.sources import UNNAMED, CheckContext
from pallye_agent.checks.binding.tokens import PER, Token
from pallye_agent.contracts.printing import RATES

Metrics = frozenset[str]
# After these a figure is simply stated, and no verb can be naming its metric.
_STATED = re.compile(
    r"\s*(?:$|[,.;|/·]|입|이[었에고며라다지어야]|였|예|인|임|라|여[서야]|으?로|까지|[와과]|정도|수준"
    r"|[을를이가] (?:기록|보[였이입여]|찍|달성|나[왔와옵]|됐|되|유지|차지)|[을를이가]? ?[(\[])"
)
_NONE: Metrics = frozenset()


def _fits(ctx: CheckContext, metrics: Metrics, figure: Figure) -> bool:
    """Whether the figure has the unit of one of these metrics. One with no facts may have any."""
    units = [unit for metric in metrics if (unit := ctx.units.get(metric))]
    return not units or any(scales(unit, figure.unit) or scales(unit, figure.unit, True) for unit in units)


def _ratios(ctx: CheckContext, tops: Collection[str] | None = None, bottoms: Collection[str] | None = None) -> Metrics:
    """Return the ratio metrics with a numerator in `tops` and a denominator in `bottoms`. None allows any."""
    return frozenset(
        key
        for key, (top, bottom) in ctx.glossary.ratios.items()
        if (tops is None or top in tops) and (bottoms is None or bottom in bottoms)
    )


def _per(ctx: CheckContext, label: Token, figure: Figure, by_verb: Metrics) -> Metrics:
    """Convert a figure such as "100번에 4건" or "1원당 3원" to a rate, in place, and return its possible metrics."""
    if label.role == "per_hundred" and figure.unit == "count":
        figure.unit = "percent"
    elif figure.unit.isupper() and label.value <= _ratios(ctx, bottoms=["spend"]):
        figure.unit, figure.value, figure.step = "multiple", figure.value / label.per, figure.step / label.per
    metrics: Metrics = label.value & _ratios(ctx, tops=by_verb) or label.value
    # "노출 1회당" is a thousandth of a CPM.
    per = min(ctx.glossary.entry(metric).per for metric in metrics)
    figure.value, figure.step = figure.value * per, figure.step * per
    return metrics


def _distant(
    at: Cursor, index: int, named: list[Token], own: Token | None, implied: Metrics
) -> tuple[Metrics | None, bool]:
    """Resolve the metrics of a figure that has none beside it, from earlier in the sentence or from the context."""
    token, figure, ctx, inherited = at.tokens[index], at.tokens[index].value, at.ctx, at.context.labels.metrics
    fitting = [label for label in named if label.value & ctx.metrics and _fits(ctx, label.value, figure)]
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
        allowed |= ctx.glossary.verbs[verb[1].replace(" ", "")] if verb and not recent else _NONE
    # In "135만 원이 빠져나갔다" a verb that no list holds may name it.
    by_verb = not (recent or _STATED.match(token.gap) or links.is_size(at.tokens, index))
    by_verb = by_verb and figure.hedge in ("exact", "about") and figure.unit not in ("point", "multiple")
    if by_verb and token.gap[:1] in tuple("을를이가만"):
        rates = (metric for metric, unit in ctx.units.items() if unit in RATES)
        return allowed.union(rates, inherited or ()) if is_rate and (fitting or inherited) else None, False
    if fitting:
        return allowed, False
    if at.context.is_cell and inherited and not labels:
        return inherited, True
    allowed = allowed.union(inherited or (), (goal.metric for goal in ctx.goals if "goal" in at.cues))
    is_known = allowed & ctx.metrics and (is_rate or (not by_verb and _fits(ctx, allowed, figure)))
    return allowed if is_known else None, False


def metrics_of(at: Cursor, index: int, own: Token | None) -> tuple[Metrics | None, bool]:
    """Return a figure's metrics, and whether one is named right beside it. `own` is a metric that it describes."""
    ctx, figure, named = at.ctx, at.tokens[index].value, at.in_force("metric", index)
    direct = at.is_fresh("metric") and not named[-1].is_base and at.is_direct(at.last("metric"), index)
    if direct and named[-1].role not in PER and _fits(ctx, named[-1].value, figure):
        return named[-1].value, True
    verb = at.lexicon.verb.match(at.text, at.tokens[links.after_brackets(at.tokens, index)].end)
    by_verb = ctx.glossary.verbs[verb[1].replace(" ", "")] if verb else _NONE
    if direct and named[-1].role in PER:
        return _per(ctx, named[-1], figure, by_verb), True
    # In "…는 9.8%로 클릭 차이를 메웠다" the figure is already stated, and 클릭 begins something else.
    gap = at.tokens[index].gap
    if (gap.startswith(("로", "으로")) or links.CLAUSE_END.match(gap)) and any(
        _fits(ctx, each.value, figure) for each in named
    ):
        by_verb = _NONE
    is_size = figure.sign or links.is_size(at.tokens, index)
    if is_size and (direct or (own and at.tokens[index + 1].kind == "direction")):
        return named[-1].value if direct or not own else own.value, True
    # "노출 대비 클릭" names a ratio by both parts, "주문은 평균 6만 원" by its bottom, and "구매 비율은 2%" by its top.
    near, is_average = by_verb.union(*(label.value for label in named[-1:])), "average" in at.cues_beside(index)
    implied = _ratios(ctx, at.metrics, at.metrics) if len(at.metrics) > 1 else _NONE
    if is_average:
        implied |= _ratios(ctx, tops=by_verb) if by_verb else _ratios(ctx, bottoms=near)
    elif figure.unit == "percent" and not is_size:
        implied |= _ratios(ctx, tops=[metric for metric in near if ctx.units.get(metric) == "count"])
    for after in (own and own.value | by_verb, by_verb):
        if after and _fits(ctx, after, figure):
            return after | (near & _ratios(ctx, tops=after)) | (implied if is_average else _NONE), True
    if direct:
        fitting = (t.value for t in named if t.value & ctx.metrics and _fits(ctx, t.value, figure))
        return implied.union(named[-1].value, *fitting), True
    if by_verb and figure.unit == "percent":
        return implied.union(by_verb, named[-1].value if at.is_fresh("metric") else ()), False
    if (base := at.bases.get(index)) and base.is_total:
        return at.metrics | _ratios(ctx, bottoms=base.labels["metric"].value), False
    return _distant(at, index, named, own, implied)


def resolved(labels: Iterable[Token], inherited: Labels, calendar: Calendar) -> list[When]:
    """Resolve each period label in turn. 전주 counts back from the period named before it, or from the latest."""
    whens: list[When] = []
    for when in (label.value for label in labels):
        if when.shift is not None:
            anchors = [each.spans for each in whens[:-3:-1] if each.spans]
            days = frozenset(span for span in inherited.also if span.days == 1) if abs(when.shift) in (1, 2) else None
            spans = inherited.when.spans if inherited.when else None
            anchors += filter(None, [None if spans and max(spans).days == 1 else days, spans])
            found = (calendar.before(each, when.shift) for each in (*anchors[:2], calendar.latest))
            when = replace(when, spans=when.spans | next(filter(None, found), frozenset()))
        whens.append(when)
    return whens


def _trailing_period(at: Cursor, labels: Labels) -> bool:
    if not (trailing := at.trailing.get("period")):
        return False
    [after] = resolved([trailing], at.context.labels, at.calendar)
    if trailing.gap.strip().startswith("기준") and after.spans and not after.vague:
        labels.when, labels.also = after, frozenset()
        return True
    labels.also |= after.spans
    return False


def _is_of_something_else(at: Cursor, place: int) -> bool:
    """Whether the period at `place` dates a plan ("다음 주: …") or an ad ("15일에 넣은 릴스"), and not the figure."""
    if place < 0:
        return False
    label, following = at.tokens[place], at.tokens[place + 1]
    describes = following.kind == "subject" and label.gap.count(" ") > 1 and DESCRIBES.fullmatch(label.gap)
    return bool(describes or (label.value.future and label.gap[:1] == ":"))


def set_period(at: Cursor, index: int, own: Token | None, labels: Labels) -> bool:
    """Set the figure's period in `labels`, and return whether the sentence gives it. `own` is one that it describes."""
    inherited, calendar, named = at.context.labels, at.calendar, at.in_force("period", index)
    labels.when, labels.also = inherited.when, inherited.also
    named = [label for label in named if label.role != "counted"] or ([] if inherited.when else named)
    if not (whens := resolved([*named, own] if own else named, inherited, calendar)):
        return _trailing_period(at, labels)
    # In "목~토 사흘간" the second only says how long the first is.
    if len(whens) > 1 and whens[-2].spans and whens[-1].is_length and not whens[-1].spans:
        whens.pop()
    when, before = whens[-1], whens[-2] if len(whens) > 1 else inherited.when
    # In "지난주 … 화요일" the first narrows the second.
    if when.vague and not when.days and when.spans != calendar.past and before and before.days and before.days.days > 1:
        when = within if (within := calendar.narrowed(before, when)).spans else when
    labels.when, labels.also = when, frozenset()
    place, fresh = at.last("period") if named else -1, at.is_fresh("period")
    if when.vague or when.future:
        # One that is far from its figure may be that of an event or an action.
        first = next((i for i in range(place + 1, place + REACH) if i in at.runs), index)
        is_far = not (own or at.is_direct(place, min(first, index))) or _is_of_something_else(at, place)
    else:
        is_far = False
    is_blank = not when.days or (when.vague and when.days.days > 1) or (named and named[-1].role == "counted")
    # "1월 매출은 A" says when, even if the evidence has no such period.
    is_blank = is_blank and (when.vague or place < 0 or not at.is_direct(place, index))
    outer = (before.spans if before else calendar.latest) | (inherited.also if len(whens) == 1 else frozenset())
    if (
        is_far
        or when.is_length
        or (own and fresh)
        or (is_blank and not when.spans and not when.future and when.shift is None)
    ):
        labels.also = outer
    elif not fresh and not own and at.is_fresh("metric"):
        # "CPA는 A, 전주 B이고 ROAS는 C" may have gone back to the first.
        after_a_figure = when.shift is not None and any(i in at.runs for i in range(place - REACH, place))
        labels.also = whens[0].spans if len(whens) > 1 else outer if after_a_figure else frozenset()
    return not labels.also


_TOPIC = re.compile(r"[’'\"”]?(?: ?(?:소재|키워드|쪽))?(?:에서?)?(?:[은는의도만]|의 경우| ?[:=—-])")
_NO_SUBJECT = re.compile(r"[에을를으로보]| [가-힣]+ [전후뒤]")
_POINTS = re.compile(r"(?<![가-힣])(?:이|그|해당) ")
AMONG = ("중", "가운데")


def _meant_by(at: Cursor, label: Token, earlier: list[Token]) -> Subjects:
    """Return the subjects that a label stands for, resolving back-references such as 전자 and "이 소재"."""
    meant = label
    if label.role in ("former", "latter"):
        order = [each for token in earlier for each in token.members or [token] if each.value] or list(at.context.order)
        meant = order[0 if label.role == "former" else -1] if order else label
    elif label.value is None and label.role == "some":
        pointing = _POINTS.search(at.text, max(0, label.start - 3), label.start + 2)
        named = [each for each in earlier if each.value and each.value != WHOLE]
        if pointing and not named:
            return at.context.labels.together or None
        is_several = at.text.endswith(("두 ", "세 ", "네 "), 0, label.start)
        meant = named[-1] if named and not is_several and (pointing or label.gap.strip()) else label
    subjects: Subjects = meant.value
    return subjects


def _unlabelled_subjects(at: Cursor, index: int, own: Token | None) -> Subjects:
    (run, place), order, inherited = at.runs[index], at.context.order, at.context.labels.subjects
    if len(run) == len(order) > 1 and not links.changes_to(at.tokens, run[0]):
        return frozenset(order[place].value)
    after = at.label_after("subject", index)
    if after and after.value:
        return frozenset(after.value) if own or inherited is None else either(inherited, after.value)
    return None if own or (after and after is not at.trailing.get("subject")) else inherited


def subjects_of(at: Cursor, index: int, own: Token | None) -> Subjects:
    """Return the subjects that a figure may refer to. `own` is a subject that the figure describes."""
    named, fresh = at.in_force("subject", index), at.is_fresh("subject")
    if own and own.value:
        return either(own.value, named[-1].value or WHOLE) if fresh else frozenset(own.value)
    if not named:
        return _unlabelled_subjects(at, index, own)
    place, subjects = at.last("subject"), _meant_by(at, named[-1], named[:-1])
    if not (fresh and subjects) and (after := at.label_after("subject", index)) and after.value:
        subjects = after.value if subjects is None else subjects | after.value
    gap, metrics = at.tokens[place].gap, at.scope.labels["metric"]
    # In "릴스가 부진해 CPA가 올랐다" the ad is a cause, and the figure may be the campaign's.
    aside = metrics and metrics[-1] > place and not at.is_direct(place, metrics[-1])
    # One word of a name may be meant as the ordinary word, unless it stands where a subject does.
    unclear = named[-1].role == "part" and (_NO_SUBJECT.match(gap) or not at.is_direct(place, index))
    unclear = unclear and not (gap == "에서 " and place + 1 == index)
    if (aside or unclear) and not _TOPIC.match(gap):
        subjects = either(subjects, _meant_by(at, named[-2], []) if len(named) > 1 else at.context.labels.subjects)
    # "전체는 A, 릴스는 B이고 ROAS는 C" may have gone back to the first.
    is_a_part = any(token.gap.lstrip().startswith(AMONG) for token in at.tokens[max(place + 1, index - REACH) : index])
    if len(named) > 1 and named[0].value and not fresh and (is_a_part or at.is_fresh("metric")):
        subjects = either(subjects, named[0].value)
    return subjects


def in_a_row(at: Cursor, index: int, labels: Labels) -> None:
    """Widen `labels` to other subjects and periods if the figure is in a run that has no matching list of labels."""
    run, place = at.runs[index]
    listed = any(at.tokens[places[-1]].members for places in at.scope.labels.values() if places)
    if len(run) > 1 and not listed and not any(links.changes_to(at.tokens, each) for each in run[:2]):
        outnumbered = place and len(at.subjects) < len(run) and len(labels.metrics or ()) < 2
        labels.subjects = (
            None if outnumbered or UNNAMED in (labels.subjects or ()) else either(labels.subjects, at.subjects)
        )
        labels.also = at.calendar.past


def as_a_group(at: Cursor, index: int, labels: Labels, is_alone: bool) -> None:
    """Set in `labels` which subjects a figure may be the sum of, and whether it has to hold for each of them."""
    if at.tokens[index].gap.lstrip().startswith(AMONG):
        labels.subjects = either(labels.subjects, WHOLE)
    named = (labels.subjects or WHOLE) - WHOLE - {UNNAMED}
    labels.together = named or at.subjects - WHOLE or at.context.labels.together
    if is_alone and at.is_fresh("subject"):
        place = at.last("subject")
        label, between = at.tokens[place], at.tokens[place : min(index, place + REACH)]
        labels.together = label.value - WHOLE if label.members and label.value else labels.together
        totalled = labels.subjects is None and any(t.kind == "cue" and "total" in t.value for t in between)
        chosen = any(token.kind == "direction" for token in between) or label.gap.lstrip().startswith(AMONG)
        labels.every = not chosen and bool(label.members or (totalled and label.role in ("some", "several")))
