"""Figures that compare: a value's order and direction, and the differences and ratios between two values."""

from collections.abc import Iterator
from dataclasses import replace

from pallye_agent.checks.binding.bound import RECENT, Attempt, Bound
from pallye_agent.checks.binding.claims import Direction, Labels
from pallye_agent.checks.binding.derivation import as_quantity, differences, named, written
from pallye_agent.checks.binding.glossary import Glossary
from pallye_agent.checks.binding.lexicon import WHOLE
from pallye_agent.checks.binding.links import ACTIONS, CHANGES, Base
from pallye_agent.checks.binding.sources import Quantity, same_kind
from pallye_agent.checks.binding.values import REST
from pallye_agent.contracts.facts import Span
from pallye_agent.contracts.printing import RATES

SIGNS = {"up": 1, "higher": 1, "raised": 1, "down": -1, "lower": -1, "cut": -1}
_MERITS = {"improved": 1, "better": 1, "worsened": -1, "worse": -1}
_RELATIVE = ("percent", "point", "multiple")
_MOST_VALUES = 60
# A value, what it is compared with, and whether the text says which is which.
Pair = tuple[Quantity, Quantity, bool]


def sign_of(direction: Direction | None, metric: str, glossary: Glossary) -> int:
    """Return 1 if the direction word says that the value is higher, -1 if lower, and 0 if it says neither."""
    if direction is None or (direction.metrics and metric not in direction.metrics):
        return 0
    merit = {"higher": 1, "lower": -1, None: 0}[glossary.entry(metric).better]
    return SIGNS.get(direction.role) or _MERITS[direction.role] * merit


def _precedes(first: Quantity, second: Quantity) -> bool:
    return bool(
        first.span and second.span and first.span.start < second.span.start and first.span.end < second.span.end
    )


def _own_span(quantity: Quantity) -> frozenset[Span] | None:
    return frozenset({quantity.span}) if quantity.span else None


def _earlier(attempt: Attempt, new: Quantity, shift: int | None = None) -> list[Quantity]:
    """Return the same quantity for the period before, for any earlier one if `shift` is 0, or `shift` days back."""
    if new.span is None:
        return []
    values, days = attempt.values, new.span.days
    spans = attempt.calendar.before([new.span], shift) if shift else None
    if new.parts <= {new.subject}:
        series = values.select([new.metric], frozenset({new.subject}), spans)
    else:
        labels = Labels(
            frozenset({new.metric}), None, None, attempt.calendar.past, new.parts, without=new.subject == REST
        )
        series = [q for q in values.worked_out(labels) if q.subject == new.subject]
    series = [q for q in values.like(new, series) if _precedes(q, new)]
    alike = [q for q in series if q.span and q.span.days * 3 > days > q.span.days / 3] or series
    last = max((q.span for q in alike if q.span), default=None)
    return alike if shift == 0 else [q for q in alike if q.span == last]


def _goals(attempt: Attempt, new: Quantity) -> list[Quantity]:
    said = [q for _, bound in attempt.so_far.in_passage if bound.status in ("user", "quoted") for q in bound.quantities]
    glossary = attempt.ctx.glossary
    words = [word.casefold() for word in (*glossary.words["goal"], *glossary.entry(new.metric).names)]
    quotes = (quote for quote in attempt.ctx.given.all[-RECENT:] if any(w in quote.line.casefold() for w in words))
    said = said or [as_quantity(quote.figure, "말씀하신") for quote in quotes]
    goals = [q for q in attempt.ctx.goals if q.metric == new.metric]
    # With none set, it may be one that was calculated, such as a break-even.
    goals = goals or [q for source in attempt.values.sources for q in source.special[:20] if q.metric == "result"]
    return [q for q in goals + said if same_kind(q.unit, new.unit) or q.unit == "bare"]


