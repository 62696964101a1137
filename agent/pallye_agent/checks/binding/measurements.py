"""Figures that state a fact: a value of a metric, a goal, a contribution or an end of a range."""

from collections.abc import Iterator
from dataclasses import replace

from pallye_agent.checks.binding.bound import Attempt, Bound
from pallye_agent.checks.binding.claims import Labels
from pallye_agent.checks.binding.comparisons import misdirection, sign_of
from pallye_agent.checks.binding.derivation import named
from pallye_agent.checks.binding.figures import Figure, scales
from pallye_agent.checks.binding.lexicon import Slot, lexicon
from pallye_agent.checks.binding.links import CHANGES, labelled
from pallye_agent.checks.binding.sources import MOST_CANDIDATES, UNNAMED, Quantity
from pallye_agent.contracts.facts import CALCULATED, Fact
from pallye_agent.contracts.printing import describe

_MOST_TOKENS = _REACH = 60


def _states(figure: Figure, quantity: Quantity) -> bool:
    return figure.sign * quantity.value >= 0 and figure.states(quantity.value, scales(quantity.unit, figure.unit))


def _labels_in_a_change(attempt: Attempt) -> Labels:
    """Return the claim's labels, widened to any period for "지난주 A에서 B로", where order decides which is 지난주."""
    claim, labels = attempt.claim, attempt.claim.labels
    counts_back = labels.when and labels.when.shift is not None and not claim.source
    is_open = claim.is_source and not claim.has_own_period and not counts_back
    follows = claim.source and claim.source.labels.when == labels.when and attempt.source and attempt.source.anchored
    # The two values of a change that names no period say which periods they are.
    is_undated = claim.source and not claim.dated and labels.when and not attempt.values.facts(labels)
    return (
        replace(labels, also=attempt.calendar.past)
        if is_open or follows or is_undated or (claim.figure.ranged and labels.subjects)
        else labels
    )


def _holds_for_all(attempt: Attempt, match: Quantity) -> bool:
    """Whether a value given for "A와 B" is true of each of them. A sum, or one subject's value, always passes."""
    if not attempt.claim.labels.every or not match.subject or match.parts:
        return True
    alike = attempt.values.select([match.metric], attempt.claim.labels.subjects, match.span and frozenset({match.span}))
    return all(_states(attempt.claim.figure, quantity) for quantity in alike if quantity.subject)


def _is_of_so_many(attempt: Attempt, match: Quantity) -> bool:
    """Whether `match` fits "세 소재": three ads each have its value, or it totals a campaign of at most three."""
    claim, count = attempt.claim, attempt.claim.counted
    if not count or claim.labels.subjects is not None or not match.fact or claim.figure.hedge not in ("exact", "about"):
        return True
    rows = {q.subject: q for q in attempt.values.select([match.metric], None, match.span and frozenset({match.span}))}
    rows.pop(None, None)
    return sum(_states(claim.figure, q) for q in rows.values()) >= count if match.subject else len(rows) <= count


def _has_its_basis(attempt: Attempt, matches: list[Quantity]) -> bool:
    """Whether the VAT basis named beside a spend is that of a match, where the evidence gives both bases."""
    patterns = lexicon(attempt.ctx.glossary).vat
    if not (given := {q.fact.basis: q for q in matches if q.fact and q.fact.basis in patterns}):
        return True
    token, text = attempt.claim.token, attempt.passage.text.text
    # Its own phrase runs from the figure before it to the end of a bracket straight after it.
    start = max(
        (t.end for t in attempt.passage.tokens_before(token) if t.kind == "figure"), default=token.start - _REACH
    )
    end = text.find(")", token.end, token.end + _REACH) if text.startswith("(부가세", token.end) else token.end
    said = {basis for basis, words in patterns.items() if words.search(text, max(0, start), max(end, token.end))}
    if len(said) == 1 and said.isdisjoint(given):
        attempt.objection = f"부가세 기준이 맞지 않습니다. 이 값은 {named(given.popitem()[1])}입니다."
        return False
    return True


def _goes_on(attempt: Attempt, match: Quantity) -> bool:
    """Whether `match` keeps the previous figure's subject and metric, where the sentence names no new one."""
    claim, source = attempt.claim, attempt.source
    if source and claim.source and source.is_level and "bound" not in claim.mentioned:
        before = claim.source.labels
        same_metric = before.metrics == claim.labels.metrics or not claim.named
        same_subject = before.subjects == claim.labels.subjects and not claim.is_listed
        if not any(
            (q.metric == match.metric or not same_metric) and (q.subject == match.subject or not same_subject)
            for q in source.quantities
        ):
            return False
    for earlier, bound in attempt.so_far.in_passage[-1:]:
        is_plain = bound.is_level and not (earlier.token.is_base or claim.token.is_base or claim.figure.ranged)
        # Two values of one metric and period can only be two subjects'.
        is_plain = is_plain and (bound.quantities[0].metric, bound.quantities[0].span) != (match.metric, match.span)
        is_plain = is_plain and not earlier.token.gap.lstrip().startswith(("중", "가운데"))
        if (
            is_plain
            and claim.labels.subjects
            and earlier.labels.subjects == claim.labels.subjects
            and not claim.is_listed
        ):
            return bool(match.parts) or any(q.subject == match.subject or q.parts for q in bound.quantities)
    return True


