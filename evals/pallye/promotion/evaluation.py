"""One evaluation of a candidate: what it is held to, and which answers are due."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from pallye.calibration.certificates import read_certificates
from pallye.promotion.baseline import Baseline
from pallye.promotion.complexity import measure_complexity
from pallye.promotion.fingerprint import environment_hash, fingerprint
from pallye.promotion.history import PastRun, read_past_runs, retests
from pallye.promotion.identity import identify
from pallye.promotion.looks import PlannedLook, plan_looks
from pallye.promotion.receipt import past_receipts, read_promoted
from pallye.promotion.run import Run
from pallye.promotion.track_record import TrackRecord
from pallye.promotion.withdrawal import baseline_today
from pallye.suite.candidate import Candidate
from pallye.suite.case import Case
from pallye.suite.result import Result
from pallye.suite.serving import Served
from pallye.suite.suite import load_suite
from pallye_agent.contracts.errors import InputError
from pallye_agent.core.agent import Agent
from pallye_agent.workspace.files import digest, read_text, run_name
from pallye_agent.workspace.layout import Workspace

_RECENT_RUNS = 10
# How long a gate's answers wait for people. The weights behind a model's name can change meanwhile.
WAIT_FOR_PEOPLE = timedelta(days=30)


@dataclass(frozen=True)
class RunOptions:
    limit: int | None = None
    # The IDs of cases or scenarios. None of them means every case.
    cases: Sequence[str] = ()
    epochs: int | None = None
    first: bool = False
    show_holdout: bool = False
    budget: int | None = None
    fresh: bool = False
    early_stop: bool = False
    # A finished run whose answers are used in place of the agent's.
    rescore: str | None = None
    # Whether the answers may lead to a promotion: those of `gate`, and of a shard.
    gating: bool = False

    @property
    def limited(self) -> bool:
        return bool(self.limit or self.cases)


class Evaluation:
    """A candidate with its suite, baseline, judge and past.

    Making it reads the files, so that a bad one costs no model call. `identify` completes it once the models have said
    which versions they are.
    """

    def __init__(self, workspace: Workspace, candidate: Candidate, options: RunOptions) -> None:
        self.workspace, self.candidate, self.options, self.settings = workspace, candidate, options, workspace.settings
        self.name = run_name()
        self.suite, self.agent = load_suite(workspace), Agent.load(workspace)
        scripts = bool({"scripted/good", "scripted/bad"}.intersection(candidate.roles.values()))
        self.cases = self.suite.chosen(options.cases, candidate.recordings, scripts)[: options.limit]
        # The lookup agent and a script give the same answer every time.
        varies = candidate.agent or (candidate.roles and not candidate.scripted)
        self.epochs = options.epochs or (self.settings.eval.epochs if varies else 1)
        self.promoted, self.receipts = read_promoted(workspace), past_receipts(workspace)
        self.complexity = measure_complexity(workspace, self.suite)
        # One that has left the suite is the comparison's business.
        self.must_pass = [case.id for case in self.suite.cases if self.promoted and case.id in self.promoted.must_pass]
        self._check_judge_prompt()

        # Nothing says that an object is the same agent as last time, and stored answers have been counted once.
        self.on_record = bool(varies and not candidate.function and not options.rescore)
        self.recent = read_past_runs(workspace, most=_RECENT_RUNS)
        self.looks = plan_looks(self.settings, {case.scenario: case.split for case in self.suite.cases})
        self._files = fingerprint(workspace, candidate, served={})

    def identify(self, served: Served) -> None:
        """Read the agent's history and its judge's certificates, which depend on each model's endpoint and version."""
        workspace, options = self.workspace, self.options
        self.fingerprint = identify(workspace, self.candidate, self._files.served_as(served), self.promoted).fingerprint
        self.certificates = read_certificates(workspace, self.candidate, served)
        versions = {case.id: case.version for case in self.suite.cases}
        self.record = TrackRecord.read(workspace, self.fingerprint.agent_id if self.on_record else None, versions)
        gated = self.on_record and options.gating and not options.limited
        self.retests = retests(self._other_candidates, versions, self.settings) if gated else {}

    def _check_judge_prompt(self) -> None:
        path, lowered = self.workspace.prompts / "judge.md", [r for r in self.suite.dimensions.values() if r.passes(3)]
        if lowered and any(case.precedent for case in self.cases) and "pass_mark" not in read_text(path):
            raise InputError(
                f"{path}: a precedent's repeated fault could pass {lowered[0].name}. "
                "Cap its score at {{ rubric.pass_mark - 1 }}, as the shipped prompt does"
            )

    @cached_property
    def _other_candidates(self) -> list[PastRun]:
        """The runs of other agents since the promoted one took over, without the escapes that were false alarms."""
        if promoted := self.promoted:
            # Promoting the same agent again, as after a change to the cases, wipes nobody's failures.
            holder, promotions = promoted.fingerprint.agent_id, [r for r in self.receipts if r.verdict == "promote"]
            own = takewhile(lambda receipt: receipt.fingerprint.agent_id == holder, reversed(promotions))
            began = min((receipt.at for receipt in own), default=promoted.at)
            runs = read_past_runs(self.workspace, since=f"{began - WAIT_FOR_PEOPLE:%Y%m%d}")
            runs = [past for past in runs if past.at > (promoted.at if past.agent == holder else began)]
        else:
            runs = read_past_runs(self.workspace)
        ruled, others = self.suite.false_alarms, (past for past in runs if past.agent != self.fingerprint.agent_id)
        return [past.model_copy(update={"escapes": [e for e in past.escapes if e.id not in ruled]}) for past in others]

    @cached_property
    def baseline(self) -> Baseline | None:
        if self.promoted is None:
            return None
        baseline, holder = baseline_today(self.workspace, self.promoted), self.promoted.fingerprint.agent_id
        others = [] if self.options.limited else self._other_candidates
        asked = [past.run for past in others if past.put_to_people and past.agent != holder]
        if asked and self.fingerprint.agent_id != holder:
            # Or a trivial edit would get round a review that went badly, or was never done.
            return replace(baseline, doubt=f"Run {asked[-1]} of another candidate went to people, and was not promoted")
        return baseline

    @property
    def folder(self) -> Path:
        return self.workspace.runs / self.name

    def inputs(self, cases: Sequence[Case]) -> str:
        """A hash of all that the answers to these cases depend on."""
        asked = [case.id for case in cases], self.epochs
        return digest(json.dumps([environment_hash(self.settings), self.fingerprint.model_dump(), asked]))

    def due(self, case: Case, epoch: int) -> Result:
        return Result.due(case, epoch, self.certificates.certified if self.candidate.judge else None)

    def first_due(self, cases: Iterable[Case], epochs: int) -> list[Result]:
        return [self.due(case, epoch) for case in cases for epoch in range(1, epochs + 1)]

    def further_due(self, results: Sequence[Result], epochs: int) -> list[Result]:
        """The answers beyond `epochs` that single cases still lack, given these results. A broken run needs none."""
        if any(result.broke for result in results):
            return []
        failed = {result.case for result in results if not result.passed}
        for past in self.record.earlier:
            failed |= {
                n for n, c in past.outcomes.cases.items() if c.epochs.passed + c.epochs.errors < c.epochs.answers
            }
        # Stopping at the first look spares neither a precedent nor a case that has come close to an escape.
        watched = {result.case for result in results if result.first_draft_failed or result.in_code.mark == "failed"}
        watched.update(self.must_pass)
        last = {case.id: self.epochs for case in self.cases if case.precedent or case.id in watched}
        blocking = max(self.epochs, self.settings.promotion.precedent_epochs)
        last |= dict.fromkeys(failed.intersection(self.must_pass), blocking)
        given = {(result.case, result.epoch) for result in results}
        return [
            self.due(self.suite.case(name), epoch)
            for name in dict.fromkeys(result.case for result in results)
            for epoch in range(epochs + 1, max(last.get(name, 0), self.retests.get(name, 0)) + 1)
            if (name, epoch) not in given
        ]

    def run_of(self, origin: str, results: Sequence[Result], epochs: int, skipped: Iterable[Result] = ()) -> Run:
        """The run of every case to `epochs`. Results beyond that are its further epochs."""
        places = {case.id: place for place, case in enumerate(self.cases)}
        results = sorted(results, key=lambda result: (places[result.case], result.epoch))
        return Run(
            candidate=self.candidate,
            origin=origin,
            judge_version=self.certificates.version,
            epochs=epochs,
            planned_epochs=self.epochs,
            suite_size=len(self.suite.cases),
            limited=self.options.limited,
            results=[result for result in results if result.epoch <= epochs],
            reruns=[result for result in results if result.epoch > epochs],
            retested=list(self.retests),
            skipped=list(skipped),
            rescored_from=self.options.rescore,
        )

    def look_at(self, run: Run) -> PlannedLook:
        return self.looks[0 if run.stopped_early else -1]

    def record_with(self, run: Run) -> TrackRecord:
        return self.record.including(PastRun.of(run, self.fingerprint, self.suite))
