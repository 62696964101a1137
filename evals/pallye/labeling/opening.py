"""Opening a session in a workspace."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from secrets import token_urlsafe

from pallye.labeling.draw import Pool, draw
from pallye.labeling.pool import live_items, run_items, scripted_items
from pallye.labeling.session import Seat, Session, save_session
from pallye.labels.label import Item, Kind
from pallye.labels.store import LabelStore
from pallye.runs.runner import run_name
from pallye.suite.suite import load_suite
from pallye_agent.errors import InputError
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


def rater_name(name: str) -> str:
    """One spelling for one person, and a safe name for their file."""
    plain = "-".join(unicodedata.normalize("NFC", name).casefold().replace(".", " ").split())
    if not re.fullmatch(r"\w[\w-]{0,39}", plain):
        raise InputError(f"--rater {name!r}: use up to 40 letters, digits, - and _")
    return plain


def open_session(workspace: Workspace, plan: Plan) -> Session:
    suite, agent, store, random = (
        load_suite(workspace),
        Agent.load(workspace),
        LabelStore(workspace.labels),
        Random(plan.seed),
    )
    labels, shown = store.current(), store.shown()

    def scripted(besides: Collection[str]) -> Iterator[Item]:
        cases = [case for case in suite.cases if case.id not in besides and not case.precedent]
        return scripted_items(random.sample(cases, len(cases)), suite, agent, random)

    covered = {
        label.case
        for key, given in labels.items()
        for label in given
        if (label.kind, label.draw) == (plan.kind, "random")
        and key not in shown
        and (
            not plan.scored
            or (label.scores and all(label.is_on(r) for n, r in suite.rubrics.items() if n in label.scores))
        )
    }
    real = [*run_items(workspace, suite), *live_items(workspace, suite)]
    labelled = {key: item for key in labels if (item := store.item(key))}
    pool = Pool(real, scripted, labels, labelled, covered, suite.rubrics)
    seats = draw(pool, plan.raters, plan.size, min(plan.targeted, plan.size), plan.scored, random)
    if not all(seats.values()):
        raise InputError("there is nothing left to label; run `pallye eval` with a model, or ask it some questions")
    session = Session(
        format=1,
        name=run_name(),
        kind=plan.kind,
        rubrics=suite.rubrics,
        reasons=workspace.settings.labeling.reasons,
        drawn={each.item.id: each for items in seats.values() for each in items},
        seats={r: Seat(token=token_urlsafe(18), items=[each.item.id for each in items]) for r, items in seats.items()},
    )
    save_session(workspace, session)
    return session