def _goes_as_said(attempt: Attempt, match: Quantity) -> bool:
    if not (attempt.claim.direction or attempt.claim.source):
        return True
    # Evidence that is not cited can still show a direction to be false.
    sources = list(dict.fromkeys([*attempt.values.sources, *attempt.ctx.latest_sources]))
    objection = misdirection(replace(attempt, values=attempt.values.over(sources)), match)
    attempt.objection = objection or attempt.objection
    return not objection


def _may_be_a_level(attempt: Attempt) -> bool:
    claim, figure, direction = attempt.claim, attempt.claim.figure, attempt.claim.direction
    # "3만 원 올랐다" says by how much, but "매출 3만 원을 올렸다" gives the revenue.
    earned = direction and direction.role == "raised" and claim.token.gap[:1] in ("을", "를")
    is_size = direction and direction.sized and direction.role in CHANGES and not claim.source and not earned
    # "A의 ROAS는 B의 3배" is a ratio of two values, though a ROAS is written in 배 too.
    of_another = claim.base and "subject" in claim.base.labels and None not in (claim.labels.subjects or [None])
    is_times = figure.unit == "multiple" and attempt.passage.text.text.endswith(("의 ", "의 약 "), 0, claim.token.start)
    if of_another and is_times:
        return False
    return not (is_size or figure.sign > 0 or figure.unit == "point" or claim.cues & {"goal", "forecast"})


def value(attempt: Attempt) -> Bound | None:
    claim, figure, values = attempt.claim, attempt.claim.figure, attempt.values
    if not _may_be_a_level(attempt):
        return None
    is_a_part = figure.fraction and claim.base and not claim.base_is_old and figure.text[-1] not in "번회건명"
    for labels in filter(None, (_labels_in_a_change(attempt), claim.otherwise)):
        for found in (values.facts, values.worked_out):
            # "전주의 절반" is a part of something, and no value of its own.
            views = (q for q in values.views(claim, found(labels)) if q.view == "share" or not is_a_part)
            # With an ad taken out, it is not the whole campaign's.
            views = (q for q in views if q.subject or not (labels.without and labels.subjects is None))
            stated = (q for q in views if _states(figure, q) and _goes_on(attempt, q))
            matches = [q for q in stated if _holds_for_all(attempt, q) and _is_of_so_many(attempt, q)]
            if (matches := [q for q in matches if _goes_as_said(attempt, q)]) and _has_its_basis(attempt, matches):
                return _level(attempt, matches)
    return None


def _level(attempt: Attempt, matches: list[Quantity]) -> Bound:
    first, labels = matches[0], attempt.claim.labels
    anchored = not labels.when or any(q.span in labels.when.spans or q.span in labels.also for q in matches)
    return Bound(
        "measured" if first.fact else "derived",
        describe(first.fact) if first.fact else named(first),
        matches,
        first.evidence,
        is_level=True,
        anchored=anchored or bool(attempt.source and attempt.source.anchored),
    )


def _is_left_open(attempt: Attempt, slot: Slot, own: object) -> bool:
    """Whether the sentence names this subject or period, or names none and the text does."""
    given = list(labelled(attempt.passage.tokens[:_MOST_TOKENS], (slot,)))
    return any(own in each for each in given or [attempt.outline.named])


def only_reading(attempt: Attempt) -> Bound | None:
    """Bind a precise figure to the cited fact that it equals, if its labels match no fact and do not rule it out."""
    claim, figure, labels, values = attempt.claim, attempt.claim.figure, attempt.claim.labels, attempt.values
    if not figure.is_precise or figure.hedge != "exact" or not _may_be_a_level(attempt):
        return None
    everywhere = values.over([*values.sources, *attempt.ctx.latest_sources])
    if any(scales(quantity.unit, figure.unit) for quantity in everywhere.facts(labels)):
        return None
    is_ahead = labels.when and (labels.when.future or labels.when.spans - attempt.calendar.past)
    for quantity in (q for source in values.sources for q in source.stated_by(figure)):
        own = replace(labels, metrics=frozenset({quantity.metric}), subjects=frozenset({quantity.subject}))
        is_whose = labels.subjects is None or quantity.subject in labels.subjects
        # What was measured does not lie in a future that an earlier sentence spoke of.
        is_when = quantity in values.facts(own) or (is_ahead and not claim.dated)
        if (
            (not claim.named or quantity.metric in (labels.metrics or ()))
            and (is_whose or _is_left_open(attempt, "subject", quantity.subject))
            and (is_when or _is_left_open(attempt, "period", quantity.span))
            and _goes_as_said(attempt, quantity)
        ):
            return _level(attempt, [quantity])
    return None


