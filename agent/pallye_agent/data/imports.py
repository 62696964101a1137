"""Adding exports to a campaign as one step, and setting a step aside. No step is ever rewritten."""

import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from pallye_agent.contracts.errors import InputError
from pallye_agent.data.conflicts import Conflict, conflicts, twin
from pallye_agent.data.exports import Export
from pallye_agent.workspace.campaign import PROFILE, Campaign, Profile, campaigns_lock
from pallye_agent.workspace.files import write_yaml
from pallye_agent.workspace.imports.data import CampaignData
from pallye_agent.workspace.imports.report import Report, read_report, write_draft
from pallye_agent.workspace.imports.stored import Import, ImportStep, Origin, Overlap, distinct_vat_bases, write_step
from pallye_agent.workspace.world import find_campaign


@dataclass(frozen=True)
class Stored:
    # The files' own rows, and the campaign's with them.
    read: CampaignData
    campaign: CampaignData
    unchanged: bool
    # How many earlier rows give way to newer ones of the same kind.
    replaced: int


def _check_fits(campaign_id: str, entries: Sequence[Import]) -> None:
    if other := next((each.currency for each in entries if each.currency != entries[0].currency), None):
        raise InputError(
            f"campaign {campaign_id} is in {entries[0].currency} and this file in {other}; use another",
            f"이 캠페인의 통화는 {entries[0].currency}인데 파일은 {other}입니다.",
        )
    if "unknown" in (bases := distinct_vat_bases(entries)) and len(bases) > 1:
        raise InputError(
            "spend with an unknown VAT basis cannot be added to other spend; "
            "give that file --vat included or --vat excluded, or a campaign of its own",
            "부가세 기준을 모르는 광고비는 합칠 수 없습니다. 읽기 설정에서 부가세를 골라 주세요.",
        )
    if len({(each.source, each.is_shop) for each in entries}) > len({each.source for each in entries}):
        raise InputError("a shop's sales and an ad report cannot share a --source")


def _identity(entry: Import) -> tuple[object, ...]:
    return entry.source, entry.currency, entry.vat, entry.digest


def _is_current(entry: Import, stored: Sequence[Import], step: Sequence[Import]) -> bool:
    """Whether a report is stored already, with nothing over its days since but others of this step."""
    given = set(map(_identity, step))
    for each in reversed(stored):
        if _identity(each) == _identity(entry):
            return True
        is_alike = each.source == entry.source and each.overlaps(entry) and each.grain == entry.grain
        if is_alike and _identity(each) not in given:
            return False
    return False


def _question(path: Path, found: Sequence[Conflict]) -> InputError:
    choices = "--replace puts this file in place of the earlier rows on its days"
    if can_merge := all(each.can_merge for each in found):
        choices += "; --merge updates its names and keeps the others; --source NAME keeps an account apart"
    advice = "바꿀지 합칠지 골라 주세요." if can_merge else "바꾸기를 고르거나 기간 전체를 올려 주세요."
    return InputError(
        f"{path}: {'; '.join(each.message for each in found)}. Nothing was stored. {choices}",
        " ".join([*(each.korean for each in found), "읽기 설정의 ‘겹치는 날’에서", advice]),
    )


def _settle(data: CampaignData, number: int, first: int, path: Path, overlap: Overlap | None, is_named: bool) -> Import:
    """Put the user's word on a report's entry, apply it and return the entry. Raises InputError if it needs one."""
    entry, found = data.entries[number], conflicts(data, number, first)
    if not (is_named or overlap or entry.is_shop) and (source := twin(data, number)):
        raise InputError(
            f"{path}: it has the same spend as {source} on the same days. "
            f"If it is that spend, give --source {source}; if it is other spend, --merge",
            f"같은 날짜의 {source} 광고비와 같습니다. 다른 광고비라면 읽기 설정에서 합치기를 골라 주세요.",
        )
    if found and overlap != "replace" and not (overlap and all(each.can_merge for each in found)):
        raise _question(path, found)
    # Refunds lower a shop's past sales, as a restatement does conversions.
    entry.overlap = overlap or ("merge" if entry.is_shop else None)
    if overlap == "replace":
        entry.replaces = [name for each in found for name in each.renamed]
    if entry.overlap:
        data.give_way_to(number)
    return entry


