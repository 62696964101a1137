"""reports/judges/: what one version of the judge said about each labelled answer and probe.

A certificate is never stored. It is worked out from these and today's labels, so it cannot outlive either.
"""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pydantic import AwareDatetime

from pallye.calibration.card import ReportCard
from pallye.calibration.dataset import CalibrationSet, read_calibration_sets
from pallye.calibration.rule import Ratings
from pallye.labels.store import Item, LabelStore
from pallye.suite.serving import ENDPOINT, VERSION, Served, served_by, settings_of
from pallye_agent.contracts.base import Strict
from pallye_agent.judge.reply import Grade, JudgeError, Judgement
from pallye_agent.workspace.files import DataFile, append_lines, digest, private_folder, read_lines
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.prompts import Prompts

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


def read_judge_scores(path: Path) -> JudgeScores | None:
    """Merge a file's lines, one for each run of the judge, keeping each item's earliest judgement. None if empty."""
    batches = sorted(read_lines(JudgeScores, path), key=lambda batch: batch.at) if path.exists() else []
    judgements = {key: found for batch in reversed(batches) for key, found in batch.judgements.items()}
    return batches[0].model_copy(update={"judgements": judgements}) if batches else None


def all_judge_scores(workspace: Workspace) -> list[JudgeScores]:
    """Return the stored scores of every version of the judge, oldest first."""
    return sorted(
        filter(None, map(read_judge_scores, workspace.judge_scores.glob("[!.]*.jsonl"))), key=lambda each: each.at
    )


def _as_stored(workspace: Workspace, judge: JudgeVersion, has_settings: bool) -> JudgeVersion:
    """The stored version that `judge` is, where one of the two leaves its version or its endpoint open."""
    paths, named = workspace.judge_scores.glob(f"{judge.dimension}-*.jsonl"), {"dimension", "model", "rubric", "prompt"}
    stored = [each.judge for each in sorted(filter(None, map(read_judge_scores, paths)), key=lambda each: each.at)]
    alike = [each for each in stored if each.model_dump(include=named) == judge.model_dump(include=named)]
    same = [each for each in alike if each.serving == judge.serving]
    if not (same or has_settings):
        return next((each for each in alike if each.serving is None), judge)
    return same[-1] if same and judge.version is None else judge


def _without_words(found: Judgement) -> Judgement:
    return Grade(reason=_PRIVATE, score=found.score) if isinstance(found, Grade) else JudgeError(error=_PRIVATE)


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
            rubric=digest(rubric.model_dump_json(exclude_defaults=True)),
            prompt=digest(prompts.render("judge", rubric=rubric)),
            serving=digest(json.dumps([settings, served.get(f"{ENDPOINT}judge")])),
            version=served.get(f"{VERSION}judge"),
        )
        version = _as_stored(workspace, version, has_settings=bool(settings))
        spent = sorted(LabelStore(workspace.labels).shown())
        calibration = cls(
            workspace, dataset, JudgeScores(format=1, judge=version, at=datetime.now(UTC), spent=spent, judgements={})
        )
        if (readings := read_judge_scores(calibration.path)) is None or readings.judge != version:
            return calibration
        if worded := read_judge_scores(calibration.private_path):
            known = readings.judgements
            known |= {key: found for key, found in worded.judgements.items() if known.get(key) == _without_words(found)}
        return cls(workspace, dataset, readings)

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

    def record(self, judgements: Mapping[str, Judgement]) -> None:
        def append(path: Path, batch: dict[str, Judgement]) -> None:
            append_lines(
                path,
                [self.readings.model_copy(update={"at": datetime.now(UTC), "judgements": batch}).model_dump_json()],
            )

        self.readings.judgements = dict(judgements) | self.readings.judgements
        live = {key for key, item in self.dataset.items.items() if item.origin == "live"}
        if private := {key: found for key, found in judgements.items() if key in live}:
            private_folder(self.private_path.parent)
            append(self.private_path, private)
        append(self.path, dict(judgements) | {key: _without_words(found) for key, found in private.items()})

    def _why_unread(self) -> str:
        judge, read = self.readings.judge, self.readings.judgements
        earlier = [each.judge for each in all_judge_scores(self.workspace) if each.judge.dimension == judge.dimension]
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

    def card(self) -> ReportCard:
        card = self.dataset.card(self.readings.judgements, self.readings.spent, self.workspace.settings.certification)
        return card if self.ratings.judged else card.model_copy(update={"detail": self._why_unread()})


def open_calibrations(
    workspace: Workspace, judge: str | None, pending: Collection[Item] = (), served: Served | None = None
) -> dict[str, Calibration]:
    datasets = read_calibration_sets(workspace, workspace.read_rubrics(), pending)
    prompts, served = Prompts(workspace), served_by(workspace, {"judge": judge or "none"}) if served is None else served
    return {
        name: Calibration.open(workspace, dataset, judge or "none", prompts, served)
        for name, dataset in datasets.items()
    }
