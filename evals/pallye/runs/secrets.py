"""Keeping keys out of Inspect's logs. A provider may echo one in an error, which the transcript records."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import Model, model_roles

_SHORTEST_KEY = 8


def _redact(event: ModelEvent) -> None:
    keys = [model.api.api_key for model in model_roles().values() if isinstance(model, Model)]
    keys += [value for name, value in os.environ.items() if name.endswith("_API_KEY")]
    text = event.model_dump_json()
    for key in keys:
        if key and len(key) >= _SHORTEST_KEY:
            text = text.replace(key, "***")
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
