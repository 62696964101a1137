"""What a run will cost, from playing some of its cases' good scripts and measuring the requests."""

import asyncio
import json
from collections import Counter
from collections.abc import Mapping, Sequence

from inspect_ai.model import ModelUsage, get_model

from pallye.suite.candidate import Candidate
from pallye.suite.case import Case, Script, ScriptedReply
from pallye.suite.suite import Suite
from pallye.tasks.scripted import scripted_models
from pallye.tasks.solver import play
from pallye_agent.contracts.base import CONSULTANT, Strict
from pallye_agent.core.agent import Agent
from pallye_agent.core.preflight import Probed
from pallye_agent.data.metrics import Period
from pallye_agent.models.budget import CallBudget, current_budget
from pallye_agent.models.prices import cost_of

_PLAYED_OF_A_KIND = 3
# For a model that reports no usage.
_TOKENS_A_BYTE = 0.3
# A case with no script: a route, a look-up, a specialist's reply and the answer.
_CALLS_A_TURN = 4
_REASON = "근거와 맞고 질문에 답합니다. " * 8
_VERDICT = json.dumps({"reason": _REASON, "score": 5}, ensure_ascii=False)


class Cost(Strict):
    calls: int
    input_tokens: int
    output_tokens: int
    # In US dollars, if every model's price is known.
    dollars: float | None

    @classmethod
    def of(cls, calls: float, usage: Mapping[str, ModelUsage], candidate: Candidate, agent: Agent) -> "Cost":
        """`usage` is by role."""
        dollars: float | None = 0
        for role, used in usage.items():
            price = cost_of(candidate.names.get(CONSULTANT if role == "memory" else role, ""), agent.settings.prices)
            if price is None or dollars is None:
                dollars = None
                continue
            dollars += (used.input_tokens * price.input + used.output_tokens * price.output) / 1e6
            dollars += (used.input_tokens_cache_read or 0) * price.input_cache_read / 1e6
            dollars += (used.input_tokens_cache_write or 0) * price.input_cache_write / 1e6
        written = sum(used.output_tokens for used in usage.values())
        read = sum(used.total_tokens for used in usage.values()) - written
        return cls(calls=round(calls), input_tokens=read, output_tokens=written, dollars=dollars if usage else None)

    @property
    def tokens_and_money(self) -> str:
        money = "at a price that is not known" if self.dollars is None else f"${self.dollars:,.2f}"
        return f"{self.input_tokens:,} tokens in and {self.output_tokens:,} out, {money}"


def _length(case: Case) -> int:
    return sum(map(len, case.good.values())) if case.good else _CALLS_A_TURN * len(case.turns)


def _usual_script(case: Case, suite: Suite) -> Script:
    week = Period.ending(suite.world_of(case).campaign.last_day, 7)
    look: ScriptedReply = {"get_metrics": {"campaign": case.campaign, **week._asdict()}}
    return {CONSULTANT: [*[look] * (_CALLS_A_TURN - 1), {"answer": {"text": _REASON}}] * len(case.turns)}


async def _played(case: Case, suite: Suite, agent: Agent, candidate: Candidate) -> tuple[CallBudget, CallBudget]:
    """What the turns use and what judging them does, with bytes in place of tokens."""
    models = scripted_models(case.good or _usual_script(case, suite), [*agent.roles, "memory"], measures=True)
    judge = {"judge": get_model("scripted/good", memoize=False, replies=[_VERDICT], measures=True)}
    agent = agent.using(models | (judge if candidate.judge else {}))
    current_budget.set(answering := CallBudget())
    turns = await play(case, suite, agent)
    current_budget.set(judging := CallBudget())
    if agent.judge:
        await agent.judge.grade_all(
            {name: suite.rubrics[name] for name in case.dimensions}, suite.judge_input(case, turns)
        )
    return answering, judging


def expected_cost(
    cases: Sequence[Case], suite: Suite, agent: Agent, candidate: Candidate, probed: Mapping[str, Probed]
) -> Cost:
    """The cost of one answer to each of these cases, which may repeat."""
    kinds: dict[frozenset[str], list[Case]] = {}
    for case in cases:
        kinds.setdefault(frozenset(case.good or ()), []).append(case)
    calls, read, repeated, written = 0.0, Counter[str](), Counter[str](), Counter[str]()
    for alike in kinds.values():
        distinct = sorted({case.id: case for case in alike}.values(), key=_length)
        places = {(2 * n + 1) * len(distinct) // (2 * _PLAYED_OF_A_KIND) for n in range(_PLAYED_OF_A_KIND)}
        sample = [distinct[place] for place in places]
        sizes = (_length if candidate.roles else lambda case: 0), lambda case: len(case.dimensions)
        scales = [sum(map(size, alike)) / (sum(map(size, sample)) or 1) for size in sizes]
        for case in sample:
            for budget, scale in zip(asyncio.run(_played(case, suite, agent, candidate)), scales, strict=True):
                calls += budget.calls * scale
                for role, used in budget.usage.items() if scale else ():
                    read[role] += round(used.input_tokens * scale)
                    repeated[role] += round((used.input_tokens_cache_read or 0) * scale)
                    written[role] += round(used.output_tokens * scale)
    # A prompt holds its campaign, so the first answer about each finds nothing cached.
    usage, warm = {}, 1 - len({(case.world, case.campaign) for case in cases}) / len(cases)
    for role in read:
        own = probed.get(CONSULTANT if role == "memory" else role)
        rate = (own and own.tokens_a_byte) or _TOKENS_A_BYTE
        sent, cached, replied = (round(size * rate) for size in (read[role], repeated[role] * warm, written[role]))
        # The judge marks its prompt alone for the cache. A role marks each request, for the next one to start from.
        stored = 0 if role == "judge" else sent - cached
        usage[role] = ModelUsage(
            input_tokens=sent - cached - stored,
            input_tokens_cache_read=cached,
            input_tokens_cache_write=stored,
            output_tokens=replied,
            total_tokens=sent + replied,
        )
    return Cost.of(calls, usage, candidate, agent)
