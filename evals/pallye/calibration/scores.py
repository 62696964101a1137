"""reports/judges/: what one version of the judge said about each labelled answer and probe.

A certificate is never stored. It is worked out from these and today's labels, so it cannot outlive either.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from pydantic import AwareDatetime, Field

from pallye.calibration.card import ReportCard, decide, report_card
from pallye.calibration.dataset import CalibrationSet, read_calibration_sets
from pallye.calibration.rule import CertificateStatus, Ratings
from pallye.labels.store import Item, LabelStore
from pallye.suite.serving import ENDPOINT, VERSION, Served, served_by, settings_of
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.record import Usage
from pallye_agent.judge.prompt import judge_prompt
from pallye_agent.judge.reply import Grade, JudgeError, Judgement
from pallye_agent.workspace.files import DataFile, append_lines, digest, private_folder, read_lines
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.prompts import Prompts
from pallye_agent.workspace.rubric import Rubric

_PRIVATE = "(not kept here: it quotes a private answer)"


class JudgeVersion(Strict):
    dimension: str
    model: str
    rubric: str
    prompt: str
    # A hash of its generation settings and its endpoint, and the version that its provider reported. Scores that
    # were stored without these have None.
    serving: str | None = None
    version: str | None = None

    @property
    def id(self) -> str:
        return digest(self.model_dump_json(exclude_none=True))


class JudgeScores(DataFile):
    judge: JudgeVersion
    at: AwareDatetime
    # Items that had been shown as disagreements when this version began to read.
    spent: list[str]
    judgements: dict[str, Judgement]
    # Cases that the rubric had been tuned on by then.
    tuned: list[str] = []
    # Its number among the versions tried, or 0 while it has read nothing that people label. Release 0.1.0 kept none.
    attempt: int | None = None
    usage: Usage = Field(default_factory=Usage)


def _total(usages: Iterable[Usage]) -> Usage:
    return Usage(**sum((Counter(dict(usage)) for usage in usages), Counter[str]()))


def read_judge_scores(path: Path) -> JudgeScores | None:
    """Merge a file's lines, one for each run of the judge, keeping each item's earliest judgement. None if empty."""
    batches = sorted(read_lines(JudgeScores, path), key=lambda batch: batch.at) if path.exists() else []
    judgements = {key: found for batch in reversed(batches) for key, found in batch.judgements.items()}
    if not batches:
        return None
    # Versions are ordered by when they were first tried on labels.
    first = next((batch for batch in batches if batch.attempt), batches[0])
    return first.model_copy(update={"judgements": judgements, "usage": _total(batch.usage for batch in batches)})


def all_judge_scores(workspace: Workspace, dimension: str | None = None) -> list[JudgeScores]:
    """Return the stored scores of every version of the judge, oldest first."""
    paths = workspace.judge_scores.glob(f"{dimension}-*.jsonl" if dimension else "[!.]*.jsonl")
    found = (each for each in map(read_judge_scores, paths) if each and dimension in (None, each.judge.dimension))
    return sorted(found, key=lambda each: each.at)


def wording_hashes(rubric: Rubric, prompts: Prompts) -> dict[str, str]:
    """The `rubric` and `prompt` of a judge's version. What concerns raters alone is no part of them."""
    return {
        "rubric": digest(rubric.model_dump_json(exclude_defaults=True, exclude={"asked_of", "same_scale"})),
        "prompt": digest(judge_prompt(prompts, rubric)),
    }


def _as_stored(stored: Sequence[JudgeScores], judge: JudgeVersion, has_settings: bool) -> JudgeVersion:
    """The stored version that `judge` is, where one of the two leaves its version or its endpoint open."""
    named = {"dimension", "model", "rubric", "prompt"}
    alike = [each.judge for each in stored if each.judge.model_dump(include=named) == judge.model_dump(include=named)]
    same = [each for each in alike if each.serving == judge.serving]
    if not (same or has_settings):
        return next((each for each in alike if each.serving is None), judge)
    return same[-1] if same and judge.version is None else judge


def _next_attempt(workspace: Workspace, dataset: CalibrationSet, stored: Sequence[JudgeScores]) -> int:
    """One more than the number of versions that have been tried since the last one that was certified."""
    attempt, by_people = 1, {labels[0].item for labels in dataset.of_kind("human", random=False)}
    for earlier in reversed(stored):
        if earlier.attempt or (earlier.attempt is None and by_people & earlier.judgements.keys()):
            read = {key: labels for key, labels in dataset.labels.items() if key in earlier.judgements}
            then = replace(dataset, labels=read, tuned=frozenset(earlier.tuned), attempt=earlier.attempt)
            if Calibration(workspace, then, earlier).status == "certified":
                break
            attempt += 1
    return attempt


def _without_words(found: Judgement) -> Judgement:
    return found.model_copy(update={"reason": _PRIVATE}) if isinstance(found, Grade) else JudgeError(error=_PRIVATE)


