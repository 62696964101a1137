"""Reading the judge's reply. Anything short of one clean verdict is an error, never a score."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Literal

from pydantic import Field, TypeAdapter, ValidationError, field_validator

from pallye_agent.contracts.base import Strict, Text, describe
from pallye_agent.contracts.replies import only_object, read_as
from pallye_agent.workspace.rubric import Rubric

_OBJECT_START = re.compile(r'\{\s*"')
_NOTHING_AROUND = re.compile(r"(?is)(?:<think>(?:(?!</think>).)*</think>\s*)?(?:```(?:json)?\s*)?(\{.*\})\s*(?:```)?")


class Grade(Strict):
    reason: Text = Field(description="점수의 이유. 점수보다 먼저 씁니다.")
    score: Literal[1, 2, 3, 4, 5]

    @field_validator("score", mode="before")
    @classmethod
    def _is_an_integer(cls, score: object) -> object:
        if type(score) is not int:
            raise ValueError("must be an integer")
        return score


class WeightedGrade(Grade):
    """A grade whose `score` is `mean` rounded, so that a pass rests on the figure that a certificate measures."""

    # The mean of 1 to 5, weighted by the judge's probabilities.
    mean: float = Field(ge=1, le=5)
    # The score that the judge wrote.
    stated: Literal[1, 2, 3, 4, 5]


class JudgeError(Strict):
    error: str
    unreachable: bool = False


Judgement = WeightedGrade | Grade | JudgeError
JUDGEMENT: TypeAdapter[Judgement] = TypeAdapter(Judgement)


def outage(judgements: Iterable[Judgement]) -> str | None:
    """Return the error message if the judge was unreachable for any of these judgements, else None."""
    return next((each.error for each in judgements if isinstance(each, JudgeError) and each.unreachable), None)


def shortfalls(judgements: Mapping[str, Judgement], rubrics: Mapping[str, Rubric]) -> dict[str, Grade]:
    """The scores that are under their rubric's pass mark. A dimension that is not in `rubrics` is left out."""
    return {
        name: found
        for name, found in judgements.items()
        if name in rubrics and isinstance(found, Grade) and not rubrics[name].passes(found.score)
    }


def judge_errors(judgements: Mapping[str, Judgement]) -> dict[str, JudgeError]:
    return {name: found for name, found in judgements.items() if isinstance(found, JudgeError)}


def _verdicts_in(text: str) -> Iterator[tuple[int, list[str]]]:
    decoder = json.JSONDecoder(strict=False)
    for start in _OBJECT_START.finditer(text):
        with suppress(ValueError, RecursionError):
            found = decoder.raw_decode(text, start.start())[0]
            grade = read_as(Grade, {name: found.get(name) for name in Grade.model_fields})
            yield grade.score, grade.reason.split()


def _stands_alone(reply: str) -> bool:
    with suppress(ValueError, RecursionError):
        return bool((found := _NOTHING_AROUND.fullmatch(reply.strip())) and json.loads(found[1]))
    return False


def read_reply(reply: str, graded: str) -> Judgement:
    """`graded` is all the text that the judge was shown. Where it holds JSON, the reply could be quoting that."""
    if _OBJECT_START.search(graded) and not _stands_alone(reply):
        return JudgeError(error=f"the graded text holds JSON, and the reply is not a verdict alone: {reply[:200]}")
    if (verdict := only_object(reply, "score")) is None:
        return JudgeError(error=f"the reply is not one JSON verdict: {reply[:200]}")
    try:
        grade = read_as(Grade, verdict)
    except ValidationError as error:
        return JudgeError(error=f"{describe(error)}: {reply[:200]}")
    if (grade.score, grade.reason.split()) in _verdicts_in(graded):
        return JudgeError(error="the reply only repeats a verdict written inside the graded text")
    return grade
