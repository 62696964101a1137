"""Registers the model providers with Inspect. Importing this is enough."""

from inspect_ai.model import ModelAPI, modelapi


@modelapi(name="litellm")
def litellm() -> type[ModelAPI]:
    from pallye_agent.models.litellm_provider import LiteLLM

    return LiteLLM


@modelapi(name="scripted")
def scripted() -> type[ModelAPI]:
    from pallye.tasks.scripted import Scripted

    return Scripted


@modelapi(name="recorded")
def recorded() -> type[ModelAPI]:
    from pallye.tasks.scripted import Replayed

    return Replayed