@dataclass(frozen=True)
class Calibration:
    """One version of the judge, with its stored scores on one calibration set."""

    workspace: Workspace
    dataset: CalibrationSet
    readings: JudgeScores

    @classmethod
    def open(
        cls, workspace: Workspace, dataset: CalibrationSet, model: str, prompts: Prompts, served: Served
    ) -> "Calibration":
        rubric, settings = dataset.rubric, settings_of(workspace.settings, "judge")
        version = JudgeVersion(
            dimension=rubric.name,
            model=model,
            serving=digest(json.dumps([settings, served.get(f"{ENDPOINT}judge")])),
            version=served.get(f"{VERSION}judge"),
            **wording_hashes(rubric, prompts),
        )
        stored = all_judge_scores(workspace, rubric.name)
        version = _as_stored(stored, version, has_settings=bool(settings))
        readings = next((each for each in stored if each.judge == version), None) or JudgeScores(
            format=1,
            judge=version,
            at=datetime.now(UTC),
            spent=sorted(LabelStore(workspace.labels).shown()),
            judgements={},
            tuned=sorted(dataset.tuned),
            attempt=0,
        )
        return cls.of(workspace, dataset, readings, stored)

    @classmethod
    def of(
        cls, workspace: Workspace, dataset: CalibrationSet, readings: JudgeScores, stored: Sequence[JudgeScores]
    ) -> "Calibration":
        """The calibration of one version, among all that are `stored` for its dimension."""
        attempt = readings.attempt
        if attempt == 0:
            attempt = _next_attempt(workspace, dataset, stored)
        calibration = cls(workspace, replace(dataset, tuned=frozenset(readings.tuned), attempt=attempt), readings)
        if worded := read_judge_scores(calibration.private_path):
            known = readings.judgements
            known |= {key: found for key, found in worded.judgements.items() if known.get(key) == _without_words(found)}
        return calibration

    @property
    def path(self) -> Path:
        judge = self.readings.judge
        return self.workspace.judge_scores / f"{judge.dimension}-{judge.id}.jsonl"

    @property
    def private_path(self) -> Path:
        return self.path.parent / "private" / self.path.name

    @property
    def unread(self) -> list[str]:
        return [key for key in self.dataset.inputs if key not in self.readings.judgements]

    def record(self, judgements: Mapping[str, Judgement], usage: Usage | None = None) -> None:
        def append(path: Path, batch: dict[str, Judgement]) -> None:
            line = {"at": datetime.now(UTC), "judgements": batch, "usage": usage or Usage()}
            append_lines(path, [self.readings.model_copy(update=line).model_dump_json()])

        by_people = (labels[0].item for labels in self.dataset.of_kind("human", random=False))
        # Reading the probes alone, or labels by a model, says nothing about how it would fare with people.
        if {*by_people, *self.dataset.pending} & {*judgements, *self.readings.judgements}:
            self.readings.attempt = self.dataset.attempt
        self.readings.usage = _total([self.readings.usage, usage or Usage()])
        self.readings.judgements = dict(judgements) | self.readings.judgements
        live = {key for key, item in self.dataset.items.items() if item.origin == "live"}
        if private := {key: found for key, found in judgements.items() if key in live}:
            private_folder(self.private_path.parent)
            append(self.private_path, private)
        append(self.path, dict(judgements) | {key: _without_words(found) for key, found in private.items()})

    def _why_unread(self) -> str:
        judge, read = self.readings.judge, self.readings.judgements
        earlier = [each.judge for each in all_judge_scores(self.workspace, judge.dimension)]
        if read:
            cause = f"The judge has yet to read {len(self.unread)} answers."
        elif same_model := [other for other in earlier if other.model == judge.model]:
            same_rubric = [other for other in same_model if other.rubric == judge.rubric]
            same_prompt = [other for other in same_rubric if other.prompt == judge.prompt]
            part = "prompt" if same_rubric else "rubric"
            if same_prompt:
                part = (
                    "version" if any(other.serving == judge.serving for other in same_prompt) else "endpoint or setting"
                )
            cause = f"The judge's {part} has changed since it was measured."
        else:
            cause = "This judge has not been measured."
        return f"{cause} Run `pallye agreement`."

    @property
    def ratings(self) -> Ratings:
        return self.dataset.ratings(self.readings.judgements, self.readings.spent)

    @property
    def status(self) -> CertificateStatus:
        """The card's status, without the time that its other figures take."""
        probed = self.dataset.probes.outcome(self.readings.judgements)
        return decide(self.ratings, self.workspace.settings.certification, probed).status

    def card(self) -> ReportCard:
        ratings, probed = self.ratings, self.dataset.probes.outcome(self.readings.judgements)
        card = report_card(ratings, self.workspace.settings.certification, probed)
        return card if ratings.judged else card.model_copy(update={"detail": self._why_unread()})


def open_calibrations(
    workspace: Workspace, judge: str | None, pending: Collection[Item] = (), served: Served | None = None,
    rubrics: Mapping[str, Rubric] | None = None,
) -> dict[str, Calibration]:  # fmt: skip
    """The judge's calibration on each of `rubrics`, which by default are the workspace's."""
    datasets = read_calibration_sets(workspace, workspace.read_rubrics() if rubrics is None else rubrics, pending)
    prompts, served = Prompts(workspace), served_by(workspace, {"judge": judge or "none"}) if served is None else served
    return {
        name: Calibration.open(workspace, dataset, judge or "none", prompts, served)
        for name, dataset in datasets.items()
    }
