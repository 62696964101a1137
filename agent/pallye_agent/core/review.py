"""Each hand-off's review: the code gates, and then the inline judge on what they let through."""

import asyncio
from collections.abc import Collection
from functools import partial

from pydantic import BaseModel

from pallye_agent.checks import handoffs as gates
from pallye_agent.checks.binding.sentences import citations
from pallye_agent.checks.deliverables import check_deliverable, check_outgoing, trim_deliverable
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.evidence import ROOM_EVIDENCE
from pallye_agent.contracts.handoffs import AnalystReport, Answer, StrategistReport
from pallye_agent.contracts.record import Finding, Step
from pallye_agent.core.delivery import judged_text, show_hypothesis
from pallye_agent.core.state import TurnState, count_usage
from pallye_agent.judge.input import EvidenceText, JudgeInput
from pallye_agent.judge.judge import Judge
from pallye_agent.judge.reply import JudgeError
from pallye_agent.workspace.rubric import Rubric, for_deliverable


async def _grade(state: TurnState, judge: Judge, rubric: Rubric, text: str, quote: str) -> list[Finding]:
    record = state.record
    # Not every measurement so far, since those depend on how quick the other roles have been.
    wanted = {
        *ROOM_EVIDENCE,
        *citations(text),
        *(item.id for item in record.evidence if item.document and not item.as_of),
    }
    evidence = [EvidenceText.of(item) for item in sorted(record.evidence, key=lambda e: e.id) if item.id in wanted]
    judge_input = JudgeInput(
        today=str(state.world.today),
        history=state.history.exchanges,
        question=record.question,
        evidence=evidence,
        answer=text,
    )
    with state.step(Step(role="judge", kind="model", name=rubric.name)) as step:
        judgement = await judge.grade(rubric, judge_input, partial(count_usage, step))
        if isinstance(judgement, JudgeError):
            step.status, step.detail = "failed", judgement.error
            record.unreachable += [judgement.error] if judgement.unreachable else []
            cause = "심사 모델에 연결하지 못함" if judgement.unreachable else "심사 모델의 응답을 읽지 못함"
            return [Finding(failure="judge_error", message=cause, quote=quote)]
        step.detail = f"{judgement.score}: {judgement.reason}"
    if rubric.passes(judgement.score):
        return []
    return [Finding(failure="judge_rejected", message=f"{rubric.title} 기준 미달. {judgement.reason}", quote=quote)]


async def _judge(state: TurnState, rubrics: Collection[Rubric], texts: list[tuple[str, str]]) -> list[Finding]:
    """Grade each text on each rubric. `texts` pairs what the judge reads with the passage to withhold if it fails."""
    judge = state.agent.judge
    if judge is None:
        return []
    graded = await asyncio.gather(*(_grade(state, judge, rubric, *text) for text in texts for rubric in rubrics))
    return [finding for findings in graded for finding in findings]


async def _review_strategy(state: TurnState, report: StrategistReport) -> list[Finding]:
    if findings := gates.check_strategy(report, state.ctx):
        return findings
    rubrics = [rubric for rubric in state.agent.rubrics.values() if "hypothesis" in rubric.inline]
    texts = [(show_hypothesis(h, state.record.evidence), h.action) for h in report.hypotheses]
    return await _judge(state, rubrics, texts)


async def _review_deliverable(state: TurnState, work: Deliverable) -> list[Finding]:
    product, agent = state.world.campaign.profile.product, state.agent
    findings = check_deliverable(work, state.ctx) + check_outgoing(work, product, agent.policies, agent.rubrics)
    rubrics = for_deliverable(agent.rubrics, work.kind).values()
    return findings or await _judge(state, rubrics, [(judged_text(work), "")])


async def review(state: TurnState, draft: BaseModel) -> list[Finding]:
    """What is wrong with a hand-off."""
    if isinstance(draft, Answer):
        return gates.check_answer(draft, state.ctx, state.attachments)
    if isinstance(draft, AnalystReport):
        return gates.check_analysis(draft, state.ctx)
    if isinstance(draft, StrategistReport):
        return await _review_strategy(state, draft)
    assert isinstance(draft, Deliverable)
    return await _review_deliverable(state, draft)


def trim(draft: BaseModel, failed: Collection[str]) -> BaseModel:
    """The hand-off without the passages that failed."""
    if isinstance(draft, Answer):
        return gates.trim_answer(draft, failed)
    if isinstance(draft, AnalystReport):
        return gates.trim_analysis(draft, failed)
    if isinstance(draft, StrategistReport):
        return gates.trim_strategy(draft, failed)
    assert isinstance(draft, Deliverable)
    return trim_deliverable(draft, failed)
