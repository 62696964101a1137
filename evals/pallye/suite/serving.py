"""What serves each role besides its model's name: the endpoint, and the version that the provider reports."""

import json
import os
from collections.abc import Mapping
from datetime import UTC, datetime

from pydantic import AwareDatetime

from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.files import DataFile, digest, read_json, write_json
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import KEY_HEADER, Settings

# Under these a fingerprint holds them, by role.
ENDPOINT, VERSION = "endpoint.", "version."
_ALIASES = {
    "GOOGLE": ["GEMINI"],
    "GEMINI": ["GOOGLE"],
    "OLLAMA_CHAT": ["OLLAMA"],
    "AZURE": ["AZURE_OPENAI", "AZUREAI_OPENAI", "AZUREAI_ANTHROPIC"],
}
_ADDRESSES = ("BASE_URL", "API_BASE", "ENDPOINT", "ENDPOINT_URL")
# These change how long a call may take, and no answer.
_OPERATIONAL = {"timeout", "attempt_timeout", "stream_idle_timeout", "cache_prompt", "base_url"}
Served = Mapping[str, str]


class _Sighting(Strict):
    version: str
    at: AwareDatetime


class _Sightings(DataFile):
    # By model and endpoint.
    models: dict[str, _Sighting] = {}


def settings_of(settings: Settings, role: str) -> dict[str, str]:
    """The role's generation settings as text. A table may hold a secret, so it is given as a hash."""
    unused = _OPERATIONAL | ({"tool_mode"} if role == "judge" else set())
    given = {key: value for key, value in settings.generation_of(role) if key not in unused}
    # A new key is no new model.
    headers = {name: each for name, each in (given.get("extra_headers") or {}).items() if not KEY_HEADER.search(name)}
    given["extra_headers"] = headers or None
    return {
        key: digest(json.dumps(v, sort_keys=True, default=str)) if isinstance(v, dict) else str(v)
        for key, v in sorted(given.items())
        if v is not None
    }


def _endpoint(settings: Settings, role: str, model: str) -> str | None:
    """A hash of the address, since receipts are committed. None is the provider's own."""
    parts = model.upper().replace("-", "_").split("/")[:-1][:2]
    # Elsewhere a second part is the model's maker, as in openrouter/anthropic.
    if parts and parts[0] not in ("LITELLM", "OPENAI_API") and parts[-1] not in ("AZURE", "BEDROCK", "VERTEX"):
        parts = parts[:1]
    services = [name for part in parts for name in (part, *_ALIASES.get(part, ()))]
    variables = [
        *(f"{name}_{end}" for name in services for end in _ADDRESSES),
        "INSPECT_EVAL_MODEL_BASE_URL",
    ]
    given = settings.generation_of(role).base_url
    found = {each.rstrip("/") for each in ([given] if given else map(os.environ.get, variables)) if each}
    return digest(" ".join(sorted(found))) if found else None


def _sightings(workspace: Workspace) -> _Sightings:
    return read_json(_Sightings, workspace.versions) if workspace.versions.exists() else _Sightings(format=1)


def keep_versions(workspace: Workspace, models: Mapping[str, str], versions: Mapping[str, str]) -> None:
    if versions:
        seen, now = _sightings(workspace), datetime.now(UTC)
        for role, version in versions.items():
            key = f"{models[role]} {_endpoint(workspace.settings, role, models[role])}"
            seen.models[key] = _Sighting(version=version, at=now)
        write_json(workspace.versions, seen)


def served_by(workspace: Workspace, models: Mapping[str, str], since: datetime | None = None) -> dict[str, str]:
    """Each role's endpoint, and the version that this machine last saw there, if it saw one after `since`."""
    seen, found = _sightings(workspace).models, {}
    for role, model in models.items():
        if endpoint := _endpoint(workspace.settings, role, model):
            found[ENDPOINT + role] = endpoint
        if (sighting := seen.get(f"{model} {endpoint}")) and (not since or sighting.at > since):
            found[VERSION + role] = sighting.version
    return found