def _kept_of(data: CampaignData, earlier: int, new: Sequence[Import]) -> int:
    """How many rows of the first `earlier` reports still count among reports of the same kind as these."""
    kept = 0
    for kind in {(entry.source, entry.grain) for entry in new}:
        alike = [n for n, entry in enumerate(data.entries) if (entry.source, entry.grain) == kind][::-1]
        pieces = data.overlaid(alike) if any(n < earlier for n in alike) else {}
        kept += sum(len(data.positions(piece)) for n, piece in pieces.items() if n < earlier)
    return kept


class _Draft(NamedTuple):
    # The file that it was read from, and the one that it was written to.
    origin: Path
    path: Path
    report: Report


def _drafts(exports: Sequence[Export], folder: Path) -> list[_Draft]:
    """Each distinct report. Of two exports, the one that reaches a later day was made later, and comes later."""
    reports = sorted(
        ((export.path, report) for export in exports for report in export.reports), key=lambda each: each[1].entry.end
    )
    drafts = (
        _Draft(origin, path := folder / str(n), write_draft(report, path)) for n, (origin, report) in enumerate(reports)
    )
    return list({_identity(draft.report.entry): draft for draft in drafts}.values())


def _check_open(campaign: Campaign, is_new: bool) -> None:
    if is_new and (campaign.folder / PROFILE).exists():
        raise InputError(
            f"campaign {campaign.id} exists already",
            "같은 이름의 캠페인이 이미 있습니다. 다른 이름을 적거나, 그 캠페인을 열어서 올려 주세요.",
        )
    if campaign.imports and campaign.profile.sample:
        raise InputError(
            f"campaign {campaign.id} holds synthetic data; import into a campaign of your own",
            "예시 캠페인에는 올릴 수 없습니다.",
        )


def store(
    exports: Sequence[Export],
    campaigns: Path,
    campaign_id: str,
    new_title: str | None = None,
    overlap: Overlap | None = None,
    is_named: bool = False,
    by: str = "",
) -> Stored:
    """Add exports to a campaign, or none if any raises InputError. With `new_title`, it has to be a new campaign.

    `is_named` says that the user gave their source, and `by` is who they are.
    """
    if not re.fullmatch(r"\w[\w-]{0,63}", campaign_id):
        raise InputError(f"campaign ID {campaign_id!r}: use up to 64 letters, digits, - and _")
    campaigns.mkdir(exist_ok=True)
    with campaigns_lock(campaigns), tempfile.TemporaryDirectory(dir=campaigns, prefix=".") as scratch:
        _check_open(campaign := Campaign(campaigns / campaign_id), bool(new_title))
        given = _drafts(exports, Path(scratch))
        step = [draft.report.entry for draft in given]
        _check_fits(campaign_id, [*campaign.imports.values(), *step])
        stored = [read_report(path, entry) for path, entry in campaign.imports.items()]
        new = [each for each in given if overlap or not _is_current(each.report.entry, [r.entry for r in stored], step)]
        data = CampaignData([*stored, *(draft.report for draft in new)])
        for number, (origin, _, report) in enumerate(new, len(stored)):
            settled = _settle(data, number, len(stored), origin, overlap, is_named)
            report.entry.overlap, report.entry.replaces = settled.overlap, settled.replaces
        if new:
            if not (campaign.folder / PROFILE).exists():
                write_yaml(
                    campaign.folder / PROFILE, Profile(format=1, title=new_title or campaign_id), exclude={"sample"}
                )
            files = list(dict.fromkeys(draft.origin.name for draft in new))
            whence = Origin(format=1, files=files, by=by, at=datetime.now(UTC))
            write_step(campaign.folder / "imports", [(draft.report.entry, draft.path) for draft in new], whence)
    if not stored:
        return Stored(data, data, unchanged=False, replaced=0)
    replaced = _kept_of(CampaignData(stored), len(stored), step) - _kept_of(data, len(stored), step)
    return Stored(CampaignData([draft.report for draft in given]), data, not new, replaced)


