"""Asking a model for its advice on a rubric."""

from typing import TypeVar

from inspect_ai.model import ChatMessage, ChatMessageSystem, ChatMessageUser, ResponseSchema
from inspect_ai.util import JSONSchema
from pydantic import BaseModel, ValidationError

from pallye.tasks.context import redacting
from pallye.tasks.models import opened_model
from pallye_agent.contracts.base import describe
from pallye_agent.contracts.errors import ModelUnreachable
from pallye_agent.contracts.record import MENDS
from pallye_agent.contracts.replies import only_object, read_as
from pallye_agent.models.calls import generate, stop_of
from pallye_agent.models.deadlines import deadline
from pallye_agent.models.schemas import portable_schema
from pallye_agent.workspace.settings import Settings

M = TypeVar("M", bound=BaseModel)
# It reads a dozen answers where the judge reads one.
_TIMES_A_JUDGEMENT = 4


async def ask_for_advice(model: str, settings: Settings, prompt: str, material: str, contract: type[M]) -> M:
    """One call, under the judge's settings. Raises ModelUnreachable unless it gives one object that fits `contract`."""
    schema = JSONSchema.model_validate(portable_schema(contract))
    messages: list[ChatMessage] = [ChatMessageSystem(content=prompt), ChatMessageUser(content=material)]
    try:
        async with (
            opened_model(model, settings, "judge") as opened,
            deadline(_TIMES_A_JUDGEMENT * settings.limits.judge_seconds),
        ):
            with redacting():
                wanted = ResponseSchema(name="advice", json_schema=schema, strict=True)
                output = await generate(opened, settings, "judge", messages, schema=wanted)
    except TimeoutError as error:
        raise ModelUnreachable(f"{model}: no reply in time; raise limits.judge_seconds") from error
    if stop := stop_of(output):
        raise ModelUnreachable(f"{model}: {MENDS[stop]}")
    try:
        return read_as(contract, only_object(output.completion, next(iter(contract.model_fields))))
    except ValidationError as error:
        raise ModelUnreachable(f"{model} gave no usable proposal ({describe(error)}); try another --model") from error
