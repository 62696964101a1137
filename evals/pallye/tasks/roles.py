"""The models that Inspect has bound to the roles."""

from collections.abc import Mapping

from inspect_ai.model import Model, get_model, model_roles

from pallye.runs.lineup import NO_MODEL
from pallye.suite.case import Case
from pallye.suite.suite import Suite
from pallye.tasks.scripted import SCRIPTS, Replayed, Scripted, scripted_models
from pallye_agent.contracts.base import ROLES, Part
from pallye_agent.errors import InputError


def bound_judge() -> Model | None:
    """Asking Inspect for an unbound role would hand back the candidate."""
    if unknown := sorted(model_roles().keys() - {*ROLES, "judge"}):
        raise InputError(f"unknown model role {unknown[0]!r}; the roles are {', '.join(ROLES)} and judge")
    return get_model(role="judge", required=True) if "judge" in model_roles() else None


def bound_models(case: Case, suite: Suite) -> Mapping[Part, Model]:
    models: dict[Part, Model] = {role: get_model(role=role) for role in ROLES}
    models["memory"] = models["consultant"]
    for role, model in models.items():
        if isinstance(model.api, Replayed):
            models[role] = scripted_models(suite.recording(model.name).cases.get(case.id, {}), model.name, "recorded")[
                role
            ]
        elif isinstance(model.api, Scripted):
            models[role] = scripted_models(SCRIPTS[model.name](case), model.name)[role]
    return {role: model for role, model in models.items() if str(model) != NO_MODEL}


def judge_on_trial() -> Model:
    """In a task that measures a judge there is no candidate, so --model may name it."""
    if str(model := bound_judge() or get_model()) == NO_MODEL:
        raise InputError("name the judge with --model PROVIDER/MODEL")
    return model
