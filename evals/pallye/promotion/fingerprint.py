"""Hashes of everything that a decision judged."""

import glob
import json
import os
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path

import pallye_agent
from pallye.promotion.meaning import Kind, meanings
from pallye.suite.candidate import OBJECT_PREFIX, Candidate
from pallye.suite.serving import ENDPOINT, VERSION, Served, settings_of
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import digest, yaml_files
from pallye_agent.workspace.layout import CONFLICT, MARKER, Workspace
from pallye_agent.workspace.python_files import function_files, source_files
from pallye_agent.workspace.settings import Limits, Settings

_ENDPOINTS = ("_BASE_URL", "_API_BASE", "_ENDPOINT", "_API_VERSION")
JUDGE_MODEL = ("models.judge", "generation.judge.", "endpoint.judge", "version.judge")
THRESHOLDS = ("promotion.", "certification.", "eval.")
_JUDGE = (*JUDGE_MODEL, "rubrics/", "agent/prompts/judge.md")
_JUDGING = (*THRESHOLDS, *_JUDGE)
# The harness's packages that a verdict depends on.
_DECIDING = ("stats", "suite", "labels", "tasks", "calibration", "promotion")
# What no turn runs: the pages and the outbox, reading exports, collecting knowledge, and tracing.
OUTSIDE_THE_TURN = (
    "app/", "core/digests", "core/preflight", "core/spans", "data/columns", "data/conflicts", "data/exports",
    "data/imports", "data/layouts/", "data/platforms", "data/repeats", "data/running_totals", "knowledge/cards",
    "knowledge/media", "knowledge/series", "knowledge/trends", "workspace/tables/values",
)  # fmt: skip


class Fingerprint(Strict):
    # A change to any of these voids a promotion.
    agent: dict[str, str]
    # A change to these asks for a new run.
    suite: dict[str, str]
    # The ID of an earlier agent, if a replay has shown that this one gives the same answers.
    same_as: str | None = None

    @property
    def answering(self) -> dict[str, str]:
        """What gives the answers. Judging them another way does not make it another agent."""
        return {name: value for name, value in self.agent.items() if not name.startswith(_JUDGING)}

    @property
    def served(self) -> dict[str, str]:
        return {name: value for name, value in self.agent.items() if name.startswith((ENDPOINT, VERSION))}

    def served_as(self, served: Served) -> "Fingerprint":
        return self.model_copy(update={"agent": self.agent | dict(served)})

    @property
    def agent_id(self) -> str:
        return self.same_as or digest(json.dumps(sorted(self.answering.items())))

    @property
    def judge_id(self) -> str:
        """A hash of the judge's model, prompt and rubrics, certified or not."""
        return digest(json.dumps(sorted(pair for pair in self.agent.items() if pair[0].startswith(_JUDGE))))


def _import_root(path: Path) -> Path:
    packages = [folder for folder in path.parents if (folder / "__init__.py").exists()]
    return (packages[-1] if packages else path).parent


def _kind(path: Path, code: Kind) -> Kind:
    return code if path.suffix == ".py" else "yaml" if path.suffix.lower() in (".yaml", ".yml") else "text"


def _hashes(root: Path, files: Mapping[Path, Kind]) -> dict[str, str]:
    def name(path: Path) -> str:
        # An installed agent's files are named from their package, so that machines agree.
        inside = path.is_relative_to(root) and "site-packages" not in path.relative_to(root).parts
        text = path.relative_to(root if inside else _import_root(path)).as_posix()
        return text if "/" in text else f"./{text}"

    return {name(path): found for path, found in meanings(sorted(files.items())).items()}


def _code(workspace: Workspace, candidate: Candidate) -> set[Path]:
    """The workspace's own tools and checks, and a team's own agent, with the files that they depend on."""
    beside = (path for folder in (workspace.tools, workspace.checks) for path in folder.rglob("[!.]*"))
    entries = [path for path in beside if path.is_file() and path.suffix != ".pyc"]
    if candidate.agent and not candidate.agent.startswith(OBJECT_PREFIX):
        entries += function_files(candidate.agent, workspace.root)
    for pattern in workspace.settings.agent.files:
        matches = [workspace.root / name for name in glob.glob(pattern, root_dir=workspace.root, recursive=True)]  # noqa: PTH207
        if not (files := [path for path in matches if path.is_file() and path.suffix != ".pyc"]):
            raise InputError(f"{MARKER}: agent.files: no file matches {pattern}")
        entries += files
    return source_files(entries, workspace.root)


def _source(package: Path, within: Iterable[str] = ("",)) -> dict[str, str]:
    paths = (path for name in within for path in (*(package / name).rglob("[!.]*.py"), *yaml_files(package / name)))
    used = (path for path in paths if not path.relative_to(package).as_posix().startswith(OUTSIDE_THE_TURN))
    return _hashes(package.parent, {path: _kind(path, "library") for path in used})


def fingerprint(workspace: Workspace, candidate: Candidate, served: Served) -> Fingerprint:
    # How many cases run at once, and how long a provider is waited for, change no answer.
    limits = {name for name in Limits.model_fields if name not in ("connect_seconds", "rate_limit_seconds")}
    sections = workspace.settings.model_dump(
        include={"limits": limits, "eval": {"epochs"}, "promotion": True, "certification": True}
    )
    settings = {f"{section}.{key}": str(value) for section, values in sections.items() for key, value in values.items()}
    for role in candidate.names:
        settings |= {f"generation.{role}.{key}": value for key, value in settings_of(workspace.settings, role).items()}
    models = {f"models.{role}": name for role, name in candidate.names.items()}
    models |= {"agent.function": candidate.agent} if candidate.agent else {}
    data = [path for each in (workspace.policies, workspace.rubrics, workspace.role_files) for path in yaml_files(each)]
    data += [workspace.glossary] if workspace.glossary.exists() else []
    files: dict[Path, Kind] = dict.fromkeys(data, "yaml")
    files |= dict.fromkeys(workspace.prompts.glob("[!.]*.md"), "prompt")
    # A team's code may send a file as it stands, comments and all.
    files |= {path: "code" if path.suffix == ".py" else "text" for path in _code(workspace, candidate)}
    cases = [path for folder in (workspace.cases, workspace.catalog) for path in yaml_files(folder)]
    cases += (path for path in workspace.worlds.rglob("[!.]*") if path.is_file() and path.suffix != CONFLICT)
    suite = _hashes(workspace.root, {path: _kind(path, "code") for path in cases})
    return Fingerprint(
        agent=models | settings | _hashes(workspace.root, files) | _source(Path(pallye_agent.__file__).parent),
        suite=suite | _source(Path(__file__).parents[1], _DECIDING),
    ).served_as(served)


def environment_hash(settings: Settings) -> str:
    """A hash of what an answer depends on besides the fingerprint."""
    endpoints = sorted((name, value) for name, value in os.environ.items() if name.endswith(_ENDPOINTS))
    return digest(json.dumps([version("pallye"), endpoints, settings.search.model_dump()]))


def differing(before: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    return [name for name in {**before, **now} if before.get(name) != now.get(name)]


def changes(before: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    def change(name: str) -> str:
        if "/" not in name:
            return f"{name}: {before.get(name, 'none')} -> {now.get(name, 'none')}"
        return f"{name}: {'added' if name not in before else 'removed' if name not in now else 'changed'}"

    return list(map(change, differing(before, now)))
