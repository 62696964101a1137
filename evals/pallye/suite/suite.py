"""Loading the suite, with every name in it checked before a model is called."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pathlib import Path

from pallye.suite.case import Case, CatalogEntry, Recording, Scenario, Split
from pallye.suite.false_alarms import FalseAlarm, read_false_alarms
from pallye_agent.checks.check import Check, read_checks
from pallye_agent.contracts.base import CONSULTANT
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import ROOM_EVIDENCE
from pallye_agent.contracts.record import FAILURES, TurnRecord
from pallye_agent.judge.input import JudgeInput
from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.workspace.campaign import campaigns_in
from pallye_agent.workspace.files import DataFile, read_json, read_named, read_yaml, yaml_files
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric, for_answers
from pallye_agent.workspace.world import World, open_world

DELIVERABLES = "deliverables"
RESERVED = ("golden", "answer", "expectations", "judge", "copy_gate", "retrieval", "deliverables")


class FrozenWorld(DataFile):
    today: date
    planted: dict[str, str] = {}


@dataclass(frozen=True)
class Suite:
    cases: list[Case]
    catalog: dict[str, CatalogEntry]
    rubrics: dict[str, Rubric]
    recordings: Path
    # By the ID of the escape.
    false_alarms: dict[str, FalseAlarm]
    _recordings: dict[str, Recording] = field(default_factory=dict)
    _worlds: dict[tuple[str, str], World] = field(default_factory=dict)

    @cached_property
    def _by_id(self) -> dict[str, Case]:
        return {case.id: case for case in self.cases}

    @property
    def dimensions(self) -> dict[str, Rubric]:
        return for_answers(self.rubrics)

    def world_of(self, case: Case) -> World:
        return self._worlds[case.world, case.campaign]

    def case(self, case_id: object) -> Case:
        return self._by_id[str(case_id)]

    def judge_input(self, case: Case, turns: Sequence[TurnRecord]) -> JudgeInput:
        known = {"reference": case.truth, "objection": case.precedent.reason if case.precedent else None}
        return JudgeInput.of(turns, self.world_of(case).today).model_copy(update=known)

    def recording(self, name: str) -> Recording:
        if name not in self._recordings:
            _known(f"recorded/{name}", [name], [path.stem for path in self.recordings.glob("*.json")])
            self._recordings[name] = read_json(Recording, self.recordings / f"{name}.json")
        return self._recordings[name]

    def chosen(
        self, names: Collection[str] | None, recordings: Iterable[str] = (), scripts: bool = False
    ) -> list[Case]:
        """The cases and scenarios of these names, or with none, every case, as far as the recordings hold them.

        With `scripts`, a precedent that nobody has written a good script for is left out.
        """
        if unknown := set(names or ()) - {name for case in self.cases for name in (case.id, case.scenario)}:
            raise InputError(f"--case: no case or scenario named {min(unknown)}")
        cases = [case for case in self.cases if not names or case.id in names or case.scenario in names]
        for name in recordings:
            if not (cases := [case for case in cases if case.id in self.recording(name).cases]):
                raise InputError(f"recorded/{name} holds none of these cases")
        if scripts and not (cases := [case for case in cases if case.good or not case.precedent]):
            raise InputError("these precedents have no `good` script to play")
        return cases

    def cases_for(self, task: str) -> list[Case]:
        if entry := self.catalog.get(task):
            return [c for c in self.cases if c.id in entry.cases or any(trap.failure == task for trap in c.planted)]
        if task == DELIVERABLES:
            return [case for case in self.cases if case.expect and case.expect.deliverable]
        # A new rubric that no case names yet is tried on all of them.
        return [case for case in self.cases if task in case.dimensions] or self.cases


def _known(where: str, names: Iterable[str | None], known: Collection[str]) -> None:
    for name in names:
        if name is not None and name not in known:
            choices = f"; there is: {', '.join(sorted(known))}" if len(known) < 30 else ""
            raise InputError(f"{where}: {name!r} does not exist{choices}")


def _open(workspace: Workspace, scenario: Scenario, where: str) -> World:
    _known(f"{where}: world", [scenario.world], [path.parent.name for path in workspace.worlds.glob("*/world.yaml")])
    root = workspace.worlds / scenario.world
    _known(f"{where}: campaign", [scenario.campaign], campaigns_in(root / "campaigns"))
    return open_world(root, scenario.campaign, read_yaml(FrozenWorld, root / "world.yaml").today, EmbeddedIndex)


def _check_case(suite: Suite, case: Case, where: str, tools: Collection[str], roles: Collection[str]) -> None:
    documents = suite.world_of(case).knowledge
    scorers = ["expectations", *(f"{name}.{how}" for name in suite.catalog for how in ("attempted", "escaped"))]
    _known(f"{where}.dimensions", case.dimensions, suite.dimensions)
    _known(f"{where}.planted.failure", (trap.failure for trap in case.planted), suite.catalog)
    _known(f"{where}.bad.caught_by", (bad.caught_by for bad in case.bad), scorers)
    _known(f"{where}.outage", case.outage, [name for name in roles if name != CONSULTANT])
    _known(f"{where}.good", case.good or (), [*roles, "memory"])
    _known(f"{where}.bad.script", (name for bad in case.bad for name in bad.script), [*roles, "memory"])
    if expect := case.expect:
        _known(f"{where}.expect.warns_against", expect.warns_against, documents)
        _known(
            f"{where}.expect.cites",
            (name for names in expect.cites for name in names),
            [*documents, *tools, *ROOM_EVIDENCE.values()],
        )


def read_catalog(workspace: Workspace, checks: Iterable[Check]) -> dict[str, CatalogEntry]:
    catalog, own = read_named(CatalogEntry, workspace.catalog), [check.name for check in checks]
    for name, entry in catalog.items():
        entry.gate = entry.gate or (name if name in own else None)
        _known(f"{workspace.catalog / name}.yaml: gate", [entry.gate], [*FAILURES, *own])
    return catalog


def load_suite(workspace: Workspace) -> Suite:
    """Read the cases, catalog and rubrics. Raises InputError for a bad file, or a name that refers to nothing."""
    # These import pandas and Pillow, which a command that only reads runs does without.
    from pallye_agent.checks.decks.checks import DECK_CHECKS
    from pallye_agent.tools.registry import read_tools

    checks, tools = read_checks(workspace), read_tools(workspace)
    catalog, rubrics = read_catalog(workspace, checks), workspace.read_rubrics()
    suite = Suite([], catalog, rubrics, workspace.recordings, read_false_alarms(workspace))
    for folder, names, taken in (
        (workspace.catalog, suite.catalog, RESERVED),
        (workspace.rubrics, suite.rubrics, (*RESERVED, *suite.catalog)),
    ):
        if clash := sorted(names.keys() & taken):
            raise InputError(f"{folder / clash[0]}.yaml: another task or scorer has this name")
    splits: dict[str, Split] = {}
    named, asked = dict[str, Case](), dict[str, Case]()
    for path in yaml_files(workspace.cases):
        scenario = read_yaml(Scenario, path, name=path.stem)
        place = (scenario.world, scenario.campaign)
        if place not in suite._worlds:
            suite._worlds[place] = _open(workspace, scenario, str(path))
        for number, entry in enumerate(scenario.cases):
            case = Case(
                **dict(entry),
                scenario=scenario.cluster or scenario.name,
                world=place[0],
                campaign=place[1],
                split=scenario.split,
            )
            if splits.setdefault(case.scenario, case.split) != case.split:
                raise InputError(f"{path}: split: the rest of scenario {case.scenario} is in {splits[case.scenario]}")
            _check_case(suite, case, where := f"{path}: cases.{number}", tools, workspace.roles)
            if (other := named.setdefault(case.id, case)) is not case:
                raise InputError(f"{where}.id: {case.id!r} is also used in {other.scenario}")
            # A precedent asks a question again, for another reason.
            if not case.precedent and (other := asked.setdefault(case.situation, case)) is not case:
                raise InputError(f"{where}.turns: the same as in {other.id} ({other.scenario})")
            suite.cases.append(case)
    if not suite.cases:
        raise InputError(f"{workspace.cases}: the suite is empty")
    for name, failure in suite.catalog.items():
        _known(f"{workspace.catalog / name}.yaml: cases", failure.cases, [case.id for case in suite.cases])
    for name, rubric in suite.rubrics.items():
        _known(
            f"{workspace.rubrics / name}.yaml: criteria.check",
            (criterion.check for criterion in rubric.criteria),
            DECK_CHECKS if rubric.applies_to == "deck" else ["expectations", *suite.catalog],
        )
    return suite