def _bases(attempt: Attempt, new: Quantity, base: Base | None) -> list[Quantity]:
    """Return the values that `new` is compared with."""
    values = attempt.values
    if base is None:
        return _earlier(attempt, new)
    metric, subject, period = base.labels.get("metric"), base.labels.get("subject"), base.labels.get("period")
    if (bound := attempt.so_far.of(base.figure)) and (metric or bound.quantities[0].metric in ("", new.metric)):
        return bound.quantities[:4]
    if base.goal:
        return _goals(attempt, new)
    if base.average and new.subject and not base.labels:
        return values.like(new, values.select([new.metric], WHOLE, _own_span(new)))
    if not base.labels or (period and period.value.shift is not None and not subject and not period.value.spans):
        return _earlier(attempt, new, period.value.shift if period else 0)
    metrics = frozenset([new.metric] if not metric or new.metric in metric.value else metric.value)
    subjects = subject.value if subject else frozenset({new.subject})
    found = values.select(metrics, subjects, period.value.spans if period else _own_span(new))
    if subjects == WHOLE and not (new.subject or period) and new.span:
        # For the campaign's own value, 전체 is the period that its days lie in.
        found += (
            q for q in values.select(metrics, WHOLE, None) if q.span and q.span.start <= new.span.start <= q.span.end
        )
    is_group = (subject and len(subject.value or (0, 0)) > 1) or (period and len(period.value.spans) > 1)
    if not found or is_group:
        together = subjects or frozenset({new.subject})
        when = period.value if period else attempt.claim.labels.when
        found += values.worked_out(Labels(metrics, subjects, when, together=together))
    found = values.like(new, [q for q in found if (q.metric, q.subject, q.span) != (new.metric, new.subject, new.span)])
    return found + (_earlier(attempt, new, period.value.shift) if period and period.value.shift and not subject else [])


def misdirection(attempt: Attempt, new: Quantity) -> str:
    """Return an objection if the order or the direction stated with a value is false, else an empty string."""
    source, direction = attempt.source, attempt.claim.direction
    others = [q for q in source.quantities if same_kind(q.unit, new.unit)] if source else []
    if others and all((q.subject, q.metric) == (new.subject, new.metric) and q.span for q in others):
        if not any(_precedes(q, new) for q in others):
            return f"앞뒤 순서가 맞지 않습니다. {named(others[0])}, {named(new)}입니다."
        others = [q for q in others if _precedes(q, new)]
    if not direction or direction.borrowed or direction.role in ACTIONS:
        return ""
    base, sign = direction.base, sign_of(direction, new.metric, attempt.ctx.glossary)
    rivals = [
        q
        for q in attempt.so_far.quantities
        if (q.metric, q.span) == (new.metric, new.span) and q.subject != new.subject
    ]
    if direction.of:
        given = [new, *(q for q in rivals if q.subject)]
        if len(own := [q for q in given if q.subject in direction.of]) != 1:
            return ""
        new, others = own[0], [q for q in given if q is not own[0]]
    elif direction.role not in CHANGES:
        is_known = base and (base.labels or base.figure or base.goal or (base.average and new.subject))
        others = _bases(attempt, new, base) if is_known else rivals if direction.is_relative and not base else []
    elif not others and base and ("period" in base.labels or base.figure):
        others = _bases(attempt, new, base)
    elif not others:
        # It may have moved since the period before, since a value just given, or with 까지, since any earlier one.
        others = _earlier(attempt, new, 0 if attempt.claim.token.gap.startswith("까지") else None)
        others += [
            q
            for q in attempt.so_far.quantities
            if (q.metric, q.subject) == (new.metric, new.subject) and _precedes(q, new)
        ]
    others = [q for q in others if same_kind(q.unit, new.unit)]
    holds = not sign or not others or any((new.value - other.value) * sign > 0 for other in others)
    return "" if holds else _turned(others[0], new)


def _turned(base: Quantity, new: Quantity) -> str:
    return f"방향이 맞지 않습니다. {named(base)}, {named(new)}입니다."


