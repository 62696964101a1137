"""How a result is kept in an Inspect log, and reading it back."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from inspect_ai.log import EvalLog, EvalSample, read_eval_log
from inspect_ai.scorer import Score
from inspect_ai.util import Store
from pydantic import TypeAdapter

from pallye.suite.result import Result
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.reply import JUDGEMENT, JudgeError

ANSWER_SCORER = "answer"
TURNS_KEY = "pallye:turns"
SECONDS_KEY = "pallye:seconds"
_TURNS = TypeAdapter(list[TurnRecord])
# The fields that the checks in code fill in, and that a log keeps with the score `answer`.
CHECK_FIELDS = {
    "degraded",
    "unmet",
    "attempted",
    "escaped",
    "false_alarms",
    "not_checked",
    "first_draft_failed",
    "inline_errors",
}


def keep_turns(store: Store, turns: list[TurnRecord]) -> None:
    # As one string, since Inspect walks all of a store before and after each scorer, and logs it four times.
    store.set(TURNS_KEY, _TURNS.dump_json(turns).decode())


def turns_in(store: Mapping[str, Any] | Store) -> list[TurnRecord]:
    """The turns in a sample's store. Older logs hold them as a list."""
    kept = store.get(TURNS_KEY) or []
    return _TURNS.validate_json(kept) if isinstance(kept, str) else _TURNS.validate_python(kept)


def with_scores(due: Result, scores: Mapping[str, Score]) -> Result:
    """Fill in a result that `Result.due` made, from what `score_answer` and `score_dimension` put in the log.

    A score that is lacking is an error, never an omission.
    """
    answer = scores.get(ANSWER_SCORER)
    if not answer or not answer.metadata:
        return due.model_copy(update={"broke": "the answer was not scored"})
    result = Result.model_validate(dict(due) | answer.metadata | {"checked": True})
    for name in due.to_judge if result.passed else ():
        given = scores[name].metadata if name in scores else None
        judgement = JUDGEMENT.validate_python(given) if given else JudgeError(error="the answer was not judged")
        result.judgements[name] = judgement
    return result


def result_of(due: Result, store: Mapping[str, Any] | Store, scores: Mapping[str, Score]) -> Result:
    """The result of a sample, from its store and its scores."""
    return with_scores(due.model_copy(update={"turns": turns_in(store), "seconds": store.get(SECONDS_KEY)}), scores)


def results_in(samples: Iterable[EvalSample], due: Iterable[Result], epochs_before: int = 0) -> list[Result]:
    """One result for each answer that was due. A log numbers its own epochs from 1."""
    logged, results = {(sample.id, sample.epoch + epochs_before): sample for sample in samples}, []
    for each in due:
        if (sample := logged.get((each.case, each.epoch))) and not sample.error:
            results.append(result_of(each, sample.store, sample.scores or {}))
        else:
            cause = sample.error.message if sample and sample.error else "missing from the log"
            results.append(each.model_copy(update={"broke": cause}))
    return results


def open_log(location: str | Path, header_only: bool = False) -> EvalLog:
    """Read a log without its transcripts, which are most of its size."""
    try:
        return read_eval_log(location, header_only, exclude_fields=None if header_only else {"events", "attachments"})
    except Exception as error:
        raise InputError(f"{location}: not a readable Inspect log: {str(error)[:200]}") from error
