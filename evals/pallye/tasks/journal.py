"""What models have said in one run, kept as it arrives so that nothing is paid for twice."""

import json
import sqlite3
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from shutil import copyfile

from pydantic import TypeAdapter

from pallye.suite.case import Case
from pallye.suite.serving import Served, settings_of
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.input import JudgeInput
from pallye_agent.judge.judge import Judge
from pallye_agent.judge.reply import JUDGEMENT, Judgement, outage
from pallye_agent.models.recording import RecordedCall
from pallye_agent.workspace.files import digest
from pallye_agent.workspace.rubric import Rubric

JOURNAL_FILE = "answers.sqlite"
# The weights behind a model's name can change, so an old start is not finished.
_RESUMABLE_SECONDS = 24 * 3600
_FORMAT = 1
Answered = tuple[list[TurnRecord], float]
_ANSWERED: TypeAdapter[Answered] = TypeAdapter(Answered)
_CALLS = TypeAdapter(list[RecordedCall])
_ORIGIN, _ENVIRONMENT, _REUSED = "origin", "environment", "reused"


class Reused(Strict):
    """The cases whose answers were taken over from an earlier run."""

    origin: str
    cases: list[str]


def _answer_key(case: Case, epoch: int) -> str:
    return f"{case.id}/{epoch}/{case.situation}"


