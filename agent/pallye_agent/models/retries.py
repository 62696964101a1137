"""Trying a call again. A rate limit is waited out for as long as the model answers anyone."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable

from inspect_ai.model import Model, ModelOutput, RetryDecision

from pallye_agent.models.deadlines import paused
from pallye_agent.models.errors import status_of, unwrapped
from pallye_agent.workspace.settings import Limits

_FIRST_WAIT, _LONGEST_WAIT = 0.25, 30
# Those that the providers' SDKs make by default. They are made here, so that no wait is hidden inside a call.
_SDK_RETRIES = 2
_RATE_LIMITED, _OVERLOADED = 429, 529
_last_answer: dict[str, float] = {}


def retry_decision(model: Model, error: BaseException) -> RetryDecision:
    found = model.api.should_retry(error) if isinstance(error, Exception) else False
    decision = found if isinstance(found, RetryDecision) else RetryDecision(retry=found)
    # Inspect also retries what no provider's SDK knows of, such as its own attempt_timeout.
    decision = decision or RetryDecision(retry=model.should_retry(error))
    is_limit = decision and status_of(error) in (_RATE_LIMITED, _OVERLOADED)
    return RetryDecision.rate_limit(decision.retry_after) if is_limit else decision


async def with_retries(model: Model, call: Callable[[], Awaitable[ModelOutput]], limits: Limits) -> ModelOutput:
    if hasattr(client := getattr(model.api, "client", None), "max_retries"):
        setattr(client, "max_retries", 0)  # noqa: B010
    began, refusals, failures = time.monotonic(), 0, 0
    while True:
        sent = time.monotonic()
        try:
            output = await call()
        except Exception as error:
            decision = retry_decision(model, unwrapped(error))
            failures, refusals = (failures, refusals + 1) if decision.kind == "rate_limit" else (failures + 1, refusals)
            silent = time.monotonic() - max(began, _last_answer.get(str(model), 0))
            backoff = min(_LONGEST_WAIT, _FIRST_WAIT * 2 ** min(10, failures + refusals)) * random.uniform(0.5, 1)
            wait = backoff if decision.retry_after is None else decision.retry_after + random.uniform(0, backoff / 4)
            if not decision or failures > limits.retries + _SDK_RETRIES or silent + wait > limits.rate_limit_seconds:
                raise
            with paused(lost=time.monotonic() - sent if decision.kind == "rate_limit" else 0):
                await asyncio.sleep(wait)
        else:
            _last_answer[str(model)] = time.monotonic()
            return output
