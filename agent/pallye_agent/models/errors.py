"""A provider's errors, without any key, and with the setting that mends each."""

import os
import re
from collections.abc import Iterable

from inspect_ai.model import Model

from pallye_agent.workspace.settings import KEY_HEADER

_SHORTEST_KEY = 8
# litellm and some SDKs read their key from the environment themselves, so the model does not know it.
_KEY_NAMES = ("_KEY", "_TOKEN", "_SECRET", "_PASSWORD")
_MARKUP = re.compile(r"\[/?(?:bold|blue)\]")
FORCED_CHOICE = re.compile(r"(?i)tool_?choice|forc\w+ (?:tool|function)")
RESPONSE_SCHEMA = re.compile(r"(?i)response_?(?:format|schema)|json_schema|structured output|output_(?:format|config)")
CONTEXT_OVERFLOW = re.compile(r"(?i)context.(?:length|size|window).*exceed|exceed.*context.(?:length|size|window)")
# What an SDK raises when it trips over a reply.
_UNREADABLE = (AttributeError, LookupError, TypeError, ValueError)
_FIXES = (
    (FORCED_CHOICE, 'set tool_mode = "auto"'),
    (RESPONSE_SCHEMA, "set response_schema = false"),
    (re.compile(r"(?i)max_?(?:completion_|output_?)?tokens"), "set max_tokens to what the model allows"),
    (re.compile(r"(?i)temperature|top_p|reasoning|thinking|effort"), "remove or change that setting"),
    (re.compile(r"(?i)\btools?\b"), 'set tool_mode = "json"'),
)


def without_keys(text: str, models: Iterable[Model] = ()) -> str:
    keys = set[str]()
    for model in models:
        secrets = (value for name, value in (model.config.extra_headers or {}).items() if KEY_HEADER.search(name))
        keys |= {model.api.api_key or "", *(value.rpartition(" ")[2] for value in secrets)}
    keys |= {value for name, value in os.environ.items() if name.endswith(_KEY_NAMES) or "_TOKEN_" in name}
    for key in sorted(keys, key=len, reverse=True):
        if len(key) >= _SHORTEST_KEY:
            text = text.replace(key, "***")
    return text


def unwrapped(error: BaseException) -> BaseException:
    # Inspect wraps the provider's error, and its own message holds the whole request.
    while error.__cause__ and type(error).__name__ in ("RetryError", "ModelGenerateError", "RuntimeError"):
        error = error.__cause__
    return error


def status_of(error: BaseException) -> int | None:
    codes = (getattr(error, name, None) for name in ("status_code", "code"))
    return next((code for code in codes if isinstance(code, int)), None)


def cause_of(error: BaseException, role: str, *models: Model) -> str:
    error = unwrapped(error)
    text = without_keys(" ".join(_MARKUP.sub("", f"{type(error).__name__}: {error}").split()), models)[:400]
    if (status := status_of(error)) in (401, 403):
        return f"{text}. Check the provider's key, in the environment or in .env"
    if models and isinstance(error, _UNREADABLE):
        return f"{text}. The reply may not be in this provider's format. Check the endpoint, and any proxy before it"
    fix = next((fix for words, fix in _FIXES if status in (400, 422) and words.search(text)), None)
    return f"{text}. To mend it, {fix} under [generation.{role}] in pallye.toml" if fix else text
