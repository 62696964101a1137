"""What each user last saw of each room, so that it can open on what has changed since."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path

from pydantic import AwareDatetime

from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.files import transaction

# Looks that are closer together than this are one visit, so that a reload does not clear the news.
_ONE_VISIT = timedelta(minutes=30)
_SCHEMA = """
CREATE TABLE IF NOT EXISTS visits (
    user TEXT NOT NULL, campaign TEXT NOT NULL, at TEXT NOT NULL, earlier TEXT NOT NULL, latest TEXT NOT NULL,
    PRIMARY KEY (user, campaign)
);
"""


class Look(Strict):
    at: AwareDatetime
    today: date
    last_day: date
    # The campaign's totals, by measure.
    totals: dict[str, float]
    # How many days were scanned for unusual changes.
    scanned: int

    def is_same_visit(self, now: datetime, today: date) -> bool:
        return self.today == today and now - self.at < _ONE_VISIT


@dataclass(frozen=True)
class Visits:
    folder: Path

    @property
    def _path(self) -> Path:
        return self.folder / "visits.db"

    def before(self, user: str, campaign: str, now: datetime, today: date) -> Look | None:
        """The last look of the visit before this one. During a first visit, its first look."""
        with transaction(self._path, _SCHEMA) as database:
            query = "SELECT earlier, latest FROM visits WHERE user = ? AND campaign = ?"
            if (row := database.execute(query, (user, campaign)).fetchone()) is None:
                return None
        earlier, latest = map(Look.model_validate_json, row)
        return earlier if latest.is_same_visit(now, today) else latest

    def record(self, user: str, campaign: str, before: Look | None, look: Look) -> None:
        row = (user, campaign, look.at.isoformat(), (before or look).model_dump_json(), look.model_dump_json())
        with transaction(self._path, _SCHEMA) as database:
            database.execute("INSERT OR REPLACE INTO visits VALUES (?, ?, ?, ?, ?)", row)

    def rooms(self, user: str) -> list[str]:
        """The rooms that the user has looked at, the latest first."""
        with transaction(self._path, _SCHEMA) as database:
            rows = database.execute("SELECT campaign FROM visits WHERE user = ? ORDER BY at DESC", (user,))
            return [campaign for (campaign,) in rows]