def _is_whose(labels: Labels, fact: Fact) -> bool:
    return (
        labels.subjects is None
        or fact.subject in labels.subjects
        or (fact.kind == "forecast" and UNNAMED in labels.subjects)
    )


def _states_a_part(attempt: Attempt, quantity: Quantity, fact: Fact) -> bool:
    """Whether the figure states this fact, which is a change given without its values or a contribution to one."""
    claim, figure, labels, direction = (
        attempt.claim,
        attempt.claim.figure,
        attempt.claim.labels,
        attempt.claim.direction,
    )
    sign = figure.sign or (
        sign_of(direction, quantity.metric, attempt.ctx.glossary) if direction and direction.sized else 0
    )
    if not (sign or figure.unit == "point" or claim.mentioned & {"contribution", "difference", "share"}):
        return False
    if fact.factor and labels.metrics is not None and fact.factor not in labels.metrics | claim.metrics_named:
        return False
    facts = attempt.ctx.evidence[quantity.evidence].facts
    # A contribution may go by either of the two periods that it lies between.
    spans = {each.span for each in facts[:MOST_CANDIDATES]} if fact.kind == "contribution" else {fact.span}
    if not _is_whose(labels, fact) or (labels.when and spans.isdisjoint(labels.when.spans | labels.also)):
        return False
    whole = facts[fact.of[0]].value if fact.of else None
    if whole and figure.unit == "percent" and figure.states(quantity.value / whole, (100,)):
        return True
    return sign * quantity.value >= 0 and figure.states(quantity.value, scales(fact.unit, figure.unit, True))


def _ends(attempt: Attempt, fact: Fact) -> Iterator[float]:
    """Yield the ends of the fact's range that the figure states. A lone end counts only if it is called a bound."""
    claim, figure, when = attempt.claim, attempt.claim.figure, attempt.claim.labels.when
    if not (figure.ranged or "bound" in claim.mentioned or figure.hedge in ("over", "under")):
        return
    if fact.kind == "forecast":
        elsewhen = claim.dated and when and fact.span not in when.spans
        as_past = claim.named and not claim.mentioned & {"forecast", "bound"}
        if (
            not attempt.outline.looks_ahead
            or not _is_whose(claim.labels, fact)
            or (elsewhen and when and (when.future or as_past))
        ):
            return
    rounded = figure if figure.hedge == "exact" else replace(figure, hedge="about")
    side = ("most" in claim.cues) - ("least" in claim.cues) or figure.ranged
    # Without signs, the range of a fall is written from the smaller fall to the larger.
    is_sorted = side and fact.kind != "verdict"
    for end in ((fact.low, fact.high)[side > 0],) if is_sorted else (fact.low, fact.high):
        if (
            end is not None
            and figure.sign * end >= 0
            and rounded.states(end, scales(fact.unit, figure.unit, fact.kind == "verdict"))
        ):
            yield end


def _stated(attempt: Attempt, quantity: Quantity, fact: Fact) -> float | None:
    claim, figure, metrics = attempt.claim, attempt.claim.figure, attempt.claim.labels.metrics
    if fact.kind in CALCULATED:
        fits = figure.sign * quantity.value >= 0 and figure.states(
            quantity.value, scales(fact.unit, figure.unit, fact.kind == "gap")
        )
        return quantity.value if fits else None
    # An ad's contribution is often given with no metric, after a clause about another.
    is_free = fact.kind == "contribution" and not (claim.named and fact.factor)
    if metrics is not None and not metrics & {quantity.metric, fact.factor} and not is_free:
        return None
    if fact.kind == "goal":
        fits = "goal" in claim.mentioned or not (claim.named or figure.ranged)
        return quantity.value if fits and _states(replace(figure, hedge="exact"), quantity) else None
    if fact.kind in ("change", "contribution"):
        return quantity.value if _states_a_part(attempt, quantity, fact) else None
    return next(_ends(attempt, fact), None)


def other_fact(attempt: Attempt) -> Bound | None:
    cited = (quantity for source in attempt.values.sources for quantity in source.special[:MOST_CANDIDATES])
    for quantity in (*attempt.ctx.goals, *cited):
        if (fact := quantity.fact) and (stated := _stated(attempt, quantity, fact)) is not None:
            found = [replace(quantity, value=stated)]
            return Bound("derived" if fact.kind in CALCULATED else "measured", describe(fact), found, quantity.evidence)
    return None
