"""The optional parts of an installation, and what to tell a user who lacks one."""

import shlex
import sys
from importlib.util import find_spec

from pallye_agent.contracts.errors import InputError

# The modules that each extra in pyproject.toml installs.
_MODULES = {
    "anthropic": ["anthropic"],
    "google": ["google.genai"],
    "litellm": ["litellm"],
    "search": ["elasticsearch", "opensearchpy"],
    "tracing": ["opentelemetry.sdk.trace", "opentelemetry.exporter.otlp.proto.http"],
    "video": ["av"],
}


def _is_installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ModuleNotFoundError:
        return False


def _install_command(extra: str) -> str:
    """It names the extra's packages and not `pallye[EXTRA]`, since pallye is on no package index."""
    from importlib.metadata import requires

    from packaging.requirements import Requirement

    listed = map(Requirement, requires("pallye") or ())
    wanted = [
        f"{each.name}{each.specifier}" for each in listed if each.marker and each.marker.evaluate({"extra": extra})
    ]
    # An environment that uv made has no pip.
    if _is_installed("pip"):
        return shlex.join([sys.executable, "-m", "pip", "install", *wanted])
    return shlex.join(["uv", "pip", "install", "--python", sys.executable, *wanted])


def require_extra(extra: str, needed_by: str) -> None:
    """Raise InputError, with the command that installs it, if this extra is missing. Nothing heavy is imported."""
    if not all(map(_is_installed, _MODULES[extra])):
        raise InputError(f"{needed_by} needs pallye's `{extra}` extra. Install it with:\n  {_install_command(extra)}")


def require_provider(model: str) -> None:
    """The same, for the SDK that a model is called through."""
    if (provider := model.partition("/")[0]) in ("anthropic", "google", "litellm"):
        require_extra(provider, f"the model {model}")