def _with_no_base(attempt: Attempt, news: list[Quantity]) -> Iterator[Pair]:
    """Yield pairs for a difference that names no base: against another subject, or a figure just given."""
    claim, values, given = attempt.claim, attempt.values, attempt.so_far.quantities
    stated = [q for q in given if not q.evidence or (q.fact and q.fact.kind == "goal")]
    stated += (as_quantity(quote.figure, "말씀하신") for quote in attempt.ctx.given.all[-RECENT:] if claim.base)
    if claim.labels.subjects and None not in claim.labels.subjects:
        news = [q for q in news if q.subject in claim.labels.subjects or q.parts]
    rivals = claim.labels.together.union(attempt.outline.subjects, (q.subject for q in given if q.metric))
    over_time = claim.direction and claim.direction.role in CHANGES
    for new in news:
        yield from ((new, other, True) for other in stated)
        others = [] if over_time else values.like(new, values.select([new.metric], None, _own_span(new)))
        is_duel = new.subject and sum(q.subject is not None for q in others) == 2
        for other in (
            q
            for q in given
            if q.metric == new.metric and q is not new and (q.span, q.subject) != (new.span, new.subject)
        ):
            if not over_time:
                yield new, other, claim.labels.subjects is not None and other.subject not in claim.labels.subjects
            elif other.subject == new.subject:
                yield (other, new, True) if _precedes(new, other) else (new, other, True)
        spans = frozenset(q.span for q in given if q.span and q.span != new.span)
        if claim.dated and not over_time and spans:
            yield from ((new, other, True) for other in values.select([new.metric], frozenset({new.subject}), spans))
        for other in others:
            if other.subject != new.subject and (other.subject in rivals or (is_duel and other.subject)):
                yield new, other, claim.labels.subjects is not None and other.subject not in claim.labels.subjects


def pairs(attempt: Attempt) -> Iterator[Pair]:
    """Yield the pairs of values that a difference may be between, the likeliest first."""
    claim, values, labels = attempt.claim, attempt.values, attempt.claim.labels
    base = (claim.direction and claim.direction.base) or claim.base
    levels = [(each, bound.quantities[0]) for each, bound in attempt.so_far.in_passage if bound.is_level]
    levels = [(each, q) for each, q in levels if labels.metrics is None or q.metric in labels.metrics]
    if len(levels) > 1 and not (base and (base.goal or base.figure or "subject" in base.labels)):
        (_, first), (later, second) = levels[-2:]
        is_own = labels.subjects is None or first.subject in labels.subjects
        if (first.metric, first.subject) == (second.metric, second.subject) and is_own:
            yield (first, second, True) if _precedes(second, first) else (second, first, True)
            # A column of differences is between the columns beside it.
            if (later.source or (claim.is_cell and len(levels) == 2)) and not (base and not claim.is_cell):
                return
        elif first.metric == second.metric and first.span == second.span and claim.is_cell and not base:
            for new, other in ((first, second), (second, first)):
                yield (
                    new,
                    other,
                    bool(labels.subjects and new.subject in labels.subjects and other.subject not in labels.subjects),
                )
            return
    # In "전주 A에서 5% 내린 B" the period in force is the earlier one.
    for each, start in levels[-1:]:
        if each.is_source and each.labels.when == labels.when:
            series = values.select([start.metric], frozenset({start.subject}), None)
            yield from ((later, start, True) for later in series[:_MOST_VALUES] if _precedes(start, later))
    found = [*values.facts(labels), *values.worked_out(labels)]
    period = base.labels.get("period") if base else None
    # A period that was only inherited gives way to those that the cited evidence compares.
    if not claim.dated and not any(_earlier(attempt, q) for q in found[:4]):
        found += values.facts(replace(labels, when=None))
    if base is None and (labels.when is None or len(labels.when.spans) > 1):
        found += [q for _, q in levels]
    elif period and labels.when and labels.when.spans <= period.value.spans:
        found += values.facts(replace(labels, when=None))
    of_shares = "share" in claim.mentioned or claim.figure.unit == "point"
    news = [q for q in values.views(claim, found[:_MOST_VALUES]) if q.view != "share" or of_shares]
    starts = {bound.quantities[0].span for each, bound in attempt.so_far.in_passage if each.is_source}
    for new in news:
        others = _bases(attempt, new, base)[:20] + (_earlier(attempt, new) if base and claim.base_is_old else [])
        # A change goes on between the periods that the last "A에서 B로" was between.
        if starts and (not base or claim.base_is_old):
            others += (q for q in _earlier(attempt, new, 0) if q.span in starts)
        yield from ((new, other, True) for other in others)
    if not base or claim.base_is_old or not (base.figure or base.goal or base.labels):
        yield from _with_no_base(
            attempt,
            [
                *news[:12],
                *(q for q in attempt.so_far.quantities if q.metric in (labels.metrics or [q.metric]) and q.metric),
            ],
        )