class Journal:
    """A run's answers and judgements in SQLite. With no path they are kept in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        # Set once a write has failed.
        self.failure: OSError | None = None
        self._db = sqlite3.connect(path or ":memory:", timeout=0, isolation_level=None, check_same_thread=False)
        try:
            if self._db.execute("PRAGMA user_version").fetchone()[0] > _FORMAT:
                raise InputError(f"{path}: written by a newer pallye")
            self._db.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                f"PRAGMA user_version = {_FORMAT};"
                "CREATE TABLE IF NOT EXISTS said (key TEXT PRIMARY KEY, at REAL, json BLOB)"
            )
        except sqlite3.Error as error:
            self._db.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InputError("the same run is in progress in another process") from error
            if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise InputError(f"{path}: {error}; remove it") from error
            raise OSError(f"{path}: {error}") from error

    @classmethod
    def resumed(cls, path: Path, fresh: bool, finished: Path | None = None) -> "Journal":
        """Open an unfinished run's journal. If there is none, start from the one in the folder `finished`, if any."""
        path.parent.mkdir(parents=True, exist_ok=True)
        if finished and (finished / JOURNAL_FILE).exists() and not (fresh or path.exists()):
            journal = cls(copyfile(finished / JOURNAL_FILE, path))
            journal._db.execute("UPDATE said SET at = ?", (time.time(),))
            return journal
        journal = cls(path)
        [started] = journal._db.execute("SELECT min(at) FROM said").fetchone()
        if started and (fresh or time.time() - started > _RESUMABLE_SECONDS):
            journal._db.execute("DELETE FROM said")
        return journal

    @classmethod
    def copy_of(cls, finished: Path, folder: Path) -> "Journal":
        folder.mkdir(parents=True, exist_ok=True)
        return cls(copyfile(finished / JOURNAL_FILE, folder / JOURNAL_FILE))

    def close(self, into: Path | None = None) -> None:
        """Close it. With `into`, move it to that run's folder, from where it is never resumed."""
        with closing(self._db):
            if into and self._path and self._path.parent != into:
                self._db.execute("PRAGMA journal_mode = DELETE")
                into.mkdir(parents=True, exist_ok=True)
                self._path.replace(into / JOURNAL_FILE)

    def _get(self, key: str) -> bytes | None:
        row = self._db.execute("SELECT json FROM said WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def _put(self, key: str, content: bytes) -> None:
        try:
            self._db.execute("INSERT OR REPLACE INTO said VALUES (?, ?, ?)", (key, time.time(), content))
        except sqlite3.Error as error:
            self.failure = OSError(f"could not write {self._path}: {error}")
            raise self.failure from error

    @classmethod
    def of_rows(cls, rows: Mapping[str, str]) -> "Journal":
        journal = cls()
        for key, content in rows.items():
            journal._put(key, content.encode())
        return journal

    def rows(self, prefix: str = "") -> dict[str, str]:
        found = self._db.execute(
            "SELECT key, json FROM said WHERE key >= ? AND key < ?", (prefix, prefix + "\U0010ffff")
        )
        return {key: content.decode() for key, content in found}

    @property
    def is_new(self) -> bool:
        return self._get(_ORIGIN) is None

    def origin(self, run: str, environment: str) -> str:
        """The name of the run that began this journal, which is `run` if none has."""
        if (found := self._get(_ORIGIN)) is None:
            self._put(_ENVIRONMENT, environment.encode())
            self._put(_ORIGIN, found := run.encode())
        return found.decode()

    @property
    def environment(self) -> str:
        return (self._get(_ENVIRONMENT) or b"").decode()

    def epochs(self, case: Case) -> list[int]:
        """The epochs in which this case, as it is asked now, has an answer."""
        keys = self._db.execute("SELECT key FROM said WHERE key > ? AND key < ?", (f"{case.id}/", f"{case.id}0"))
        return sorted(int(key.split("/")[1]) for (key,) in keys if key.endswith(f"/{case.situation}"))

    def has_answer(self, case: Case, epoch: int) -> bool:
        return self._get(_answer_key(case, epoch)) is not None

    def answer(self, case: Case, epoch: int, provisional: bool = False) -> Answered | None:
        """A stored answer. A `provisional` one stands only if playing its calls again gives the same."""
        found = self._get(_answer_key(case, epoch) + ("/provisional" if provisional else ""))
        return _ANSWERED.validate_json(found) if found else None

    def keep_answer(self, case: Case, epoch: int, answered: Answered, provisional: bool = False) -> None:
        self._put(_answer_key(case, epoch) + ("/provisional" if provisional else ""), _ANSWERED.dump_json(answered))

    def has_calls(self, case: Case, epoch: int) -> bool:
        return self._get(f"{_answer_key(case, epoch)}/calls") is not None

    def calls(self, case: Case, epoch: int) -> list[RecordedCall]:
        return _CALLS.validate_json(self._get(f"{_answer_key(case, epoch)}/calls") or "[]")

    def keep_calls(self, case: Case, epoch: int, calls: Sequence[RecordedCall]) -> None:
        self._put(f"{_answer_key(case, epoch)}/calls", _CALLS.dump_json(list(calls), exclude_none=True))

    def take_judgements(self, other: "Journal", case: Case, epoch: int) -> None:
        for key, content in other.rows(f"{case.id}/{epoch}/judge/").items():
            self._put(key, content.encode())

    @property
    def reused(self) -> Reused | None:
        return Reused.model_validate_json(found) if (found := self._get(_REUSED)) else None

    def mark_reused(self, reused: Reused) -> None:
        self._put(_REUSED, reused.model_dump_json().encode())

    def mark_answered_anew(self, case: Case) -> None:
        if reused := self.reused:
            self.mark_reused(Reused(origin=reused.origin, cases=[name for name in reused.cases if name != case.id]))

    async def judgement(
        self, judge: Judge, served: Served, rubric: Rubric, exhibit: JudgeInput, case: Case, epoch: int
    ) -> Judgement:
        """The stored judgement of exactly this request, or else a new one, which is stored."""
        shown = [
            str(judge.model),
            *served.values(),
            *map(" ".join, settings_of(judge.settings, "judge").items()),
            *(message.text for message in judge.messages(rubric, exhibit)),
        ]
        key = f"{case.id}/{epoch}/judge/{digest(json.dumps(shown))}"
        if found := self._get(key):
            return JUDGEMENT.validate_json(found)
        judgement = await judge.grade(rubric, exhibit)
        if not outage([judgement]):
            self._put(key, JUDGEMENT.dump_json(judgement))
        return judgement
