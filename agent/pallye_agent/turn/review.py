"""Each hand-off's review: the code gates, and then the inline judge on what they let through."""

import asyncio
from collections.abc import Collection

from pallye_agent.binding.sentences import citations
from pallye_agent.contracts.deliverables import Deliverable
from pallye_agent.contracts.handoffs import AnalystReport, Answer, StrategistReport
from pallye_agent.contracts.record import Finding, Step
from pallye_agent.gates import handoffs as gates
from pallye_agent.gates.deliverables import check_grounds, check_outgoing
from pallye_agent.judge.exhibit import Exhibit, Source
from pallye_agent.judge.judge import Judge
from pallye_agent.judge.reply import JudgeError
from pallye_agent.judge.rubric import Rubric, for_deliverable
from pallye_agent.turn.delivery import show_deliverable, show_hypothesis
from pallye_agent.turn.session import Session


async def _grade(session: Session, judge: Judge, rubric: Rubric, text: str, quote: str) -> list[Finding]:
    record = session.record
    evidence = [Source.of(item) for item in record.evidence if not item.as_of or item.id in citations(text)]
    exhibit = Exhibit(
        today=str(session.world.today),
        history=session.history.exchanges,
        question=record.question,
        evidence=evidence,
        answer=text,
    )
    with session.step(Step(role="judge", kind="model", name=rubric.name)) as step:
        judgement = await judge.grade(rubric, exhibit)
        if isinstance(judgement, JudgeError):
            step.status, step.detail = "failed", judgement.error
            record.unreachable += [judgement.error] if judgement.unreachable else []
            return [Finding(failure="judge_error", message="심사를 받지 못했습니다.", quote=quote)]
        step.detail = f"{judgement.score}: {judgement.reason}"
    if judgement.score >= rubric.pass_mark:
        return []
    return [Finding(failure="judge_rejected", message=f"{rubric.title} 기준 미달. {judgement.reason}", quote=quote)]


async def _judge(session: Session, rubrics: Collection[Rubric], texts: list[tuple[str, str]]) -> list[Finding]:
    """`texts` pairs what the judge reads with the passage to withhold."""
    judge = session.agent.judge
    if judge is None:
        return []
    graded = await asyncio.gather(*(_grade(session, judge, rubric, *text) for text in texts for rubric in rubrics))
    return [finding for findings in graded for finding in findings]


async def review_analysis(session: Session, report: AnalystReport) -> list[Finding]:
    return gates.check_analysis(report, session.grounds)


async def review_strategy(session: Session, report: StrategistReport) -> list[Finding]:
    if findings := gates.check_strategy(report, session.grounds):
        return findings
    rubrics = [rubric for rubric in session.agent.rubrics.values() if "hypothesis" in rubric.inline]
    texts = [(show_hypothesis(h, session.record.evidence), h.action) for h in report.hypotheses]
    return await _judge(session, rubrics, texts)


async def review_deliverable(session: Session, work: Deliverable) -> list[Finding]:
    product, agent = session.world.campaign.profile.product, session.agent
    findings = check_grounds(work, session.grounds) + check_outgoing(work, product, agent.policies, agent.rubrics)
    rubrics = for_deliverable(agent.rubrics, work.kind).values()
    return findings or await _judge(session, rubrics, [(show_deliverable(work), "")])


async def review_answer(session: Session, answer: Answer) -> list[Finding]:
    return gates.check_answer(answer, session.grounds, session.attachments)
