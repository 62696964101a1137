"""Weighting a score by the probability that the judge gave to each of 1 to 5."""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from inspect_ai.model import Logprob

from pallye_agent.judge.reply import Grade, WeightedGrade

_SCORE_FIELD = re.compile(r'"score"\s*:\s*"?([1-5])')
# A tokenizer may join the digit to the punctuation around it.
_SCORE_TOKEN = re.compile(r'[\s":]*([1-5])[\s",}]*')
_LEAST_MASS = 0.5


def weighted(grade: Grade, tokens: Sequence[Logprob]) -> Grade:
    """The grade with its weighted score, or as it is if the tokens do not show the alternatives to that score."""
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
