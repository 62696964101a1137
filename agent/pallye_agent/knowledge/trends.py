"""knowledge/trends/: one file a digest, which the jobs update and a person may edit."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import pandas as pd

from pallye_agent.contracts.errors import InputError
from pallye_agent.knowledge.series import StagePolicy, stage_of
from pallye_agent.workspace.files import digest, read_yaml, write_yaml, yaml_files
from pallye_agent.workspace.knowledge import Clearance, Digest, KnowledgeFile
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.tables.table import header_key

_KEPT_POINTS = 120


def stage_policy(workspace: Workspace) -> StagePolicy:
    return read_yaml(StagePolicy, workspace.collection / "stages.yaml")


def trend_id(name: str) -> str:
    """Return a trend's ID, which is the same for a search term and for a folder of that name."""
    key = header_key(name)
    return f"trend-{re.sub(r'[^0-9a-z가-힣]', '', key)[:30]}-{digest(key)[:4]}"


@dataclass
class TrendStore:
    workspace: Workspace

    def __post_init__(self) -> None:
        self._places: dict[str, Path] = {}
        self.digests: dict[str, Digest] = {}
        for path in yaml_files(self.workspace.knowledge):
            for each in read_yaml(KnowledgeFile, path).digests:
                self._places[each.id], self.digests[each.id] = path, each

    def about(self, name: str) -> Digest | None:
        key = header_key(name)
        return self.digests.get(trend_id(name)) or next(
            (d for d in self.digests.values() if key in map(header_key, d.terms)), None
        )

    def save(self, changed: Digest) -> None:
        path = self._places.setdefault(changed.id, self.workspace.knowledge / "trends" / f"{changed.id}.yaml")
        file = read_yaml(KnowledgeFile, path) if path.exists() else KnowledgeFile(format=1, digests=[changed])
        file.digests = [changed if each.id == changed.id else each for each in file.digests]
        write_yaml(path, file, brief=True)
        self.digests[changed.id] = changed

    def add_signal(self, term: str, series: "pd.Series[float]", source: str, policy: StagePolicy) -> Digest | None:
        """Replace a term's series (downloads cannot be joined). Returns None if the new one is empty or older."""
        known, earlier = series.dropna(), self.about(term)
        if known.empty or (earlier and earlier.series and max(earlier.series) > known.index[-1].date()):
            return None
        last = series.index[-1].date()
        signal = {
            "stage": stage_of(series, policy),
            "series": {
                day.date(): round(value, 2)
                for day, value in zip(known.index[-_KEPT_POINTS:], known[-_KEPT_POINTS:], strict=True)
            },
            "collected": last,
            "expires": last + timedelta(policy.expires_days),
        }
        blank = {"id": trend_id(term), "title": term, "terms": [term], "source": source, "unreviewed": True}
        words = {
            "summary": f"‘{term}’의 검색량 추이. 내용과 유래는 아직 조사하지 않았습니다.",
            "how_to_use": "아직 정리하지 않았습니다.",
        }
        self.save(changed := Digest.model_validate((earlier.model_dump() if earlier else blank | words) | signal))
        return changed

    def clear(self, name: str, by: str, why: str, today: date) -> Digest:
        if (found := self.digests.get(name) or self.about(name)) is None:
            raise InputError(f"no digest {name!r}; `pallye trends list` shows them")
        if not (by.strip() and why.strip()):
            raise InputError("--by and --why cannot be blank")
        cleared = Clearance(by=by, on=today, why=why, flag=found.risk)
        self.save(changed := found.model_copy(update={"risk": None, "unreviewed": False, "cleared": cleared}))
        return changed
