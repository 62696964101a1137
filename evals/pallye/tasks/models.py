"""The candidate's models: opening them, and finding those that Inspect has bound to the roles."""

from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager

from inspect_ai.model import Model, get_model, model_roles

import pallye.tasks.registered  # noqa: F401
from pallye.suite.candidate import NO_MODEL, Candidate
from pallye.suite.case import Case
from pallye.suite.suite import Suite
from pallye.tasks.scripted import SCRIPTS, Replayed, Scripted, scripted_models
from pallye_agent.contracts.base import CONSULTANT
from pallye_agent.contracts.errors import InputError
from pallye_agent.models.calls import check_reachable, open_model
from pallye_agent.workspace.settings import Limits


def open_models(candidate: Candidate) -> dict[str, Model]:
    """Open the candidate's models, by role, `judge` among them."""
    return {role: open_model(name) for role, name in candidate.names.items()}


@asynccontextmanager
async def opened_model(name: str) -> AsyncIterator[Model]:
    model = open_model(name)
    try:
        yield model
    finally:
        await model.api.aclose()


@asynccontextmanager
async def opened(candidate: Candidate) -> AsyncIterator[dict[str, Model]]:
    async with AsyncExitStack() as stack:
        yield {role: await stack.enter_async_context(opened_model(name)) for role, name in candidate.names.items()}


async def check_models(candidate: Candidate, limits: Limits) -> None:
    async with opened(candidate) as models:
        await check_reachable(models.values(), limits)


def bound_judge() -> Model | None:
    """The judge's model, or None. Asking Inspect for an unbound role would hand back the candidate."""
    return get_model(role="judge", required=True) if "judge" in model_roles() else None


def bound_models(case: Case, suite: Suite, roles: Collection[str]) -> dict[str, Model]:
    """The models that Inspect has bound to the roles. A script or a recording starts afresh for each answer."""
    if unknown := sorted(model_roles().keys() - {*roles, "judge"}):
        raise InputError(f"unknown model role {unknown[0]!r}; the roles are {', '.join(roles)} and judge")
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
