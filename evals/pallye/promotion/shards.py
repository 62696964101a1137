"""One run spread over several machines, and put together again from their Inspect logs."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from inspect_ai.log import list_eval_logs
from pydantic import AwareDatetime

from pallye.promotion.evaluation import WAIT_FOR_PEOPLE, Evaluation
from pallye.promotion.fingerprint import Fingerprint, changes, environment_hash
from pallye.promotion.run import Run
from pallye.suite.case import Case
from pallye.suite.result import Result
from pallye.suite.serving import served_by
from pallye.tasks.logs import open_log, results_in
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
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


class ShardInfo(Strict):
    """What a shard's log says of itself."""

    shard: Shard
    run: str
    at: AwareDatetime
    fingerprint: Fingerprint
    surroundings: str
    held_to: str
    # Above 1 in a log of further epochs.
    first_epoch: int
    last_epoch: int

    @classmethod
    def of(cls, shard: Shard, epochs: range, evaluation: Evaluation) -> "ShardInfo":
        return cls(
            shard=shard,
            run=evaluation.name,
            at=datetime.now(UTC),
            fingerprint=evaluation.fingerprint,
            surroundings=environment_hash(evaluation.settings),
            held_to=_held_to(evaluation),
            first_epoch=epochs.start,
            last_epoch=epochs[-1],
        )


def _held_to(evaluation: Evaluation) -> str:
    """A hash of what decides which precedents are run again."""
    return digest(json.dumps([evaluation.certificates.version, evaluation.must_pass]))


def _finished_logs(folder: str) -> dict[str, ShardInfo]:
    """The finished shard logs in a folder. A killed attempt is left out, since the next one replaces it."""
    headers = {entry.name: open_log(entry.name, header_only=True) for entry in list_eval_logs(folder)}
    return {
        name: validate(ShardInfo, info, name)
        for name, log in headers.items()
        if log.status in ("success", "error") and (info := (log.eval.metadata or {}).get(SHARD_KEY))
    }


def _check(folder: str, infos: dict[str, ShardInfo], now: Fingerprint, epochs: int) -> None:
    firsts = {name: info for name, info in infos.items() if info.first_epoch == 1}
    if not firsts:
        raise InputError(f"{folder}: holds no finished log of `pallye eval --shard`")
    if len(sizes := {info.shard.of for info in infos.values()}) > 1:
        raise InputError(f"{folder}: its logs split the run in different ways: into {sorted(sizes)} shards")
    for info in infos.values():
        if changed := changes(info.fingerprint.agent | info.fingerprint.suite, now.agent | now.suite):
            raise InputError(f"shard {info.shard} ran on other files or models: {'; '.join(changed[:3])}")
    if len({info.surroundings for info in infos.values()}) > 1:
        raise InputError(f"{folder}: the shards differ in their endpoints (such as *_BASE_URL) or pallye's version")
    [size] = sizes
    for shard in (Shard(number, size) for number in range(1, size + 1)):
        found = [name for name, info in firsts.items() if info.shard == shard]
        if not found:
            raise InputError(f"{folder}: shard {shard} is missing or did not finish")
        if len(found) > 1:
            raise InputError(f"shard {shard} was run more than once: {', '.join(found)}. Use a new folder for each run")
        if (ran := firsts[found[0]].last_epoch) != epochs:
            raise InputError(f"shard {shard} ran {ran} epochs, not {epochs}")
    runs = {info.run for info in firsts.values()}
    if stray := [name for name, info in infos.items() if info.run not in runs]:
        raise InputError(f"{stray[0]}: further epochs of a run that is not here")


def _check_current(info: ShardInfo, evaluation: Evaluation, origin: str, merged: bool) -> None:
    if info.held_to != _held_to(evaluation):
        raise InputError(f"shard {info.shard} ran with another baseline or other certificates of the judge")
    if datetime.now(UTC) - info.at > (WAIT_FOR_PEOPLE if merged else _MERGE_WITHIN):
        raise InputError(f"shard {info.shard} is over {'30 days' if merged else '24 hours'} old; run the shards again")
    # The merge's machine may know of no endpoint and no version. One that it does know has to be the shards'.
    seen = served_by(evaluation.workspace, evaluation.candidate.names, since=info.at)
    if other := [name for name, each in seen.items() if info.fingerprint.served.get(name) != each]:
        raise InputError(f"{other[0]} has changed since shard {info.shard} ran; run the shards again")
    # Or good logs could be brought out again after a rejection.
    for later in (each for each in evaluation.receipts if each.at > info.at and each.fingerprint == info.fingerprint):
        if later.verdict == "promote" or (later.verdict == "reject" and later.origin != origin):
            raise InputError(f"run {later.run} has decided on these files since shard {info.shard} ran")


def merge(folder: str, evaluation: Evaluation) -> Run:
    infos = _finished_logs(folder)
    # The merge calls no model, and its machine may know of none.
    evaluation.identify(next((info.fingerprint.served for info in infos.values()), {}))
    _check(folder, infos, evaluation.fingerprint, evaluation.epochs)
    origin = max(info.run for info in infos.values())
    # Logs that were found complete once are merged again when people have had their say.
    merged = any(receipt.origin == origin for receipt in evaluation.receipts)
    for info in infos.values():
        _check_current(info, evaluation, origin, merged)
    results = list[Result]()
    for name, info in infos.items():
        samples, before = open_log(name).samples or [], info.first_epoch - 1
        if before:
            due = [evaluation.due(evaluation.suite.case(sample.id), sample.epoch + before) for sample in samples]
            results += results_in(samples, due, before)
        else:
            results += results_in(samples, evaluation.first_due(info.shard.share(evaluation.cases), evaluation.epochs))
    lacking = {due.case for due in evaluation.further_due(results, evaluation.epochs)}
    if lacking and not merged:
        raise InputError(f"{folder}: the log of {min(lacking)}'s further epochs is missing or did not finish")
    return evaluation.run_of(origin, results, evaluation.epochs)
