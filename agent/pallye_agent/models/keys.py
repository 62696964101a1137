"""Keeping keys out of what is shown or stored. A provider may echo one in an error."""

import os
from collections.abc import Iterable

from inspect_ai.model import Model

_SHORTEST_KEY = 8
# litellm and some SDKs read their key from the environment themselves, so the model does not know it.
_NAMES = ("_KEY", "_TOKEN", "_SECRET", "_PASSWORD")


def without_keys(text: str, models: Iterable[Model] = ()) -> str:
    keys = {model.api.api_key or "" for model in models}
    keys |= {value for name, value in os.environ.items() if name.endswith(_NAMES) or "_TOKEN_" in name}
    for key in sorted(keys, key=len, reverse=True):
        if len(key) >= _SHORTEST_KEY:
            text = text.replace(key, "***")
    return text
