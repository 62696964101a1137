"""Tuning a rubric on people's labels: which labels may be used, what a model is shown, and what its advice changes."""

import json
import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import jinja2
from pydantic import Field

from pallye.calibration.rule import Rated
from pallye.calibration.scores import Calibration
from pallye.labels.store import Item
from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.text import squeezed
from pallye_agent.workspace.files import digest, read_text
from pallye_agent.workspace.rubric import GradedExample, Rubric

_PROMPT = Path(__file__).with_name("tuning.md")
_ONE_CASE_IN = 3
_MOST_GUIDELINES, _MOST_EXAMPLES, _LONGEST_QUOTE = 8, 4, 300
_MOST_DISAGREEMENTS, _MOST_AGREEMENTS = 16, 4
# With the prompt and the reply, this fits a context of 32,768 tokens.
_MOST_CHARACTERS, _LONGEST_EVIDENCE = 24_000, 1_500


class ChosenExample(Strict):
    number: int
    quote: Text
    why: Text


class Advice(Strict):
    guidelines: list[Text] = Field(min_length=1, max_length=_MOST_GUIDELINES)
    examples: list[ChosenExample] = Field(max_length=_MOST_EXAMPLES)


def advice_prompt() -> str:
    template = jinja2.Environment(undefined=jinja2.StrictUndefined).from_string(read_text(_PROMPT))
    return template.render(most_guidelines=_MOST_GUIDELINES, most_examples=_MOST_EXAMPLES, longest_quote=_LONGEST_QUOTE)


def _described(item: Item, rated: Rated) -> dict[str, object]:
    graded = item.exhibit.model_dump(exclude_defaults=True)
    cited = (each for each in item.exhibit.evidence if each.id == "c1" or each.id in item.exhibit.answer)
    graded["evidence"] = [str(each)[:_LONGEST_EVIDENCE] for each in cited]
    return {
        "graded": graded,
        "people": rated.scores,
        "people_reasons": rated.reasons,
        "judge": rated.judge,
        "judge_reason": rated.judge_reason,
    }


def _rounded(score: float) -> int:
    return math.ceil(score - 0.5)


@dataclass(frozen=True)
class TuningSet:
    """The labelled answers that tuning may read, with the judge's scores, worst disagreement first."""

    answers: Sequence[tuple[Item, Rated]]

    @classmethod
    def of(cls, calibration: Calibration, shown: Collection[str], tuned: Collection[str]) -> "TuningSet":
        """Take the cases that could certify no new version anyway, and a third of the others.

        That third goes by the case's name and not by its scores, so the rest stay a fair sample. Live answers are
        private and the holdout is never tuned on, so neither is taken.
        """
        dataset, judgements = replace(calibration.dataset, tuned=frozenset(tuned)), calibration.readings.judgements
        counting = {dataset.labels[rated.item][0].case for rated in dataset.ratings(judgements, shown).by_people}
        answers = [
            (item, rated)
            for labels in dataset.of_kind("human", random=False)
            if (item := dataset.items.get(labels[0].item)) and item.origin != "live" and item.split != "holdout"
            if item.case not in counting or int(digest(item.case), 16) % _ONE_CASE_IN == 0
            if (rated := dataset.rated(labels, judgements))
        ]
        return cls(sorted(answers, key=lambda pair: -pair[1].gap))

    @property
    def cases(self) -> set[str]:
        return {item.case for item, _ in self.answers}

    @property
    def _scored(self) -> list[tuple[Item, Rated]]:
        return [(item, rated) for item, rated in self.answers if rated.judge is not None]

    @property
    def disagreements(self) -> list[tuple[Item, Rated]]:
        return [(item, rated) for item, rated in self._scored if rated.gap >= 1]

    @property
    def excerpt(self) -> list[tuple[Item, Rated]]:
        """The worst disagreements and a few agreements, as far as they fit. An example's number is its place here."""
        agreements = {_rounded(rated.human): (item, rated) for item, rated in self._scored if rated.gap < 1}
        wanted = [*self.disagreements[:_MOST_DISAGREEMENTS], *list(agreements.values())[:_MOST_AGREEMENTS]]
        chosen, room = list[tuple[Item, Rated]](), _MOST_CHARACTERS
        for pair in wanted:
            if (size := len(json.dumps(_described(*pair), ensure_ascii=False))) <= room or not chosen:
                chosen.append(pair)
                room -= size
        return chosen

    def material(self, instructions: str) -> str:
        """What the advising model reads, as JSON so that no answer can pass for an instruction."""
        counts = Counter((_rounded(rated.human), _rounded(rated.judge_at_worst)) for _, rated in self._scored)
        shown = {
            "instructions": instructions,
            "counts": [{"people": pair[0], "judge": pair[1], "answers": n} for pair, n in sorted(counts.items())],
            "answers": [{"number": n} | _described(*pair) for n, pair in enumerate(self.excerpt, 1)],
        }
        return json.dumps(shown, ensure_ascii=False)

    def examples(self, advice: Advice) -> list[GradedExample]:
        """The chosen examples, each with people's own score. One that misquotes its answer is left out."""
        numbered, found = dict(enumerate(self.excerpt, 1)), []
        for chosen in (each for each in advice.examples if each.number in numbered):
            item, rated = numbered[chosen.number]
            if len(chosen.quote) <= _LONGEST_QUOTE and squeezed(chosen.quote) in squeezed(item.exhibit.answer):
                about = {"case": item.case, "question": item.exhibit.question[:_LONGEST_QUOTE]}
                graded = {"quote": chosen.quote, "score": _rounded(rated.human), "why": chosen.why}
                found.append(GradedExample.model_validate(about | graded))
        return found


def tuned_keys(rubric: Rubric, guidelines: Sequence[str], examples: Sequence[GradedExample]) -> dict[str, object]:
    """The keys of the rubric's file that tuning changes. Earlier examples stay as far as there is room."""
    cases = {example.case for example in examples}
    kept = [*examples, *(example for example in rubric.examples if example.case not in cases)][:_MOST_EXAMPLES]
    return {
        "version": rubric.version + 1,
        "guidelines": list(guidelines),
        "examples": [example.model_dump() for example in kept],
    }
