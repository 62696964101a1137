"""Opening a session in a workspace."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from secrets import token_urlsafe

from pallye.labels.draw import Pool, draw
from pallye.labels.label import Item, Kind
from pallye.labels.session import LabelingSession, RaterQueue, read_sessions, save_session
from pallye.labels.store import LabelStore
from pallye.suite.case import Case
from pallye.suite.suite import Suite
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import run_name
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric

# Gives a scripted answer to each of these cases.
PlayScripts = Callable[[Sequence[Case], Random], Iterator[Item]]


@dataclass(frozen=True)
class SessionPlan:
    raters: Sequence[str]
    size: int
    targeted: int
    scored: bool
    kind: Kind
    seed: int | None
    dimensions: Sequence[str] = ()


def _asked(suite: Suite, names: Sequence[str]) -> dict[str, Rubric]:
    if unknown := set(names) - suite.rubrics.keys():
        raise InputError(f"--dimension: no rubric named {min(unknown)}; there is: {', '.join(suite.rubrics)}")
    return {name: suite.rubrics[name] for name in names} or suite.dimensions


def _pool(
    workspace: Workspace, suite: Suite, plan: SessionPlan, real: Iterable[Item], play: PlayScripts, random: Random
) -> Pool:
    store, rubrics = LabelStore(workspace.labels), _asked(suite, plan.dimensions)
    labels, shown = store.current(), store.shown()
    # No rater gets an answer in two sessions, since closing one of them may show the judge's score.
    seats = (seat for each in read_sessions(workspace) for rater, seat in each.seats.items() if rater in plan.raters)
    held = {key for seat in seats for key in seat.items}

    def suits(item: Item) -> bool:
        return item.id not in held and bool(rubrics.keys() & item.dimensions)

    def scripted(besides: Collection[str]) -> Iterator[Item]:
        cases = [case for case in suite.cases if case.id not in besides and not case.precedent]
        return filter(suits, play(random.sample(cases, len(cases)), random))

    covered = {
        label.case
        for key in labels.keys() - shown
        for label in labels[key]
        if (label.kind, label.draw) == (plan.kind, "random")
        and (not plan.scored or all(map(label.is_on, rubrics.values())))
    }
    labelled = {key: item for key in labels if (item := store.item(key)) and suits(item)}
    return Pool(list(filter(suits, real)), scripted, labels, labelled, covered, rubrics)


def draw_session(
    workspace: Workspace, suite: Suite, plan: SessionPlan, real: Iterable[Item], play: PlayScripts
) -> LabelingSession:
    """Draw a session from real answers and scripted ones, and save it."""
    random = Random(plan.seed)
    pool = _pool(workspace, suite, plan, real, play, random)
    seats = draw(pool, plan.raters, plan.size, min(plan.targeted, plan.size), plan.scored, random)
    if not all(seats.values()):
        raise InputError("there is nothing left to label; run `pallye eval` with a model, or ask it some questions")
    session = LabelingSession(
        format=1,
        name=run_name(),
        kind=plan.kind,
        rubrics=dict(pool.rubrics),
        reasons=workspace.settings.labeling.reasons,
        drawn={each.item.id: each for items in seats.values() for each in items},
        seats={
            r: RaterQueue(token=token_urlsafe(18), items=[each.item.id for each in items]) for r, items in seats.items()
        },
    )
    save_session(workspace, session)
    return session
