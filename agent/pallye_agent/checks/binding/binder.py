"""Binding each figure of a text to one fact, or telling the model what the figure really is."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from operator import attrgetter

from pallye_agent.checks.binding import measurements
from pallye_agent.checks.binding.bound import RECENT, Attempt, Bound, BoundFigures, Checked, Outline, Unbound
from pallye_agent.checks.binding.claims import Claim
from pallye_agent.checks.binding.comparisons import compared
from pallye_agent.checks.binding.dates import Calendar
from pallye_agent.checks.binding.derivation import as_quantity, named
from pallye_agent.checks.binding.figures import scales
from pallye_agent.checks.binding.quotations import contradicts, is_forecast, quoted
from pallye_agent.checks.binding.reading import Passage, Reader
from pallye_agent.checks.binding.sentences import Mark
from pallye_agent.checks.binding.sources import CheckContext, Quantity
from pallye_agent.checks.binding.statements import missed_goal, wrong_rank, wrong_side
from pallye_agent.checks.binding.values import Values
from pallye_agent.checks.binding.workings import combined, concluded
from pallye_agent.contracts.printing import describe


def explained(attempt: Attempt) -> Unbound:
    claim, figure, ctx, cited = attempt.claim, attempt.claim.figure, attempt.ctx, attempt.cited
    forecasts = (q.fact for s in attempt.values.sources for q in s.special[:20] if q.fact and q.fact.kind == "forecast")
    ends = [
        f for f in forecasts if any(figure.states(end or 0, scales(f.unit, figure.unit)) for end in (f.low, f.high))
    ]
    if ends or is_forecast(attempt):
        known = (
            f" 근거의 범위는 {describe(ends[0])}입니다."
            if ends
            else " 목표나 기준으로 제안하는 수치라면 [plan]을 답니다."
        )
        return Unbound(
            "point_forecast", f"예측은 forecast_range가 낸 범위(하한~상한)에 지표와 기간을 붙여 말합니다.{known}"
        )
    if attempt.objection:
        return Unbound("mental_arithmetic", attempt.objection)
    sources = [*attempt.values.sources, *ctx.latest_sources] if figure.hedge in ("exact", "about") else []
    stated = [quantity for source in sources for quantity in source.stated_by(figure)]
    # Among hundreds of facts, a round figure equals one of another metric by chance.
    stated = [q for q in stated if q.metric in (claim.labels.metrics or ()) or figure.is_precise]
    really = sorted(stated, key=lambda quantity: quantity.metric not in (claim.labels.metrics or ()))[:1]
    is_a_change = figure.sign or (claim.direction and claim.direction.sized)
    is_one_fact = claim.named and claim.labels.subjects and not claim.cues & {"total", "average"}
    meant = attempt.values.facts(claim.labels)[:1] if is_one_fact else []
    parts = [f"근거에서 이 값은 {named(q)} [{q.evidence}]입니다." for q in really]
    parts += [f"문장이 가리키는 값은 {named(q)} [{q.evidence}]입니다." for q in meant if q not in really]
    if not cited:
        parts.append("인용이 없습니다. 잰 값에는 근거 ID를, 제안에는 [plan]을, 일반 지식에는 [general]을 답니다.")
    elif really:
        parts.append("값을 고치거나, 맞는 값이라면 그 날짜와 이름과 지표를 수치 바로 앞에 쓰세요.")
    else:
        parts.insert(0, "인용한 근거에 없고, 거기서 계산되지도 않는 수치입니다.")
    if cited and is_a_change and figure.unit in ("percent", "point"):
        parts.append("증감률(%)은 견주는 기준값으로 나눈 것이고, 두 비율의 차이는 %p로 씁니다.")
    return Unbound("mental_arithmetic", " ".join(parts))


_DECLARED: dict[Mark, str] = {
    "plan": "컨설턴트가 제안한 수치입니다. 실적이나 예측이 아니고, 데이터로 확인하지 않았습니다.",
    "general": "일반적으로 알려졌다는 수치입니다. 이 캠페인의 데이터로 확인하지 않았습니다.",
}
_is_base = attrgetter("token.is_base")
_MOST_CITED = 12
_MOST_CONCLUSIONS = _MOST_JUDGED = 10


def _is_a_past_result(attempt: Attempt) -> bool:
    """Whether a figure under both a citation and a mark is plainly given as measured."""
    claim, when = attempt.claim, attempt.claim.labels.when
    is_past = claim.dated and when is not None and not when.future and not when.vague
    return claim.cited and is_past and claim.figure.hedge in ("exact", "about") and contradicts(attempt)


class _Binder:
    def __init__(self, ctx: CheckContext, calendar: Calendar, cited: Iterable[str], outline: Outline) -> None:
        self._ctx, self._calendar, self._outline, self._so_far = ctx, calendar, outline, BoundFigures()
        self._values_in_order: list[Quantity] = []
        self._unbound: list[tuple[Attempt, list[tuple[Claim, Bound | Unbound]], int, int]] = []
        self._cited_anywhere = self._with_facts(cited)
        self._values_of: dict[tuple[str, ...], Values] = {}

    def _with_facts(self, names: Iterable[str]) -> list[str]:
        evidence = self._ctx.evidence
        return [name for name in dict.fromkeys(names) if name in evidence and evidence[name].facts][-_MOST_CITED:]

    def _values(self, names: list[str]) -> Values:
        """The facts of these items. Sentences that cite the same ones share them."""
        ctx, key = self._ctx, tuple(dict.fromkeys(names))
        if key not in self._values_of:
            everywhere = ctx.latest_sources if ctx.facts else []
            self._values_of[key] = Values(ctx.sources(key), ctx.glossary, self._calendar.latest, everywhere)
        return self._values_of[key]

    def _among_facts(self, attempt: Attempt, own: Values, mark: Mark | None) -> Bound | Unbound | None:
        claim, widest, found = attempt.claim, attempt.values, None
        # "100회를 넘으면" is true of many values, so a text that gives that threshold is the likelier source.
        if claim.figure.hedge in ("over", "under") and (found := quoted(attempt)) and found.status == "user":
            found = None
        elif (
            (claim.token.is_base or not (claim.named or claim.direction))
            and (said := quoted(attempt))
            and said.status == "user"
            and said.quantities[0].value == claim.figure.value
        ):
            found = said if not claim.figure.is_precise else None
        if claim.cited or not mark or (attempt.cited and not claim.mark):
            # A fact that is cited anywhere in the text will do, since its labels have to match too.
            scopes = (widest,) if len(own.sources) == len(widest.sources) else (own, widest)
            for attempt.values in scopes:
                found = found or measurements.value(attempt) or measurements.other_fact(attempt)
            for attempt.values in scopes:
                found = found or compared(attempt)
        found = found or quoted(attempt)
        if found and (objection := wrong_side(attempt, found)):
            return Unbound("mental_arithmetic", objection)
        if found or mark or attempt.objection:
            return found
        return combined(attempt, self._so_far.quantities) or measurements.only_reading(replace(attempt, values=own))

    def _outcome(self, attempt: Attempt, own: Values) -> Bound | Unbound | None:
        claim, sentence, widest = attempt.claim, attempt.passage.sentence, attempt.values
        mark = claim.mark or (None if claim.cited and not sentence.is_proposal else sentence.mark)
        if found := self._among_facts(attempt, own, mark) if self._ctx.facts else quoted(attempt):
            return found
        if mark and not _is_a_past_result(attempt):
            return Bound(mark, _DECLARED[mark], [as_quantity(claim.figure, "제안한")])
        if claim.figure.fraction:
            is_said_of_data = (
                claim.named or claim.direction or claim.base or any(c.source for c in attempt.passage.claims[:RECENT])
            )
            if not (claim.cited and claim.labels.metrics and is_said_of_data and widest.facts(claim.labels)):
                return None
        return explained(attempt)

    def check(self, passage: Passage, cites: Collection[str]) -> Checked:
        outcomes: list[tuple[Claim, Bound | Unbound]] = []
        self._so_far.next_passage(passage.sentence.kind)
        if not passage.claims:
            return Checked(passage, outcomes)
        cited = [*passage.sentence.citations[-50:], *cites]
        own = widest = self._values(names := self._with_facts(cited) if self._ctx.facts else [])
        if self._cited_anywhere:
            widest = self._values(names + self._cited_anywhere)
        # A value is checked against what it is compared with, wherever that stands.
        for claim in sorted(passage.claims, key=_is_base, reverse=True):
            attempt = Attempt(claim, passage, cited, widest, self._ctx, self._calendar, self._so_far, self._outline)
            if found := self._outcome(attempt, own):
                outcomes.append((claim, found))
            if isinstance(found, Bound):
                self._so_far.add(claim, found)
                self._values_in_order.append(found.quantities[0])
            elif (
                found
                and (found.failure == "mental_arithmetic" or (claim.figure.ranged and "total" in claim.mentioned))
                and attempt.values.sources
                and not attempt.objection
            ):
                self._unbound.append((attempt, outcomes, len(outcomes) - 1, len(self._values_in_order)))
        for place, (claim, found) in enumerate(outcomes[:_MOST_JUDGED]) if widest.sources else ():
            if isinstance(found, Bound) and found.is_level:
                attempt = Attempt(claim, passage, cited, widest, self._ctx, self._calendar, self._so_far, self._outline)
                if objection := wrong_rank(attempt, found) or missed_goal(attempt, found):
                    outcomes[place] = (claim, Unbound("mental_arithmetic", objection))
        return Checked(passage, outcomes)

    def bind_conclusions(self) -> None:
        """Retry unbound figures against later ones, since an answer gives its conclusion before its support."""
        for attempt, outcomes, place, position in self._unbound[:_MOST_CONCLUSIONS]:
            own = [each.quantities[0] for _, each in outcomes[:place] if isinstance(each, Bound) and each.is_level]
            around, following = (self._values_in_order[max(0, position - back) : position + RECENT] for back in (2, 0))
            if found := combined(attempt, around) or concluded(attempt, [own, *self._so_far.blocks], following):
                outcomes[place] = (attempt.claim, found)


def _place(outcome: tuple[Claim, Bound | Unbound]) -> int:
    return outcome[0].token.start


def _read_and_bind(
    text: str, ctx: CheckContext, cites: Collection[str], proposals: Collection[int], running: bool
) -> tuple[list[Checked], bool]:
    reader, calendar = Reader(ctx, running), ctx.calendar(running)
    # A workspace's check may read any figure's labels.
    passages = reader.read(text, needs_labels=bool(ctx.checks))
    for passage in passages if proposals else ():
        if passage.sentence.line in proposals:
            passage.sentence.mark, passage.sentence.is_proposal = passage.sentence.mark or "plan", True
    cited = [*cites, *(name for passage in passages for name in passage.sentence.citations)] if ctx.facts else []
    binder = _Binder(ctx, calendar, cited, Outline(passages, reader, bool(cites)))
    checked = [binder.check(passage, cites) for passage in passages]
    binder.bind_conclusions()
    for each in checked:
        each.outcomes.sort(key=_place)
    return checked, reader.may_be_running


def _faults(checked: list[Checked]) -> int:
    return sum(isinstance(found, Unbound) for each in checked for _, found in each.outcomes)


def bind(text: str, ctx: CheckContext, cites: Collection[str] = (), proposals: Collection[int] = ()) -> list[Checked]:
    """Bind every figure in `text`. `cites` cover all of it, and the lines numbered in `proposals` need no [plan]."""
    checked, may_be_running = _read_and_bind(text, ctx, cites, proposals, running=False)
    # With no date to go by, the latest week is 지난주, unless the text takes it for 이번 주 throughout.
    if may_be_running and _faults(checked):
        return min(checked, _read_and_bind(text, ctx, cites, proposals, running=True)[0], key=_faults)
    return checked
