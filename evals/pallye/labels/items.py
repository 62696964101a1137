"""Making the item that a rater sees from an answer to a case, or from one in a conversation."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from pallye.labels.contents import Contents
from pallye.labels.store import Item, Label, LabelStore, Origin
from pallye.suite.case import Case
from pallye_agent.app.conversations import StoredTurn
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.input import JudgeInput
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric

if TYPE_CHECKING:
    from pallye.suite.suite import Suite


def shown_to_rater(suite: "Suite", case: Case, turns: Sequence[TurnRecord]) -> JudgeInput:
    # A judge that is being measured must not see a rater's reason.
    return suite.judge_input(case, turns).model_copy(update={"objection": None})


def golden_item(suite: "Suite", case: Case, turns: Sequence[TurnRecord], origin: Origin, agent: str) -> Item:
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
        dimensions=Contents.of(turns[-1]).dimensions(suite.rubrics, case.dimensions),
        exhibit=shown_to_rater(suite, case, turns),
        figures=turns[-1].figures,
        # Another Inspect solver answers the last turn alone, so its record has no history.
        earlier=[*case.earlier, *case.turns[: max(0, len(case.turns) - len(turns))]],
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
        # No case says what this answer should have held, and a vague one would otherwise be asked the least.
        dimensions=Contents.of(last.record).dimensions(rubrics, named=rubrics),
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
