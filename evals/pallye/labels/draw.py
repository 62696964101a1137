"""Drawing a session: choosing its answers, and sharing them out among its raters."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from secrets import token_urlsafe
from statistics import fmean

from pallye.labels.session import DrawnItem, LabelingSession, RaterQueue, read_sessions, save_session
from pallye.labels.store import Draw, Item, Kind, Label, LabelStore
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import run_name
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric

# The share of each rater's items that the others get too.
_OVERLAP = 0.3
# Rho needs both weak and sound answers. A pool with this share of each needs no scripts.
_LEAST_OF_EACH = 0.2
# With the verdict and Enter, that is seven keys.
_MOST_DIMENSIONS = 5
_DISPUTED_GAP = 2


@dataclass(frozen=True)
class Pool:
    real: Sequence[Item]
    # Plays scripts for cases other than those given.
    scripted: Callable[[Collection[str]], Iterator[Item]]
    # What has been labelled so far, by item.
    labels: Mapping[str, list[Label]]
    labelled: Mapping[str, Item]
    # Cases that a random draw has already counted.
    covered: Collection[str]
    rubrics: Mapping[str, Rubric]


def _one_a_case(items: Iterable[Item], covered: Collection[str], random: Random) -> list[Item]:
    """Pick one answer per case, rotating among agents so that one with many runs does not crowd out the others."""
    by_case, turns = defaultdict(list), Counter[str]()
    for item in items:
        by_case[item.case].append(item)
    chosen = []
    for case in sorted(random.sample(list(by_case), len(by_case)), key=lambda case: case in covered):
        answers = by_case[case]
        chosen.append(min(random.sample(answers, len(answers)), key=lambda item: turns[item.agent]))
        turns[chosen[-1].agent] += 1
    return chosen


def _is_mixed(items: Sequence[Item], rubrics: Mapping[str, Rubric]) -> bool:
    """Whether enough of these answers passed their run, and enough failed it."""

    def passed(item: Item) -> bool:
        return item.passed_code and all(rubrics[n].passes(score) for n, score in item.graded.items() if n in rubrics)

    return bool(items) and _LEAST_OF_EACH <= fmean(map(passed, items)) <= 1 - _LEAST_OF_EACH


def _alternating(items: Sequence[Item], random: Random) -> Iterator[Item]:
    """Alternate answers that failed and passed the code checks, one a case, until either kind runs out."""
    shuffled, taken = random.sample(items, len(items)), set[str]()
    for kind in cycle([(i for i in shuffled if not i.passed_code), (i for i in shuffled if i.passed_code)]):
        if not (item := next((each for each in kind if each.case not in taken), None)):
            return
        taken.add(item.case)
        yield item


def _at_random(pool: Pool, count: int, taken: Collection[str], random: Random) -> list[Item]:
    """Draw `count` unlabelled items regardless of score. Scripts are a third unless real answers are mixed."""
    unlabelled = [item for item in pool.real if (key := item.id) not in pool.labels and key not in taken]
    real = _one_a_case(unlabelled, pool.covered, random)
    fresh = [item for item in real if item.case not in pool.covered]
    wanted = fresh[: count if _is_mixed(pool.real, pool.rubrics) else count - count // 3]
    # With real answers to spare, scripts take their cases first, so that the stored ones go further.
    besides = {*pool.covered, *(item.case for item in wanted if len(fresh) < count)}
    chosen = list(islice((i for i in pool.scripted(besides) if i.id not in pool.labels), count - len(wanted)))
    cases = {item.case for item in chosen}
    return chosen + [item for item in real if item.case not in cases][: count - len(chosen)]


def _in_question(item: Item, labels: Sequence[Label], rubrics: Mapping[str, Rubric]) -> int:
    """2 if raters or the judge dispute it, 1 if the judge was on the edge or passed what code failed, else 0."""
    scores = {name: [item.graded.get(name), *(label.scores.get(name) for label in labels)] for name in rubrics}
    known = [found for each in scores.values() if (found := list(filter(None, each)))]
    if {"use", "reject"} <= {label.use for label in labels} or any(max(k) - min(k) >= _DISPUTED_GAP for k in known):
        return 2
    margins = [score - rubrics[name].pass_mark for name, score in item.graded.items() if name in rubrics]
    return int(bool(margins) and not labels and (min(margins) == -1 or (min(margins) >= 0 and not item.passed_code)))


def draw(
    pool: Pool, raters: Sequence[str], size: int, targeted: int, scored: bool, random: Random
) -> dict[str, list[DrawnItem]]:
    def as_drawn(item: Item, how: Draw) -> DrawnItem:
        names = [name for name in item.dimensions if name in pool.rubrics] if scored else []
        return DrawnItem(item=item, draw=how, asked=sorted(random.sample(names, min(len(names), _MOST_DIMENSIONS))))

    by_id = {item.id: item for item in pool.real} | dict(pool.labelled)
    known = [key for key in by_id if not any(label.rater in raters for label in pool.labels.get(key, ()))]
    random.shuffle(known)
    doubts = {key: _in_question(by_id[key], pool.labels.get(key, ()), pool.rubrics) for key in known if targeted}
    aimed = [by_id[key] for key in sorted(filter(doubts.get, doubts), key=lambda key: -doubts[key])[:targeted]]
    taken, each = {item.id for item in aimed}, size - len(aimed)
    overlap = math.ceil(each * _OVERLAP)

    # A lone rater overlaps with earlier sessions.
    once = (key for key in known if [label.draw for label in pool.labels.get(key, ())] == ["random"])
    shared = [by_id[key] for key in once if key not in taken][: overlap if len(raters) == 1 else 0]
    common = overlap if len(raters) > 1 else 0
    fresh = _at_random(pool, common + (each - common - len(shared)) * len(raters), taken, random)
    random.shuffle(fresh)
    # With too few answers to go round, raters share more of them.
    own = min(each - common - len(shared), max(0, len(fresh) - each) // (len(raters) - 1)) if len(raters) > 1 else 0
    shared += fresh[own * len(raters) :][: each - own]
    for_all = [as_drawn(item, "targeted") for item in aimed] + [as_drawn(item, "random") for item in shared]
    seats = {}
    for number, rater in enumerate(raters):
        items = for_all + [as_drawn(item, "random") for item in fresh[number * own : (number + 1) * own]]
        seats[rater] = random.sample(items, len(items))
    return seats


# Gives a scripted answer to each case but these.
PlayScripts = Callable[[Collection[str], Random], Iterator[Item]]


@dataclass(frozen=True)
class SessionPlan:
    raters: Sequence[str]
    size: int
    targeted: int
    scored: bool
    kind: Kind
    seed: int | None
    dimensions: Sequence[str] = ()
    judge: str | None = None


def _pool(
    workspace: Workspace, rubrics: Mapping[str, Rubric], plan: SessionPlan, stored: Iterable[Item], play: PlayScripts,
    random: Random,
) -> Pool:  # fmt: skip
    store = LabelStore(workspace.labels)
    labels, shown = store.current(), store.shown()
    # No rater gets an answer in two sessions, since closing one of them may show the judge's score.
    seats = (seat for each in read_sessions(workspace) for rater, seat in each.seats.items() if rater in plan.raters)
    held = {key for seat in seats for key in seat.items}

    def suits(item: Item) -> bool:
        return item.id not in held and bool(rubrics.keys() & item.dimensions)

    suited = list(filter(suits, stored))
    scripts = [item for item in suited if item.origin == "scripted"]

    def scripted(besides: Collection[str]) -> Iterator[Item]:
        # Stored scripted answers come first, since playing one takes seconds of loading.
        ready = list(_alternating([i for i in scripts if i.case not in besides and i.id not in labels], random))
        yield from ready
        yield from filter(suits, play({*besides, *(item.case for item in ready)}, random))

    items = {key: item for key in labels if (item := store.item(key))}

    def is_complete(label: Label) -> bool:
        names = items[label.item].dimensions if label.item in items else list(label.scores)
        return all(label.is_on(rubrics[name]) for name in names if name in rubrics)

    covered = {
        label.case
        for key in labels.keys() - shown
        for label in labels[key]
        if (label.kind, label.draw) == (plan.kind, "random") and (not plan.scored or is_complete(label))
    }
    labelled = {key: item for key, item in items.items() if suits(item)}
    return Pool([item for item in suited if item.origin != "scripted"], scripted, labels, labelled, covered, rubrics)


def draw_session(
    workspace: Workspace, rubrics: Mapping[str, Rubric], plan: SessionPlan, stored: Iterable[Item], play: PlayScripts
) -> LabelingSession:
    """Draw a session on these rubrics from stored answers and scripted ones, and save it."""
    random = Random(plan.seed)
    pool = _pool(workspace, rubrics, plan, stored, play, random)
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
        until_settled=plan.scored and not plan.dimensions,
    )
    save_session(workspace, session)
    return session


def deal_review(
    workspace: Workspace, agent: str, items: Sequence[DrawnItem], raters: Sequence[str], kind: Kind
) -> LabelingSession:
    """Deal a review's answers to its raters in turn, so that together they go through them in order. Saves it."""
    session = LabelingSession(
        format=1,
        name=run_name(),
        kind=kind,
        rubrics={},
        reasons=workspace.settings.labeling.reasons,
        drawn={each.item.id: each for each in items},
        seats={
            rater: RaterQueue(token=token_urlsafe(18), items=[each.item.id for each in items[number :: len(raters)]])
            for number, rater in enumerate(raters[: len(items)])
        },
        review=agent,
    )
    save_session(workspace, session)
    return session
