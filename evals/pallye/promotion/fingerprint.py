"""Hashes of everything that a decision judged."""

import glob
import json
import os
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path

import pallye_agent
from pallye.suite.candidate import OBJECT_PREFIX, Candidate
from pallye.suite.serving import ENDPOINT, VERSION, Served, settings_of
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import digest, read_bytes, yaml_files
from pallye_agent.workspace.layout import MARKER, Workspace
from pallye_agent.workspace.python_files import function_files, python_files, source_files
from pallye_agent.workspace.settings import Limits, Settings

_ENDPOINTS = ("_BASE_URL", "_API_BASE", "_ENDPOINT", "_API_VERSION")
_JUDGE = ("models.judge", "generation.judge.", "endpoint.judge", "version.judge", "rubrics/", "agent/prompts/judge.md")
_JUDGING = ("promotion.", "certification.", "eval.", *_JUDGE)
# The harness's packages that a verdict depends on.
_DECIDING = ("stats", "suite", "labels", "tasks", "calibration", "promotion")


class Fingerprint(Strict):
    # A change to any of these voids a promotion.
    agent: dict[str, str]
    # A change to these asks for a new run.
    suite: dict[str, str]

    @property
    def served(self) -> dict[str, str]:
        return {name: value for name, value in self.agent.items() if name.startswith((ENDPOINT, VERSION))}

    @property
    def agent_id(self) -> str:
        """A hash of what gives the answers. Judging them another way does not make it another agent."""
        own = sorted((name, value) for name, value in self.agent.items() if not name.startswith(_JUDGING))
        return digest(json.dumps(own))

    @property
    def judge_id(self) -> str:
        """A hash of the judge's model, prompt and rubrics, certified or not."""
        return digest(json.dumps(sorted(pair for pair in self.agent.items() if pair[0].startswith(_JUDGE))))


def _import_root(path: Path) -> Path:
    packages = [folder for folder in path.parents if (folder / "__init__.py").exists()]
    return (packages[-1] if packages else path).parent


def _hashes(root: Path, paths: Iterable[Path]) -> dict[str, str]:
    def name(path: Path) -> str:
        # An installed agent's files are named from their package, so that machines agree.
        inside = path.is_relative_to(root) and "site-packages" not in path.relative_to(root).parts
        text = path.relative_to(root if inside else _import_root(path)).as_posix()
        return text if "/" in text else f"./{text}"

    return {name(path): digest(read_bytes(path).decode(errors="surrogateescape")) for path in sorted(paths)}


def _code(workspace: Workspace, candidate: Candidate) -> set[Path]:
    """The workspace's own tools and checks, and a team's own agent, with the files that they depend on."""
    entries = [*python_files(workspace.tools), *python_files(workspace.checks)]
    if candidate.agent and not candidate.agent.startswith(OBJECT_PREFIX):
        entries += function_files(candidate.agent, workspace.root)
    for pattern in workspace.settings.agent.files:
        matches = [workspace.root / name for name in glob.glob(pattern, root_dir=workspace.root, recursive=True)]  # noqa: PTH207
        if not (files := [path for path in matches if path.is_file() and path.suffix != ".pyc"]):
            raise InputError(f"{MARKER}: agent.files: no file matches {pattern}")
        entries += files
    return source_files(entries, workspace.root)


def _source(package: Path, within: Iterable[str] = ("",)) -> dict[str, str]:
    folders = [package / name for name in within]
    return _hashes(package.parent, [path for each in folders for path in (*each.rglob("[!.]*.py"), *yaml_files(each))])


def fingerprint(workspace: Workspace, candidate: Candidate, served: Served) -> Fingerprint:
    # How many cases run at once, and how long a provider is waited for, change no answer.
    limits = {name for name in Limits.model_fields if name not in ("connect_seconds", "rate_limit_seconds")}
    sections = workspace.settings.model_dump(
        include={"limits": limits, "eval": {"epochs"}, "promotion": True, "certification": True}
    )
    settings = {f"{section}.{key}": str(value) for section, values in sections.items() for key, value in values.items()}
    for role in candidate.names:
        settings |= {f"generation.{role}.{key}": value for key, value in settings_of(workspace.settings, role).items()}
    models = {f"models.{role}": name for role, name in candidate.names.items()} | dict(served)
    files = [*workspace.prompts.glob("[!.]*.md"), *yaml_files(workspace.policies), *yaml_files(workspace.rubrics)]
    models |= {"agent.function": candidate.agent} if candidate.agent else {}
    files += [*yaml_files(workspace.role_files), *_code(workspace, candidate)]
    files += [workspace.glossary] if workspace.glossary.exists() else []
    cases = [path for folder in (workspace.cases, workspace.catalog) for path in yaml_files(folder)]
    cases += filter(Path.is_file, workspace.worlds.rglob("[!.]*"))
    return Fingerprint(
        agent=models | settings | _hashes(workspace.root, files) | _source(Path(pallye_agent.__file__).parent),
        suite=_hashes(workspace.root, cases) | _source(Path(__file__).parents[1], _DECIDING),
    )


def environment_hash(settings: Settings) -> str:
    """A hash of what an answer depends on besides the fingerprint."""
    endpoints = sorted((name, value) for name, value in os.environ.items() if name.endswith(_ENDPOINTS))
    return digest(json.dumps([version("pallye"), endpoints, settings.search.model_dump()]))


def changes(before: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    def change(name: str) -> str:
        if "/" not in name:
            return f"{name}: {before.get(name, 'none')} -> {now.get(name, 'none')}"
        return f"{name}: {'added' if name not in before else 'removed' if name not in now else 'changed'}"

    return [change(name) for name in {**before, **now} if before.get(name) != now.get(name)]
