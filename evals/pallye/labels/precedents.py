"""Turning each answer that a marketer could not use into a golden case."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from pallye.labels.store import Item, Label, LabelStore
from pallye.suite.case import Case, CaseEntry, Precedent, Scenario
from pallye.suite.suite import FrozenWorld, Suite
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.progress import counted
from pallye_agent.workspace.campaign import PROFILE, Campaign, write_card
from pallye_agent.workspace.files import digest, write_text, write_yaml, yaml_files
from pallye_agent.workspace.imports.stored import step_of
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric
from pallye_agent.workspace.world import MemoryFile, WorldState


@dataclass(frozen=True)
class WorldSnapshot:
    """The private files that a live answer's world is made of. The user's personal memory is never among them."""

    workspace: Workspace
    stamp: WorldState

    @property
    def campaign(self) -> Campaign:
        return Campaign(self.workspace.campaigns / self.stamp.campaign)

    @property
    def files(self) -> list[Path]:
        imports = [
            path for path, entry in self.campaign.imports.items() if self.stamp.imports.get(path.stem) == entry.digest
        ]
        if len(imports) < len(self.stamp.imports):
            raise InputError(f"campaign {self.stamp.campaign} no longer has the data that the answer was given on")
        return [
            *dict.fromkeys(map(step_of, imports)),
            *imports,
            *yaml_files(self.workspace.knowledge),
        ]

    @property
    def name(self) -> str:
        contents = "".join(path.read_text(encoding="utf-8") for path in self.files)
        state = self.stamp.model_dump_json(exclude={"memory": {"user"}})
        return f"{self.stamp.campaign}-{self.stamp.today:%Y%m%d}-{digest(state + contents)[:6]}"

    def _write(self, folder: Path) -> None:
        campaign = folder / "campaigns" / self.stamp.campaign
        write_yaml(folder / "world.yaml", FrozenWorld(format=1, today=self.stamp.today))
        write_yaml(campaign / PROFILE, self.stamp.profile)
        if text := self.stamp.memory.campaign:
            write_text(MemoryFile(folder, "campaign", self.stamp.campaign).path, text)
        for card in self.stamp.cards:
            write_card(campaign, card, private=False)
        for path in self.files:
            copy = folder / path.relative_to(self.workspace.root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)

    def __str__(self) -> str:
        """What `freeze` would commit: each import by its period, and the profile, memory and cards in full."""
        imports = [entry for path, entry in self.campaign.imports.items() if path.stem in self.stamp.imports]
        lines = [
            f"campaign {self.stamp.campaign} ({self.stamp.profile.title}), in golden/worlds/{self.name}/:",
            *(f"  every row and column of the {e.source} export from {e.start} to {e.end}" for e in imports),
            f"  a copy of knowledge/ ({counted(len(yaml_files(self.workspace.knowledge)), 'file')})",
            f"  the profile: {self.stamp.profile.model_dump_json(exclude_defaults=True)}",
            *(f"  a hypothesis card: {card.model_dump_json(exclude_defaults=True)}" for card in self.stamp.cards),
        ]
        if self.stamp.memory.campaign:
            lines += ["  the campaign's memory:", indent(self.stamp.memory.campaign.strip(), "    ")]
        if self.stamp.memory.user:
            lines.append("  The marketer's personal memory is left out, so the agent will answer without it.")
        return "\n".join(lines)

    def freeze(self) -> None:
        if (target := self.workspace.worlds / self.name).exists():
            return
        self.workspace.worlds.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.workspace.worlds.parent, prefix=".") as folder:
            self._write(draft := Path(folder) / "world")
            draft.rename(target)


@dataclass(frozen=True)
class Proposal:
    item: Item
    scenario: Scenario
    snapshot: WorldSnapshot | None

    @property
    def private_data(self) -> str | None:
        """All that the case would take from a conversation into version control, or None for a golden case's."""
        if not self.snapshot:
            return None
        [case] = self.scenario.cases
        said = [f"  the marketer's question: {turn}" for turn in case.turns]
        said += [f"  the reason: {each.reason}\n  who gave it: {each.source}" for each in [case.precedent] if each]
        return "\n".join([f"golden/cases/precedents/{self.scenario.name}.yaml:", *said, str(self.snapshot)])

    def write(self, workspace: Workspace) -> Path:
        path = workspace.cases / "precedents" / f"{self.scenario.name}.yaml"
        if self.snapshot:
            self.snapshot.freeze()
        if not path.exists():
            write_yaml(path, self.scenario, exclude={"name"}, brief=True)
        # So that a file which review has thrown out does not come back.
        LabelStore(workspace.labels).mark_made_precedent(self.item.id)
        return path


def _proposal(
    workspace: Workspace, rubrics: Mapping[str, Rubric], item: Item, rejections: list[Label], original: Case | None
) -> Proposal:
    name, raters = f"precedent-{item.id[:8]}", ", ".join(f"{label.rater} ({label.kind})" for label in rejections)
    rejected_on = rejections[0].at.astimezone(workspace.settings.zone).date()
    precedent = Precedent(
        reason=" / ".join(dict.fromkeys(label.reason for label in rejections if label.reason))
        or "실무에 못 쓴다(이유 없음)",
        source=f"{raters}, {rejected_on}, on {item.origin} answer {item.id}",
        repeats=original.id if original else None,
    )
    about = {"id": name, "purpose": "Does not repeat what made an earlier answer unusable.", "precedent": precedent}
    if original:
        entry = CaseEntry.model_validate(original.model_dump(include=set(CaseEntry.model_fields) - {"bad"}) | about)
        place = original.model_dump(include={"world", "campaign", "split"})
        return Proposal(item, Scenario(format=1, name=name, cluster=original.scenario, cases=[entry], **place), None)
    if item.stamp is None:
        raise InputError(f"its case {item.case} has since been changed or removed")
    snapshot = WorldSnapshot(workspace, item.stamp)
    scores = ((name, label.scores.get(name)) for label in rejections for name in rubrics)
    low = {name for name, score in scores if score and not rubrics[name].passes(score)}
    turns = [*(past.question for past in item.exhibit.history), item.exhibit.question]
    # Nobody has said what the right answer is, so the judge decides with the marketer's reason in hand.
    entry = CaseEntry.model_validate(
        about | {"turns": turns, "dimensions": sorted(low.intersection(item.dimensions)) or item.dimensions}
    )
    place = {"world": snapshot.name, "campaign": item.stamp.campaign, "split": "tune"}
    return Proposal(item, Scenario(format=1, name=name, cluster=item.case, cases=[entry], **place), snapshot)


def proposals(workspace: Workspace, suite: Suite) -> Iterator[Proposal | str]:
    """Yield a proposed case for each new rejected answer, or a string that says why it cannot become one here."""
    store, cases = LabelStore(workspace.labels), {case.id: case for case in suite.cases}
    made = store.made_precedents()
    for key, labels in store.current().items():
        if key in made or not (rejections := [label for label in labels if label.use == "reject"]):
            continue
        if (item := store.item(key)) is None:
            yield f"answer {key}: it is private, and was labelled on another machine"
            continue
        original = cases.get(item.case)
        unchanged = original and original.turns[-1] == item.exhibit.question
        dimensions = [name for name in item.dimensions if name in suite.dimensions] or list(suite.dimensions)
        item = item.model_copy(update={"dimensions": dimensions})
        try:
            yield _proposal(workspace, suite.rubrics, item, rejections, original if unchanged else None)
        except InputError as error:
            yield f"answer {key}: {error}"