class SpendInDoubt(InputError):
    """Without a step, or with it back, other steps disagree in a way that nobody has ruled on."""


def _doubts(steps: Sequence[ImportStep], first: int) -> dict[tuple[Path, str], str]:
    """What `store` would ask about the reports from step number `first` on. The values are in Korean."""
    reports = [(step, path, entry) for step in steps for path, entry in step.reports.items()]
    if not any(step.number >= first for step in steps):
        return {}
    data = CampaignData([read_report(path, entry) for _, path, entry in reports])
    found: dict[tuple[Path, str], str] = {}
    for number, (step, path, entry) in enumerate(reports):
        is_settled = step.number == first and entry.overlap
        if step.number < first or is_settled or entry.is_shop or not len(data.rows_of(number).at):
            continue
        start = next(n for n, each in enumerate(reports) if each[0] is step)
        found |= {(path, each.message): each.korean for each in conflicts(data, number, start)}
        if source := twin(data, number):
            found[path, f"it has the same spend as {source}"] = f"같은 날짜의 {source} 광고비와 같은 보고서가 있습니다."
    return found


def _open_steps(campaigns: Path, campaign_id: str) -> list[ImportStep]:
    if (campaign := find_campaign(campaigns, campaign_id)).profile.sample:
        raise InputError(f"campaign {campaign_id} has no import to undo", "예시 캠페인은 고칠 수 없습니다.")
    return campaign.steps


def set_removed(campaigns: Path, campaign_id: str, number: int, removed: bool, anyway: bool = False) -> None:
    """Set any step aside, or bring it back in its place. Doing so twice changes nothing.

    Later steps were checked against the ones that counted then. Raises SpendInDoubt, unless `anyway`, if they would
    now be asked about.
    """
    with campaigns_lock(campaigns):
        steps = _open_steps(campaigns, campaign_id)
        if (step := next((each for each in steps if each.number == number), None)) is None:
            raise InputError(f"campaign {campaign_id} has no import {number}", "없는 보고서입니다.")
        if step.is_removed == removed:
            return
        before = [each for each in steps if not each.is_removed]
        after = [each for each in steps if (not removed if each is step else not each.is_removed)]
        _check_fits(campaign_id, [entry for each in after for entry in each.reports.values()])
        if not removed:
            # A damaged file would close the whole campaign.
            for path, entry in step.reports.items():
                read_report(path, entry)
        if not anyway and (doubts := _doubts(after, number)):
            known = _doubts(before, number)
            if new := {key: korean for key, korean in doubts.items() if key not in known}:
                messages = "; ".join(f"{path.name}: {message}" for path, message in new)
                raise SpendInDoubt(messages, " ".join(dict.fromkeys(new.values())))
        step.set_removed(removed)


def undo(campaigns: Path, campaign_id: str) -> Import:
    """Set the latest step aside, which brings back the rows that it replaced. Its files are kept."""
    find_campaign(campaigns, campaign_id)
    with campaigns_lock(campaigns):
        if not (steps := [step for step in _open_steps(campaigns, campaign_id) if not step.is_removed]):
            raise InputError(f"campaign {campaign_id} has no import to undo")
        undone = list(steps[-1].reports.values())
        steps[-1].set_removed(True)
    whole = {
        "source": ", ".join(dict.fromkeys(entry.source for entry in undone)),
        "start": min(entry.start for entry in undone),
        "end": max(entry.end for entry in undone),
    }
    return undone[-1].model_copy(update=whole)