def _may_compare(attempt: Attempt) -> bool:
    """Whether a word or a sign shows that the figure may be a difference, and not just a value."""
    claim, figure, direction = attempt.claim, attempt.claim.figure, attempt.claim.direction
    is_rate = claim.named and any(attempt.ctx.units.get(metric) in RATES for metric in claim.labels.metrics or ())
    is_multiple = figure.unit == "multiple" and not is_rate
    if figure.sign or figure.fraction or figure.unit == "point" or is_multiple or "difference" in claim.mentioned:
        return True
    if direction:
        # "A로 올랐다" gives the new value.
        return direction.sized or direction.borrowed or not (claim.named or claim.source) or figure.unit in _RELATIVE
    after_a_pair = claim.token.depth or any(each.source for each, _ in attempt.so_far.in_passage[-1:])
    return bool(claim.base or "goal" in claim.mentioned or (after_a_pair and not claim.named))


def _share_of_a_change(attempt: Attempt) -> Bound | None:
    """Bind a figure that is one subject's share of the total change, as in "줄어든 매출의 82%가 네이버 몫입니다"."""
    claim, values = attempt.claim, attempt.values
    if claim.figure.unit != "percent" or "contribution" not in claim.mentioned:
        return None
    for part in values.facts(claim.labels)[:20]:
        wholes = values.select([part.metric], WHOLE, _own_span(part))[:1] if part.subject else []
        for whole in wholes if attempt.ctx.glossary.entry(part.metric).adds else ():
            for part_before, whole_before in zip(_earlier(attempt, part), _earlier(attempt, whole), strict=False):
                own, change = part.value - part_before.value, whole.value - whole_before.value
                if change and claim.figure.states(share := own / change, (100,)):
                    working = f"({named(part)} − {written(part_before)}) ÷ ({named(whole)} − {written(whole_before)})"
                    found = Quantity("", None, None, share, "ratio", part.evidence)
                    return Bound("derived", f"{working} = {share:.1%}", [found], part.evidence)
    return None


def compared(attempt: Attempt) -> Bound | None:
    claim, figure, direction = attempt.claim, attempt.claim.figure, attempt.claim.direction
    says_how_much = figure.sign or (direction and direction.sized and not figure.fraction)
    is_sized = figure.sign or (direction and (direction.sized or direction.borrowed))
    says_what_part = figure.fraction or figure.hedge in ("over", "under") or claim.otherwise
    for new, base, ordered in pairs(attempt) if _may_compare(attempt) else ():
        base = replace(base, unit=new.unit) if base.unit == "bare" else base
        sign = figure.sign or sign_of(direction, new.metric, attempt.ctx.glossary)
        # "목표까지 569원을 더 낮춰야" says what is left to do.
        ordered = ordered and not (direction and direction.role in ACTIONS and not base.span)
        for result, is_size in differences(new, base, figure):
            misread = bool(
                (says_what_part and not (sign and is_sized))
                if is_size
                else (says_how_much and figure.unit == "percent")
            )
            # A ROAS that rose by 240%p did not become 2.4배.
            misread |= is_size and figure.unit == "multiple" and not (says_how_much or "difference" in claim.mentioned)
            if misread or (new.fact and new.fact is base.fact):
                continue
            if ordered and sign * (new.value - base.value) < 0:
                attempt.objection = _turned(base, new)
            else:
                value = Quantity("", None, None, abs(result.value), result.unit, new.evidence, None, "차이")
                return Bound("derived", str(result), [value], new.evidence or base.evidence)
    return _share_of_a_change(attempt)
