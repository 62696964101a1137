"""The candidate's models: opening them, and finding those that Inspect has bound to the roles."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager

from inspect_ai.model import Model, get_model, model_roles
from inspect_ai.model._generate_config import active_generate_config

import pallye.tasks.registered  # noqa: F401
from pallye.suite.candidate import NO_MODEL, Candidate, is_scripted
from pallye.suite.case import Case
from pallye.suite.serving import keep_versions
from pallye.suite.suite import Suite
from pallye.tasks.scripted import SCRIPTS, Replayed, Scripted, scripted_models
from pallye_agent.contracts.base import CONSULTANT
from pallye_agent.contracts.errors import InputError
from pallye_agent.core.agent import Agent
from pallye_agent.core.preflight import Probed, probe
from pallye_agent.models.calls import open_model
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Settings


def _names(candidate: Candidate, settings: Settings) -> dict[str, str]:
    hosted = {role: name for role, name in candidate.names.items() if not is_scripted(name)}
    sharing = {name.split("/")[0] for role, name in hosted.items() if settings.has_default_endpoint(role)}
    if len(sharing) > 1:
        raise InputError(
            f"pallye.toml: generation.default.base_url would get the keys of {' and '.join(sorted(sharing))}; "
            "set it under each role"
        )
    return dict(candidate.names)


def open_models(candidate: Candidate, settings: Settings) -> dict[str, Model]:
    """Open the candidate's models, by role, `judge` among them."""
    return {role: open_model(name, settings, role) for role, name in _names(candidate, settings).items()}


@asynccontextmanager
async def opened_model(name: str, settings: Settings, role: str) -> AsyncIterator[Model]:
    model = open_model(name, settings, role)
    try:
        yield model
    finally:
        await model.api.aclose()


@asynccontextmanager
async def opened(candidate: Candidate, settings: Settings) -> AsyncIterator[dict[str, Model]]:
    async with AsyncExitStack() as stack:
        contexts = {role: opened_model(name, settings, role) for role, name in _names(candidate, settings).items()}
        yield {role: await stack.enter_async_context(context) for role, context in contexts.items()}


def check_models(workspace: Workspace, candidate: Candidate, agent: Agent) -> dict[str, Probed]:
    """Send each role's request once, and keep the version that each provider reports. Raises ModelUnreachable."""

    found: dict[str, Probed] = {}

    async def probe_each() -> None:
        async with opened(candidate, workspace.settings) as models:
            # In turn, since a local server answers one at a time.
            for role, model in models.items():
                if not is_scripted(candidate.names[role]):
                    found[role] = await probe(agent, role, model, is_shipped=not candidate.agent)

    try:
        asyncio.run(probe_each())
    finally:
        # A new version counts even if another role's model is out of reach.
        keep_versions(workspace, candidate.names, {role: each.version for role, each in found.items()})
    return found


def bound_judge() -> Model | None:
    """The judge's model, or None. Asking Inspect for an unbound role would hand back the candidate."""
    return get_model(role="judge", required=True) if "judge" in model_roles() else None


def bound_models(case: Case, suite: Suite, roles: Collection[str]) -> dict[str, Model]:
    """The models that Inspect has bound to the roles. A script or a recording starts afresh for each answer."""
    if unknown := sorted(model_roles().keys() - {*roles, "judge"}):
        raise InputError(f"unknown model role {unknown[0]!r}; the roles are {', '.join(roles)} and judge")
    if active_generate_config().batch:
        raise InputError("--batch cannot be used: a turn waits for each reply, within its time limits")
    models = {role: get_model(role=role) for role in roles}
    models["memory"] = models[CONSULTANT]
    for role, model in models.items():
        if isinstance(model.api, Replayed):
            script = suite.recording(model.name).cases.get(case.id, {})
            models[role] = scripted_models(script, [role], model.name, "recorded")[role]
        elif isinstance(model.api, Scripted):
            models[role] = scripted_models(SCRIPTS[model.name](case), [role], model.name)[role]
    judge = bound_judge()
    return {role: model for role, model in models.items() if str(model) != NO_MODEL} | (
        {"judge": judge} if judge else {}
    )


def judge_under_test() -> Model:
    """The judge that a task measures. There is no candidate in such a task, so --model may name it."""
    if str(model := bound_judge() or get_model()) == NO_MODEL:
        raise InputError("name the judge with --model PROVIDER/MODEL")
    return model
