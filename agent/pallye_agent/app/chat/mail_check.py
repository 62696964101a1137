"""The checks on a deliverable before it is offered for approval, with all that its turn had."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from pallye_agent.app.chat.works import Work
from pallye_agent.app.conversations import HISTORY, StoredTurn
from pallye_agent.app.edits import unedited
from pallye_agent.app.pages.server import PageError
from pallye_agent.checks.binding.figures import numbers
from pallye_agent.checks.prose import check_items
from pallye_agent.contracts.evidence import PROFILE_ID, Evidence
from pallye_agent.contracts.record import Exchange, Finding
from pallye_agent.contracts.text import normalise
from pallye_agent.core.delivery import judged_text
from pallye_agent.core.history import History
from pallye_agent.judge.input import EvidenceText, JudgeInput
from pallye_agent.judge.reply import judge_errors, shortfalls
from pallye_agent.tools.room import room_context
from pallye_agent.tools.tool import check_context
from pallye_agent.workspace.rubric import for_deliverable
from pallye_agent.workspace.world import World

# These gates keep a model from making things up. A person's figures are theirs, and their [D-7] is no citation.
_FOR_MODELS = ("fabricated_evidence", "mental_arithmetic", "point_forecast")


def own_figures(work: Work, subject: str) -> list[str]:
    """The figures that the user put into the text, for the approver to see."""

    def figures(text: str) -> list[str]:
        return [figure.text for figure in numbers(normalise(text)) if figure.unit != "other"]

    before = unedited(work.original)
    typed = [
        (subject, before["title"]),
        *((text, before[path]) for path, text in work.edits.items() if path in work.labels),
    ]
    added = (figure for text, earlier in typed for figure in figures(text) if figure not in figures(earlier))
    return list(dict.fromkeys(added))


def _check_typed(work: Work, evidence: list[Evidence], said: list[str], world: World) -> list[Finding]:
    """Gate what the user typed. The rest has passed in its turn, on the data of that day."""
    agent = work.service.agent
    ctx = check_context(evidence, [*work.typed, *said], world, agent.glossary, agent.checks)
    found = check_items(work.typed, ctx, cites=[PROFILE_ID, *work.draft.evidence])
    return [each for each in found if each.failure not in _FOR_MODELS]


async def _judge(work: Work, subject: str, evidence: list[Evidence], history: list[Exchange]) -> None:
    agent, question = work.service.agent, work.turn.record.question
    if agent.judge is None:
        raise PageError("심사 모델이 없어 보낼 수 없습니다. 복사하거나 내려받을 수는 있습니다.")
    if figures := own_figures(work, subject):
        question += f"\n\n(마케터가 산출물에 직접 적어 넣은 수치: {', '.join(figures)})"
    rubrics = for_deliverable(agent.rubrics, work.draft.kind)
    judge_input = JudgeInput(
        today=str(work.turn.stamp.today),
        history=history,
        question=question,
        evidence=list(map(EvidenceText.of, evidence)),
        answer=f"메일 제목: {subject}\n\n{judged_text(work.draft)}",
    )
    judgements = await agent.judge.grade_all(rubrics, judge_input)
    if judge_errors(judgements):
        raise PageError("심사를 받지 못했습니다. 잠시 뒤 다시 눌러 주세요.")
    for name, found in shortfalls(judgements, rubrics).items():
        raise PageError(f"{rubrics[name].title} 기준에 못 미칩니다. {found.reason}")


async def check_for_mail(work: Work, subject: str, turns: Sequence[StoredTurn], world: World) -> None:
    """Run the code checks and then the judge. `turns` end with the work's own. Raises PageError unless both pass."""
    record, world = work.turn.record, replace(world, today=work.turn.stamp.today)
    history = History.of([turn.record for turn in turns[-HISTORY - 1 : -1]], world)
    # The profile is today's, since the user may have added the very fact that an edit rests on.
    known = (*history.shown, *record.evidence, *room_context(world, work.service.agent.glossary))
    evidence = list({item.id: item for item in known}.values())
    said = [*(past.question for past in history.exchanges), record.question]
    if findings := await asyncio.to_thread(lambda: work.check(subject) + _check_typed(work, evidence, said, world)):
        raise PageError(" ".join(finding.message for finding in findings[:3]))
    await _judge(work, subject, evidence, history.exchanges)
