"""Opening a session in a workspace."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from secrets import token_urlsafe

from pallye.labeling.draw import Pool, draw
from pallye.labeling.pool import live_items, run_items, scripted_items
from pallye.labeling.session import Seat, Session, read_sessions, save_session
from pallye.labels.label import Item, Kind
from pallye.labels.store import LabelStore
from pallye.runs.runner import run_name
from pallye.suite.suite import Suite, load_suite
from pallye_agent.errors import InputError
from pallye_agent.judge.rubric import Rubric
from pallye_agent.turn.agent import Agent
from pallye_agent.workspace.layout import Workspace


@dataclass(frozen=True)
class Plan:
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


def _pool(workspace: Workspace, suite: Suite, plan: Plan, random: Random) -> Pool:
    agent, store, rubrics = Agent.load(workspace), LabelStore(workspace.labels), _asked(suite, plan.dimensions)
    labels, shown = store.current(), store.shown()
    # No rater gets an answer in two sessions, since closing one of them may show the judge's score.
    seats = (seat for each in read_sessions(workspace) for rater, seat in each.seats.items() if rater in plan.raters)
    held = {key for seat in seats for key in seat.items}

    def suits(item: Item) -> bool:
        return item.id not in held and bool(rubrics.keys() & item.dimensions)

    def scripted(besides: Collection[str]) -> Iterator[Item]:
        cases = [case for case in suite.cases if case.id not in besides and not case.precedent]
        return filter(suits, scripted_items(random.sample(cases, len(cases)), suite, agent, random))

    covered = {
        label.case
        for key in labels.keys() - shown
        for label in labels[key]
        if (label.kind, label.draw) == (plan.kind, "random")
        and (not plan.scored or all(map(label.is_on, rubrics.values())))
    }
    real = list(filter(suits, [*run_items(workspace, suite), *live_items(workspace, suite)]))
    labelled = {key: item for key in labels if (item := store.item(key)) and suits(item)}
    return Pool(real, scripted, labels, labelled, covered, rubrics)


def open_session(workspace: Workspace, plan: Plan) -> Session:
    suite, random = load_suite(workspace), Random(plan.seed)
    pool = _pool(workspace, suite, plan, random)
    seats = draw(pool, plan.raters, plan.size, min(plan.targeted, plan.size), plan.scored, random)
    if not all(seats.values()):
        raise InputError("there is nothing left to label; run `pallye eval` with a model, or ask it some questions")
    session = Session(
        format=1,
        name=run_name(),
        kind=plan.kind,
        rubrics=dict(pool.rubrics),
        reasons=workspace.settings.labeling.reasons,
        drawn={each.item.id: each for items in seats.values() for each in items},
        seats={r: Seat(token=token_urlsafe(18), items=[each.item.id for each in items]) for r, items in seats.items()},
    )
    save_session(workspace, session)
    return session
