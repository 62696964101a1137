"""Keeping keys out of Inspect's logs. A provider may echo one in an error, which the log records."""

import json
import os
from collections.abc import Iterable

from inspect_ai.event import ModelEvent
from inspect_ai.log import EvalLog, write_eval_log
from inspect_ai.model import Model

_SHORTEST_KEY = 8


def without_keys(log: EvalLog, models: Iterable[Model]) -> EvalLog:
    if not any(
        isinstance(event, ModelEvent) and event.error for sample in log.samples or () for event in sample.events
    ):
        return log
    keys = [model.api.api_key for model in models] + [v for name, v in os.environ.items() if name.endswith("_API_KEY")]
    text = cleaned = log.model_dump_json()
    for key in keys:
        if key and len(key) >= _SHORTEST_KEY:
            cleaned = cleaned.replace(json.dumps(key)[1:-1], "***")
    if cleaned == text:
        return log
    clean = EvalLog.model_validate_json(cleaned)
    write_eval_log(clean, log.location)
    return clean
