"""Hashes of everything that a decision judged."""

import json
import os
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path

import pallye
import pallye_agent
from pallye.runs.lineup import Lineup
from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.files import digest, read_bytes, yaml_files
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Limits, Settings

_ENDPOINTS = ("_BASE_URL", "_API_BASE", "_ENDPOINT", "_API_VERSION")


class Fingerprint(Strict):
    # A change to any of these voids a promotion.
    agent: dict[str, str]
    # A change to these asks for a new run.
    suite: dict[str, str]


def _hashes(root: Path, paths: Iterable[Path]) -> dict[str, str]:
    return {
        path.relative_to(root).as_posix(): digest(read_bytes(path).decode(errors="surrogateescape"))
        for path in sorted(paths)
    }


def _source(package: Path, within: str = "") -> dict[str, str]:
    return _hashes(package.parent, [*(package / within).rglob("[!.]*.py"), *yaml_files(package / within)])


def fingerprint(workspace: Workspace, lineup: Lineup) -> Fingerprint:
    # How many cases run at once, and how long a ping may take, change no answer.
    limits = {name for name in Limits.model_fields if name != "connect_seconds"}
    sections = workspace.settings.model_dump(
        include={"limits": limits, "eval": {"epochs"}, "promotion": True, "certification": True}
    )
    settings = {f"{section}.{key}": str(value) for section, values in sections.items() for key, value in values.items()}
    modes = {role: workspace.settings.generation.tool_mode(role) for role in lineup.roles}
    settings |= {f"generation.{role}.tool_mode": mode for role, mode in modes.items()}
    models = {f"models.{role}": name for role, name in lineup.names.items()}
    files = [*workspace.prompts.glob("[!.]*.md"), *yaml_files(workspace.policies), *yaml_files(workspace.rubrics)]
    files += [workspace.glossary] if workspace.glossary.exists() else []
    cases = [path for folder in (workspace.cases, workspace.catalog, workspace.worlds) for path in yaml_files(folder)]
    cases += (path for kind in ("csv", "md") for path in workspace.worlds.rglob(f"[!.]*.{kind}"))
    return Fingerprint(
        agent=models | settings | _hashes(workspace.root, files) | _source(Path(pallye_agent.__file__).parent),
        suite=_hashes(workspace.root, cases) | _source(Path(pallye.__file__).parent, "suite"),
    )


def surroundings(settings: Settings) -> str:
    """A hash of what an answer depends on besides the fingerprint."""
    endpoints = sorted((name, value) for name, value in os.environ.items() if name.endswith(_ENDPOINTS))
    return digest(json.dumps([version("pallye"), endpoints, settings.search.model_dump()]))


def changes(before: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    def change(name: str) -> str:
        if "/" not in name:
            return f"{name}: {before.get(name, 'none')} -> {now.get(name, 'none')}"
        return f"{name}: {'added' if name not in before else 'removed' if name not in now else 'changed'}"

    return [change(name) for name in {**before, **now} if before.get(name) != now.get(name)]
