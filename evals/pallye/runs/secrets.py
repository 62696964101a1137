"""Keeping keys out of Inspect's logs. A provider may echo one in an error, which the transcript records."""

from collections.abc import Iterator
from contextlib import contextmanager

from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import Model, model_roles

from pallye_agent.models.keys import without_keys


def _redact(event: ModelEvent) -> None:
    text = without_keys(event.model_dump_json(), (each for each in model_roles().values() if isinstance(each, Model)))
    for name, value in ModelEvent.model_validate_json(text):
        setattr(event, name, value)


@contextmanager
def redacting() -> Iterator[None]:
    """Around a sample's model calls, so that it happens before the sample is written."""
    try:
        yield
    finally:
        for event in transcript().events:
            if isinstance(event, ModelEvent) and event.error:
                _redact(event)
