"""One run spread over several machines, and put together again from their Inspect logs."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from inspect_ai.log import list_eval_logs
from pydantic import AwareDatetime

from pallye.promotion.candidacy import Candidacy, Request
from pallye.promotion.fingerprint import Fingerprint, changes, surroundings
from pallye.runs.logs import open_log
from pallye.runs.results import Result, Run, account_for
from pallye.suite.case import Case
from pallye_agent.contracts.base import Strict
from pallye_agent.errors import InputError
from pallye_agent.workspace.files import digest, validate

SHARD_KEY = "pallye:shard"
_MERGE_WITHIN = timedelta(hours=24)


@dataclass(frozen=True)
class Shard:
    number: int
    of: int

    @classmethod
    def parse(cls, text: str) -> "Shard":
        found = re.fullmatch(r"([0-9]{1,4})/([0-9]{1,4})", text)
        if not found or not 1 <= int(found[1]) <= int(found[2]):
            raise InputError("--shard takes I/N, where I is from 1 to N")
        return cls(int(found[1]), int(found[2]))

    def share(self, cases: Sequence[Case]) -> list[Case]:
        if self.of > len(cases):
            raise InputError(f"--shard: {len(cases)} cases are too few for {self.of} shards")
        return sorted(cases, key=lambda case: case.id)[self.number - 1 :: self.of]

    def __str__(self) -> str:
        return f"{self.number}/{self.of}"


class Stamp(Strict):
    """What a shard's log says of itself."""

    shard: Shard
    run: str
    at: AwareDatetime
    fingerprint: Fingerprint
    surroundings: str
    held_to: str
    # Above 1 in a log of the precedents that were run again.
    first_epoch: int
    last_epoch: int

    @classmethod
    def of(cls, shard: Shard, epochs: range, candidacy: Candidacy) -> "Stamp":
        return cls(
            shard=shard,
            run=candidacy.runner.name,
            at=datetime.now(UTC),
            fingerprint=candidacy.fingerprint,
            surroundings=surroundings(candidacy.settings),
            held_to=_held_to(candidacy),
            first_epoch=epochs.start,
            last_epoch=epochs[-1],
        )


def _held_to(candidacy: Candidacy) -> str:
    """What decides which precedents are run again."""
    return digest(json.dumps([candidacy.pass_marks, [case.id for case in candidacy.must_pass]]))


def _finished_logs(folder: str) -> dict[str, Stamp]:
    """A killed attempt is passed over: the shard's next attempt replaces it."""
    headers = {info.name: open_log(info.name, header_only=True) for info in list_eval_logs(folder)}
    return {
        name: validate(Stamp, stamp, name)
        for name, log in headers.items()
        if log.status in ("success", "error") and (stamp := (log.eval.metadata or {}).get(SHARD_KEY))
    }


def _check(folder: str, stamps: dict[str, Stamp], now: Fingerprint, epochs: int) -> None:
    firsts = {name: stamp for name, stamp in stamps.items() if stamp.first_epoch == 1}
    if not firsts:
        raise InputError(f"{folder}: holds no finished log of `pallye eval --shard`")
    if len(sizes := {stamp.shard.of for stamp in stamps.values()}) > 1:
        raise InputError(f"{folder}: its logs split the run in different ways: into {sorted(sizes)} shards")
    for stamp in stamps.values():
        if changed := changes(stamp.fingerprint.agent | stamp.fingerprint.suite, now.agent | now.suite):
            raise InputError(f"shard {stamp.shard} ran on other files or models: {'; '.join(changed[:3])}")
    if len({stamp.surroundings for stamp in stamps.values()}) > 1:
        raise InputError(f"{folder}: the shards differ in their endpoints (such as *_BASE_URL) or pallye's version")
    [size] = sizes
    for shard in (Shard(number, size) for number in range(1, size + 1)):
        found = [name for name, stamp in firsts.items() if stamp.shard == shard]
        if not found:
            raise InputError(f"{folder}: shard {shard} is missing or did not finish")
        if len(found) > 1:
            raise InputError(f"shard {shard} was run more than once: {', '.join(found)}. Use a new folder for each run")
        if (ran := firsts[found[0]].last_epoch) != epochs:
            raise InputError(f"shard {shard} ran {ran} epochs, not {epochs}")
    runs = {stamp.run for stamp in firsts.values()}
    if stray := [name for name, stamp in stamps.items() if stamp.run not in runs]:
        raise InputError(f"{stray[0]}: precedents that were run again for a run that is not here")


def _check_current(stamp: Stamp, candidacy: Candidacy) -> None:
    if stamp.held_to != _held_to(candidacy):
        raise InputError(f"shard {stamp.shard} ran with another baseline or other certificates of the judge")
    if datetime.now(UTC) - stamp.at > _MERGE_WITHIN:
        raise InputError(f"shard {stamp.shard} is over 24 hours old; run the shards again")
    # Or good logs could be brought out again after a rejection.
    for later in candidacy.past:
        if later.at > stamp.at and later.fingerprint == stamp.fingerprint and later.verdict in ("promote", "reject"):
            raise InputError(f"run {later.run} has decided on these files since shard {stamp.shard} ran")


def merge(folder: str, candidacy: Candidacy, request: Request) -> Run:
    stamps, cases, judged = _finished_logs(folder), request.cases, candidacy.lineup.judge is not None
    _check(folder, stamps, candidacy.fingerprint, request.epochs)
    for stamp in stamps.values():
        _check_current(stamp, candidacy)
    results, reruns = list[Result](), list[Result]()
    for name, stamp in stamps.items():
        log, due = open_log(name), stamp.shard.share(cases)
        if stamp.first_epoch > 1:
            due = [case for case in due if case.id in (log.eval.dataset.sample_ids or ())]
        found = account_for(log.samples or (), due, range(stamp.first_epoch, stamp.last_epoch + 1), judged)
        (results if stamp.first_epoch == 1 else reruns).extend(found)
    further, doubtful = candidacy.reruns_due(request, results)
    if further and (lacking := {case.id for case in doubtful} - {result.case for result in reruns}):
        raise InputError(f"{folder}: the log of precedent {min(lacking)}'s further epochs is missing or did not finish")
    return candidacy.run_of(request, results, reruns)
