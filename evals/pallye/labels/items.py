"""Making the item that a rater sees from an answer to a case, or from one in a conversation."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from pallye.labels.store import Item, Label, LabelStore, Origin
from pallye.suite.case import Case
from pallye.suite.suite import Suite
from pallye_agent.app.conversations import StoredTurn
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.input import JudgeInput
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric, for_deliverable


def _dimensions(rubrics: Mapping[str, Rubric], record: TurnRecord) -> list[str]:
    """Return every dimension that applies to an answer, not just its case's, as each needs all the cases it can get."""
    guarding = {name for work in record.deliverables for name in for_deliverable(rubrics, work.kind)}
    return [name for name, rubric in rubrics.items() if rubric.applies_to == "answer" or name in guarding]


def shown_to_rater(suite: Suite, case: Case, turns: Sequence[TurnRecord]) -> JudgeInput:
    # A judge that is being measured must not see a rater's reason.
    return suite.judge_input(case, turns).model_copy(update={"objection": None})


def golden_item(suite: Suite, case: Case, turns: Sequence[TurnRecord], origin: Origin, agent: str) -> Item:
    profile = suite.world_of(case).campaign.profile
    return Item(
        format=1,
        # A precedent that repeats a case's question is the same case to a rater.
        case=case.precedent.repeats or case.id if case.precedent else case.id,
        origin=origin,
        agent=agent,
        split=case.split,
        campaign=profile.title,
        goal=profile.goal,
        dimensions=_dimensions(suite.rubrics, turns[-1]),
        exhibit=shown_to_rater(suite, case, turns),
        figures=turns[-1].figures,
    )


def live_item(turns: Sequence[StoredTurn], rubrics: Mapping[str, Rubric]) -> Item:
    """Build the item for the last of `turns`."""
    last = turns[-1]
    return Item(
        format=1,
        case=f"conversation-{last.conversation}",
        origin="live",
        agent=last.agent,
        campaign=last.stamp.profile.title,
        goal=last.stamp.profile.goal,
        stamp=last.stamp,
        dimensions=_dimensions(rubrics, last.record),
        passed_code=not last.record.degraded,
        exhibit=JudgeInput.of([turn.record for turn in turns], last.stamp.today),
        figures=last.record.figures,
    )


def record_rejection(
    workspace: Workspace,
    rubrics: Mapping[str, Rubric],
    turns: Sequence[StoredTurn],
    user: str,
    reasons: list[str],
    note: str,
) -> None:
    """Store a chat user's rejection (실무에 못 쓴다) as a label. It is targeted, since the user chose the answer."""
    item = live_item(turns, rubrics)
    about = {
        "item": item.id,
        "case": item.case,
        "origin": item.origin,
        "at": datetime.now(UTC),
        "reasons": reasons,
        "note": note,
    }
    label = Label.model_validate(
        {"format": 1, "rater": user, "kind": "human", "draw": "targeted", "use": "reject"} | about
    )
    LabelStore(workspace.labels).record([(item, label)])
