"""What has to be asked before a report joins those that cover the same days."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from pallye_agent.data.platforms import GENERIC
from pallye_agent.workspace.imports.data import CampaignData
from pallye_agent.workspace.imports.overlap import ABSENT, Ints, Mask, Overlay, Rows, Side, combined, exceeds
from pallye_agent.workspace.imports.view import day_of

# Past spend hardly changes, so a campaign under a new name has nearly the same figures.
_ALIKE = 0.02
_NAMES_SHOWN = 3
_SCOPES = ("account", "campaign")


class Conflict(NamedTuple):
    message: str
    korean: str
    # Whether `--merge` settles it. `--replace` always does.
    can_merge: bool = True
    # The earlier campaigns and accounts that the report seems to have under new names.
    renamed: tuple[str, ...] = ()


def _days(rows: Rows) -> str:
    first, last = day_of(rows.start.min()), day_of(rows.end.max())
    return str(first) if first == last else f"{first}~{last}"


def _changed(both: Overlay, may_grow: bool) -> Iterator[Conflict]:
    """Spend that would go down, or that would go up with nothing to show that this report is the later one."""
    old, new = both.held, both.other
    lower = (new.has & exceeds(old.spend, new.spend))[old.unit] & new.covers(old)
    higher = exceeds(new.spend, old.spend)[old.unit] & old.units.covers(new.units)[old.unit] & (not may_grow)
    for chosen, verb, korean in ((lower, "lower", "줄어듭니다"), (higher, "raise", "늘어납니다")):
        if chosen.any():
            units, days = np.unique(old.unit[chosen]), _days(old.rows.where(chosen))
            before, after = (f"{side.spend[units].sum():,.2f}".removesuffix(".00") for side in (old, new))
            yield Conflict(
                f"it would {verb} spend on {days} from {before} to {after}",
                f"{days}의 광고비가 {before}에서 {after}(으)로 {korean}.",
            )


def _daily(data: CampaignData, side: Side, chosen: Mask, campaigns: Ints, measure: str) -> pd.DataFrame:
    values = pd.Series(side.rows.amounts[chosen, data.measures.index(measure)])
    return values.groupby([campaigns[chosen], side.block[chosen]]).sum(min_count=1).unstack()


def _renamed(data: CampaignData, both: Overlay, scopes: list[Ints], gone: Mask, came: Mask) -> list[tuple[int, int]]:
    """Pairs of a campaign that went and one that came, whose figures do not show them to be two."""
    old, new = both.held, both.other
    gone, came = gone & ~np.isin(scopes[0], scopes[1]), came & ~np.isin(scopes[1], scopes[0])
    if not (gone.any() and came.any()):
        return []
    measures = [name for name in ("spend", "impressions") if name in data.measures]
    before = [_daily(data, old, gone, scopes[0], name) for name in measures]
    blocks, last = before[0].columns, old.rows.end.max()
    after = [_daily(data, new, came, scopes[1], name).reindex(columns=blocks) for name in measures]
    # The last day of an export may not have ended, and then only grows.
    unfinished = (old.blocks.last[blocks] == last) & (
        new.rows.end.max() > last or old.rows.start.min() < new.rows.start.min()
    )
    is_uneven = ~(old.blocks.covers(new.blocks) & new.blocks.covers(old.blocks))[blocks]
    earlier, pairs = [each.to_numpy() for each in before], []
    spent = earlier[0]
    only_grows = (unfinished | ~(spent > 0)).all(axis=1)
    for other in after[0].index:
        later = [each.loc[other].to_numpy() for each in after]
        differs = [abs(b - a) > _ALIKE * b for a, b in zip(earlier, later, strict=True)]
        same = (later[0] > 0) & (spent > 0) & (~np.any(differs, axis=0) | is_uneven)
        is_alike = same.sum(axis=1) >= (spent > 0).sum(axis=1) / 2
        pairs += [(name, other) for name in before[0].index[is_alike | (only_grows & (later[0] >= spent).any(axis=1))]]
    return pairs


def _named(data: CampaignData, rows: Rows, others: Rows) -> str:
    """Some names that only `rows` have, from the broadest breakdown in which there are any."""
    for name in data.breakdowns:
        if (theirs := data.codes(others, name)).max() > ABSENT and (
            only := data.labels(name, np.setdiff1d(data.codes(rows, name), theirs))
        ):
            return ", ".join(map(repr, only[:_NAMES_SHOWN])) + (", ..." if len(only) > _NAMES_SHOWN else "")
    return f"{len(rows.at)} rows"


def _exchanged(data: CampaignData, both: Overlay) -> Iterator[Conflict]:
    """On days that both have, spend that went under one name and came under another may be the same spend."""
    old, new = both.held, both.other
    gone = new.in_block[old.block] & ~new.has[old.unit] & (old.spend[old.unit] > 0)
    came = old.in_block[new.block] & ~old.has[new.unit] & (new.spend[new.unit] > 0)
    if not (gone.any() and came.any()):
        return
    # Another campaign or account is other spend, unless it has the same figures. Within one, any exchange is in doubt.
    names = [np.concatenate([data.codes(side.rows, name) for side in (old, new)]) for name in _SCOPES]
    scopes = np.split(combined((codes for codes in names if codes.min() > ABSENT), len(names[0])), [len(gone)])
    pairs = np.array(_renamed(data, both, scopes, gone, came), np.intp).reshape(-1, 2)
    places = [side.block + len(side.in_block) * scope for side, scope in zip((old, new), scopes, strict=True)]
    inside, renamed = np.intersect1d(places[0][gone], places[1][came]), np.isin(scopes[0], pairs[:, 0])
    gone &= np.isin(places[0], inside) | renamed
    came &= np.isin(places[1], inside) | np.isin(scopes[1], pairs[:, 1])
    if gone.any() and came.any():
        went, arrived = old.rows.where(gone), new.rows.where(came)
        was, is_now, days = _named(data, went, arrived), _named(data, arrived, went), _days(went)
        yield Conflict(
            f"on {days} it lacks {was} and has {is_now}, which may be a new name or other spend",
            f"{days}에 있던 {was} 대신 {is_now}이(가) 있습니다. 이름만 바뀐 것인지 다른 광고인지 알 수 없습니다.",
            renamed=tuple(each for name in _SCOPES for each in data.labels(name, data.codes(old.rows, name)[renamed])),
        )


def _finest_first(data: CampaignData, numbers: list[int]) -> list[int]:
    return sorted(numbers, key=lambda number: max((span.days for span in data.totals[number]), default=1))


def conflicts(data: CampaignData, number: int, first_of_step: int) -> list[Conflict]:
    entry, earlier = data.entries[number], data.earlier(number)
    if not earlier or entry.is_shop:
        return []
    new, found = data.rows_of(number), list[Conflict]()
    may_grow = not any(each >= first_of_step and data.entries[each].end == entry.end for each in earlier)
    for grain in dict.fromkeys(data.entries[each].grain for each in earlier):
        both = Overlay(data.held([each for each in earlier if data.entries[each].grain == grain]), new)
        found += [*(_changed(both, may_grow) if grain == entry.grain else ()), *_exchanged(data, both)]
    if any(data.totals[each] for each in (number, *earlier)):
        both = Overlay(data.held(_finest_first(data, earlier)), new)
        if (crossed := both.crossed[both.held.unit]).any():
            days = _days(both.held.rows.where(crossed))
            message = f"it overlaps part of a total for {days}, which cannot be taken apart"
            found.append(Conflict(message, f"이미 올린 {days} 기간 합계와 일부만 겹칩니다.", can_merge=False))
    return list(dict.fromkeys(found))


def _has_the_same_spend(old: Rows, new: Rows) -> bool:
    both = Overlay(old, new)
    one, other = (side.spend[(both.held.spend > 0) & (both.other.spend > 0)] for side in (both.held, both.other))
    return bool(len(one) and (exceeds(one, other) | exceeds(other, one)).mean() <= 0.5)


def twin(data: CampaignData, number: int) -> str | None:
    """Another source with mostly the same spend, by name or by day, where one of the two is a plain table."""
    entry = data.entries[number]
    for source in dict.fromkeys(each.source for each in data.entries[:number] if not each.is_shop):
        if source != entry.source and GENERIC in (source, entry.source) and (earlier := data.earlier(number, source)):
            sides = data.held(earlier), data.rows_of(number)
            if _has_the_same_spend(*sides) or _has_the_same_spend(*(s._replace(names=s.names[:, :0]) for s in sides)):
                return source
    return None
