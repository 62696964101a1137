"""The answers that a judge has to grade on one dimension, and which of them count towards its certificate."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from pallye.calibration.card import ReportCard, report_card
from pallye.calibration.probes import Probes
from pallye.calibration.rule import Rated, Ratings
from pallye.labels.examples import example_labels
from pallye.labels.store import Item, Kind, Label, LabelStore, scale_of
from pallye_agent.judge.input import JudgeInput
from pallye_agent.judge.reply import Grade, Judgement, WeightedGrade
from pallye_agent.workspace.files import read_yaml
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric
from pallye_agent.workspace.settings import Certification


def _admitted(candidates: Iterable[list[Label]]) -> list[list[Label]]:
    """Select one answer per case, with at most a third scripted. Later labels never reorder the selection."""
    admitted: list[list[Label]] = []
    waiting: deque[list[Label]] = deque()
    cases, scripted = set(), 0
    for labels in candidates:
        if labels[0].origin == "scripted":
            waiting.append(labels)
        elif labels[0].case not in cases:
            admitted.append(labels)
            cases.add(labels[0].case)
        while waiting and 3 * (scripted + 1) <= len(admitted) + 1:
            if (next_up := waiting.popleft())[0].case not in cases:
                admitted.append(next_up)
                cases.add(next_up[0].case)
                scripted += 1
    return admitted


@dataclass(frozen=True)
class CalibrationSet:
    rubric: Rubric
    probes: Probes
    # By item, in the order of labelling. Each label has a score on today's anchors.
    labels: dict[str, list[Label]]
    items: Mapping[str, Item]
    # Answers with no score that the judge is to read all the same: those about to be labelled, and rejected ones.
    pending: list[str]
    rejected: list[str]
    # Scores that were given on other anchors.
    outdated: int
    inapplicable: int
    # Cases whose labels were used to tune the rubric.
    tuned: frozenset[str] = frozenset()
    attempt: int | None = 1

    @property
    def inputs(self) -> dict[str, JudgeInput]:
        return {
            key: self.items[key].exhibit for key in (*self.labels, *self.rejected, *self.pending) if key in self.items
        } | self.probes.inputs

    def of_kind(self, kind: Kind, random: bool) -> list[list[Label]]:
        chosen = (
            [label for label in labels if label.kind == kind and (label.draw == "random" or not random)]
            for labels in self.labels.values()
        )
        return list(filter(None, chosen))

    def rated(self, labels: list[Label], judgements: Mapping[str, Judgement]) -> Rated:
        found = judgements.get(labels[0].item)
        return Rated(
            item=labels[0].item,
            scores=[score for label in labels if (score := label.score_on(self.rubric))],
            judge=found.mean if isinstance(found, WeightedGrade) else found.score if isinstance(found, Grade) else None,
            reasons=[label.reason for label in labels if label.reason],
            judge_reason=found.reason if isinstance(found, Grade) else found.error if found else "",
            stated=found.stated if isinstance(found, WeightedGrade) else None,
        )

    def ratings(self, judgements: Mapping[str, Judgement], spent: Collection[str]) -> Ratings:
        def rated(groups: Iterable[list[Label]]) -> list[Rated]:
            return [self.rated(labels, judgements) for labels in groups]

        by_people, random = self.of_kind("human", random=False), self.of_kind("human", random=True)
        drawn = [labels for labels in random if labels[0].item in judgements or labels[0].item in self.items]
        unseen = [labels for labels in drawn if labels[0].item not in spent]
        tuned = self.tuned | {example.case for example in self.rubric.examples}
        untouched = [labels for labels in unseen if labels[0].case not in tuned]
        fresh = _admitted(untouched)
        due = [*(labels[0].item for labels in drawn), *self.probes.inputs]
        set_aside = {
            "were not drawn at random": len(by_people) - len(random),
            "are private answers on another machine, which the judge has not read": len(random) - len(drawn),
            "were shown as disagreements of an earlier judge": len(drawn) - len(unseen),
            "were used to tune the rubric": len(unseen) - len(untouched),
            "repeat a case, or are scripted answers beyond a third": len(untouched) - len(fresh),
            "were scored on other anchors": self.outdated,
            "it does not apply to, by their raters' word": self.inapplicable,
        }
        notes = [f"Not counted: {count} that {why}." for why, count in set_aside.items() if count]
        if self.outdated and len(scale_of(self.rubric)) == 1:
            notes.append(f"If only their wording changed, run `pallye label keep {self.rubric.name}`.")
        return Ratings(
            by_people=rated(fresh),
            by_models=rated(_admitted(g for g in self.of_kind("model", random=False) if g[0].item in judgements)),
            spent=rated(labels for labels in drawn if labels[0].item in spent),
            labelled=rated(labels for labels in by_people if labels[0].item in judgements),
            pass_mark=self.rubric.pass_mark,
            notes=notes,
            judged=all(key in judgements for key in due),
            attempt=self.attempt,
        )

    def card(self, judgements: Mapping[str, Judgement], spent: Collection[str], rule: Certification) -> ReportCard:
        return report_card(self.ratings(judgements, spent), rule, self.probes.outcome(judgements))


def read_calibration_sets(
    workspace: Workspace, rubrics: Mapping[str, Rubric], pending: Collection[Item] = ()
) -> dict[str, CalibrationSet]:
    store, probes = LabelStore(workspace.labels), read_yaml(Probes, workspace.probes)
    current = store.current()
    items = {key: item for key in current if (item := store.item(key))}
    besides = [item for key, item in items.items() if any(label.use == "reject" for label in current[key])]
    items |= {item.id: item for item in pending}
    datasets = {}
    for name, rubric in rubrics.items():
        scored = {key: [label for label in labels if label.score_on(rubric)] for key, labels in current.items()}
        outdated = sum(any(label.scores.get(name) for label in current[key]) for key in scored if not scored[key])
        due, rejected = ([item.id for item in each if name in item.dimensions] for each in (pending, besides))
        examples = example_labels(workspace, rubric)
        items |= {item.id: item for item, _ in examples}
        labels = {item.id: [label] for item, label in examples} | {key: found for key, found in scored.items() if found}
        suited = probes.model_copy(update={"probes": [p for p in probes.probes if p.applies_to == rubric.applies_to]})
        inapplicable = sum(any(name in each.inapplicable for each in current[key]) for key in scored if not scored[key])
        tuned = frozenset(store.tuned_on(name))
        datasets[name] = CalibrationSet(rubric, suited, labels, items, due, rejected, outdated, inapplicable, tuned)
    return datasets
