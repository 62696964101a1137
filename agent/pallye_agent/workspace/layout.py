"""Finding the workspace, and the place of each kind of file in it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from dotenv import find_dotenv, load_dotenv

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import read_named, read_text, validate
from pallye_agent.workspace.roles import Role, read_roles
from pallye_agent.workspace.rubric import Rubric

if TYPE_CHECKING:
    from pallye_agent.workspace.settings import Settings

MARKER = "pallye.toml"
# The suffix of a merge that `upgrade` could not finish.
CONFLICT = ".conflict"


class _Place:
    """A path within the workspace."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __get__(self, workspace: "Workspace", owner: type) -> Path:
        return workspace.root / self._path


@dataclass(frozen=True)
class Workspace:
    root: Path

    prompts = _Place("agent/prompts")
    policies = _Place("agent/policies")
    glossary = _Place("agent/glossary.yaml")
    tools = _Place("agent/tools")
    checks = _Place("agent/checks")
    role_files = _Place("agent/roles")
    rubrics = _Place("rubrics")
    catalog = _Place("failure_catalog")
    cases = _Place("golden/cases")
    worlds = _Place("golden/worlds")
    drafts = _Place("golden/drafts")
    recordings = _Place("golden/recordings")
    labels = _Place("golden/labels")
    examples = _Place("golden/examples")
    probes = _Place("golden/probes.yaml")
    retired = _Place("golden/retired.yaml")
    false_alarms = _Place("golden/false_alarms.yaml")
    retrieval = _Place("golden/retrieval")
    campaigns = _Place("campaigns")
    knowledge = _Place("knowledge")
    collection = _Place("collection")
    platforms = _Place("platforms")
    conversations = _Place("conversations")
    outbox = _Place("outbox")
    runs = _Place("reports/runs")
    # The model versions that this machine has seen.
    versions = _Place("reports/runs/.versions.json")
    receipts = _Place("reports/receipts")
    promoted = _Place("reports/promoted.json")
    # The promoted run's answers as a report shows them, and all that its models said.
    promoted_answers = _Place("reports/promoted/answers.json.xz")
    promoted_journal = _Place("reports/promoted/journal.json.xz")
    replays = _Place("reports/runs/.replays")
    played_scripts = _Place("reports/runs/.scripts.jsonl")
    # The shipped files as they were at `init` or the last `upgrade`, and what CI installs.
    shipped = _Place(".pallye/shipped.json.xz")
    requirements = _Place(".pallye/requirements.txt")
    history = _Place("reports/history")
    reviews = _Place("reports/reviews")
    judge_scores = _Place("reports/judges")

    @classmethod
    def around(cls, start: str | Path | None = None) -> "Workspace | None":
        """The workspace that holds `start`, or the current folder, if there is one."""
        here = Path(start or ".").resolve()
        if not here.is_dir():
            raise InputError(f"{start}: not a folder")
        return next((cls(folder) for folder in (here, *here.parents) if (folder / MARKER).is_file()), None)

    @classmethod
    def open(cls, start: str | Path | None = None) -> "Workspace":
        """Find the workspace, check its settings and load its .env file. Raises InputError if there is none."""
        if (found := cls.around(start)) is None:
            raise InputError(f"no {MARKER} in {start or Path.cwd()} or above; make a workspace with `pallye init DIR`")
        load_dotenv(found.root / ".env")
        # Inspect would load the nearest one midway, after a run's endpoints have been hashed.
        load_dotenv(find_dotenv(usecwd=True))
        _ = found.settings
        return found

    @cached_property
    def roles(self) -> dict[str, Role]:
        return read_roles(self.role_files)

    @cached_property
    def settings(self) -> "Settings":
        # Imported here, since `grade` reads no settings and is quick enough for these to count.
        import tomllib

        from pallye_agent.workspace.settings import Settings

        path = self.root / MARKER
        try:
            settings = validate(Settings, tomllib.loads(read_text(path)), path)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"{path}: {error}") from error
        for section, others in (
            ("models", ("default", "judge", "digest")),
            ("generation", ("default", "judge", "digest")),
        ):
            if unknown := getattr(settings, section).keys() - {*self.roles, *others}:
                raise InputError(f"{path}: {section}.{min(unknown)}: unknown key")
        return settings

    def read_rubrics(self) -> dict[str, Rubric]:
        return read_named(Rubric, self.rubrics)
