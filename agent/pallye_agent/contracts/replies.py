"""Reading what a model wrote, as models write it. What can mean only one thing is read, and the rest is an error."""

import json
import re
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)
_MARKS = re.compile(r"\{|</?think>")
# So that a reply of nothing but braces costs no more than its length.
_MOST_FALSE_STARTS = 50


class _RepeatedKey(Exception):
    pass


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise _RepeatedKey
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_unique)


def only_object(text: str, key: str) -> dict[str, Any] | None:
    """The one JSON object with this key, whatever fence, words or reasoning stand around it. None if not just one."""
    found, around, place, false_starts = list[dict[str, Any]](), "", 0, 0
    is_thinking = is_faulty = False
    while mark := _MARKS.search(text, place):
        around, place = around + text[place : mark.start()], mark.end()
        if mark[0] == "</think>":
            found, around, is_thinking, is_faulty = [], "", False, False
        elif mark[0] == "<think>":
            is_thinking = True
        elif not is_thinking:
            try:
                value, place = _DECODER.raw_decode(text, mark.start())
                found += [value] if key in value else []
            except _RepeatedKey:
                is_faulty = True
            except (ValueError, RecursionError):
                if (false_starts := false_starts + 1) > _MOST_FALSE_STARTS:
                    return None
    # The key outside any object belongs to a second one that is broken.
    is_clear = len(found) == 1 and not (is_thinking or is_faulty or f'"{key}"' in around + text[place:])
    return found[0] if is_clear else None


@cache
def schema_of_reply(contract: type[BaseModel]) -> dict[str, Any]:
    # It imports requests, which `grade` has no use for.
    import jsonref

    return dict(jsonref.replace_refs(contract.model_json_schema(), proxies=False, merge_props=True))


def _as_meant(value: object, schema: dict[str, Any]) -> object:
    options = {option.get("type"): option for option in schema.get("anyOf", [schema])}
    if isinstance(value, str) and "string" not in options and None not in options:
        with suppress(ValueError, RecursionError, _RepeatedKey):
            value = _DECODER.decode(value.strip())
    if value is None and "null" not in options and "array" in options:
        return []
    if isinstance(value, float) and value.is_integer() and "integer" in options:
        return int(value)
    if isinstance(value, list) and "array" in options:
        return [_as_meant(each, options["array"].get("items", {})) for each in value]
    if isinstance(value, dict) and (fields := options.get("object", {}).get("properties")):
        meant = {name: _as_meant(each, fields.get(name, {})) for name, each in value.items()}
        return {
            name: each
            for name, each in meant.items()
            if each is not None or fields.get(name, {}).get("default") is None
        }
    return value


def read_as(contract: type[M], given: object) -> M:
    """Validate what a model gave, with a list, an object or a number sent as text, and null for what has a default."""
    return contract.model_validate(_as_meant(given, schema_of_reply(contract)))
