"""Asking the judge for one score on one dimension."""

import asyncio
import math
import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageUser,
    ContentText,
    Logprob,
    Model,
    ModelUsage,
    ResponseSchema,
)
from inspect_ai.util import JSONSchema

from pallye_agent.checks.binding.sentences import citations
from pallye_agent.contracts.errors import ModelUnreachable
from pallye_agent.contracts.evidence import ROOM_EVIDENCE
from pallye_agent.contracts.record import MENDS
from pallye_agent.judge.input import JudgeInput
from pallye_agent.judge.prompt import judge_prompt
from pallye_agent.judge.reply import Grade, JudgeError, Judgement, WeightedGrade, read_reply
from pallye_agent.models.calls import generate, stop_of
from pallye_agent.models.deadlines import deadline
from pallye_agent.models.schemas import portable_schema
from pallye_agent.workspace.prompts import Prompts
from pallye_agent.workspace.rubric import Rubric
from pallye_agent.workspace.settings import Settings

GRADE_SCHEMA = ResponseSchema(name="grade", json_schema=JSONSchema.model_validate(portable_schema(Grade)), strict=True)
_LEFT_OUT = "(인용되지 않아 줄임)"
_SCORE_FIELD = re.compile(r'"score"\s*:\s*"?([1-5])')
# A tokenizer may join the digit to the punctuation around it.
_SCORE_TOKEN = re.compile(r'[\s":]*([1-5])[\s",}]*')
_LEAST_MASS = 0.5


def _abridged(shown: JudgeInput) -> JudgeInput:
    """The input with the evidence that the answer does not cite cut to its title, its first line and its last.

    Those tell what was looked up, whether there was any, and a trend's stage and warning. An answer that cites no
    result is read beside all of them, since it may have avoided one.
    """
    cited = set(citations(shown.answer, [item.id for item in shown.evidence])).difference(ROOM_EVIDENCE)
    if cited.isdisjoint(item.id for item in shown.evidence):
        return shown
    evidence = []
    for item in shown.evidence:
        lines = item.text.splitlines()
        short = "\n".join([*lines[:2], _LEFT_OUT, *lines[-1:]])
        is_whole = item.id in cited or item.id in ROOM_EVIDENCE or len(short) >= len(item.text)
        evidence.append(item if is_whole else item.model_copy(update={"text": short}))
    return shown.model_copy(update={"evidence": evidence})


def weighted(grade: Grade, tokens: Sequence[Logprob]) -> Grade:
    """The grade weighted by the probability of each score, or as it is if the tokens do not show those."""
    fields = list(_SCORE_FIELD.finditer("".join(each.token for each in tokens)))
    if not fields or int(fields[-1][1]) != grade.score:
        return grade
    token = tokens[bisect_right(list(accumulate(len(each.token) for each in tokens)), fields[-1].start(1))]
    chances = [
        (int(digit[1]), math.exp(each.logprob))
        for each in token.top_logprobs or ()
        if (digit := _SCORE_TOKEN.fullmatch(each.token))
    ]
    if not (mass := sum(chance for _, chance in chances)) >= _LEAST_MASS:
        return grade
    mean = round(sum(score * chance for score, chance in chances) / mass, 4)
    # Halves go down, as they do against the pass mark.
    fields_now = {"reason": grade.reason, "score": math.ceil(mean - 0.5), "mean": mean, "stated": grade.score}
    return WeightedGrade.model_validate(fields_now)


def _texts_in(value: object) -> list[str]:
    parts = list(value.values()) if isinstance(value, dict) else value
    return [text for part in parts for text in _texts_in(part)] if isinstance(parts, list) else [str(value)]


@dataclass(frozen=True)
class Judge:
    model: Model
    prompts: Prompts
    settings: Settings

    def messages(self, rubric: Rubric, judge_input: JudgeInput) -> list[ChatMessage]:
        prompt = judge_prompt(self.prompts, rubric)
        # Only a prompt that explains the cuts gets them, so a certificate is always of what the judge is shown.
        shown = _abridged(judge_input) if _LEFT_OUT in prompt else judge_input
        return [
            # What follows is never sent again with this rubric, so writing it to a cache would only cost more.
            ChatMessageSystem(content=[ContentText(text=prompt, cache_breakpoint=True)]),
            # As JSON the graded text cannot close its own quotation and go on as instructions.
            ChatMessageUser(content=shown.model_dump_json(indent=1, exclude_none=True)),
        ]

    async def grade(
        self,
        rubric: Rubric,
        judge_input: JudgeInput,
        on_usage: Callable[[ModelUsage | None], None] = lambda usage: None,
    ) -> Judgement:
        seconds, messages = self.settings.limits.judge_seconds, self.messages(rubric, judge_input)
        try:
            async with deadline(seconds):
                output = await generate(self.model, self.settings, "judge", messages, schema=GRADE_SCHEMA)
        except TimeoutError:
            return JudgeError(error=f"no reply within {seconds:g} s (limits.judge_seconds)")
        except ModelUnreachable as error:
            return JudgeError(error=str(error), unreachable=True)
        on_usage(output.usage)
        if stop := stop_of(output):
            return JudgeError(error=f"{stop}: {MENDS[stop]}")
        found = read_reply(output.completion, "\n".join(_texts_in(judge_input.model_dump())))
        if isinstance(found, Grade) and (logprobs := output.choices[0].logprobs):
            return weighted(found, logprobs.content)
        return found

    async def grade_all(self, rubrics: Mapping[str, Rubric], judge_input: JudgeInput) -> dict[str, Judgement]:
        """Grade each rubric in a call of its own, so that no score influences another."""
        graded = await asyncio.gather(*(self.grade(rubric, judge_input) for rubric in rubrics.values()))
        return dict(zip(rubrics, graded, strict=True))
