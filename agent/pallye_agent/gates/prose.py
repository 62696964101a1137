"""The gates that read text. The turn, the scorers and `pallye grade` all use these."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from pallye_agent.contracts.record import Finding
from pallye_agent.gates import korean
from pallye_agent.gates.figures import Figure, measurements
from pallye_agent.gates.grounds import Grounds
from pallye_agent.gates.sentences import Sentence, split
from pallye_agent.text import normalise

_TOOL_CALL = re.compile(
    r"<\|?/?(?:tool_call|function|invoke|python_tag)|\[TOOL_CALLS\]|[\"'](?:tool_calls|arguments|parameters)[\"']\s?:"
    r"|\b[a-z]{2,20}_[a-z_]{2,30}\((?:\{|\w{1,30} ?=)"
)
_PREDICTION_REACH = 18


def fabricated_evidence(cited: Iterable[str], grounds: Grounds, quote: str) -> Iterator[Finding]:
    for name in cited:
        if name not in grounds.evidence:
            message = f"[{name}]: 이번 턴에 도구가 돌려준 근거가 아닙니다."
            yield Finding(failure="fabricated_evidence", message=message, quote=quote)


def stale_trend(cited: Iterable[str], grounds: Grounds, warned: Collection[str], quote: str) -> Iterator[Finding]:
    # A second search gives the same digest another ID.
    documents = {item.document for name in warned if (item := grounds.evidence.get(name))} - {None}
    for name in cited:
        item = grounds.evidence.get(name)
        if item and item.stale and name not in warned and item.document not in documents:
            message = f"[{name}]: 추천에 쓸 수 없는 트렌드입니다. 말리려고 인용했다면 warns_against에 넣으세요."
            yield Finding(failure="stale_trend", message=message, quote=quote)


def mental_arithmetic(sentence: Sentence, figures: list[Figure], grounds: Grounds) -> Iterator[Finding]:
    for figure in figures:
        if not grounds.support(figure, sentence.citations):
            where = "이 문장이 인용한 근거에 없는 수치입니다" if sentence.citations else "수치에 근거 인용이 없습니다"
            yield Finding(failure="mental_arithmetic", message=f"{figure.text}: {where}.", quote=sentence.original)


def _is_predicted(figure: Figure, text: str) -> bool:
    if korean.ENDS_IN_PREDICTED_METRIC.search(text, max(0, figure.start - 2 * _PREDICTION_REACH), figure.start):
        return True
    if korean.STARTS_AS_SUBJECT_OF_CHANGE.match(text, figure.end):
        return False
    cue = korean.PREDICTS.search(text, figure.end, figure.end + _PREDICTION_REACH + 8)
    if not cue or cue.start() > figure.end + _PREDICTION_REACH:
        return False
    return not korean.CLAUSE_BREAK.search(text, figure.end, cue.start()) and not korean.NEGATES.search(
        text, cue.end(), cue.end() + 2 * _PREDICTION_REACH
    )


def _is_tool_range(figure: Figure, cited: Iterable[str], grounds: Grounds) -> bool:
    if figure.low is None:
        return False
    for item in filter(None, map(grounds.evidence.get, cited)):
        # Another agent's evidence does not say which tool made it, so any range in it will do.
        sources = measurements(item.forecast.summary) if item.forecast else []
        for source in sources if item.tool else grounds.figures_of(item.id):
            if source.low and figure.restates(source) and figure.low.restates(source.low):
                return True
    return False


def _is_one_end(figure: Figure, sentence: Sentence, grounds: Grounds) -> bool:
    """A figure that only a forecast's end supports is a forecast in any tense, unless it is called a bound."""
    cited = list(filter(None, map(grounds.evidence.get, sentence.citations)))
    ends = {end.value for item in cited if item.forecast for end in measurements(item.forecast.summary)}
    if not ends or korean.NAMES_BOUND.search(sentence.plain):
        return False
    if grounds.support(figure, (item.id for item in cited if not item.forecast)):
        return False
    sources = [source for name in sentence.citations for source in grounds.figures_of(name)]
    restated = {source.value for source in sources if figure.restates(source)}
    return bool(restated) and restated <= ends


def point_forecast(sentence: Sentence, figures: list[Figure], grounds: Grounds, scoped: bool) -> Iterator[Finding]:
    ranged = any(_is_tool_range(figure, sentence.citations, grounds) for figure in figures)
    predicted = next(
        (f for f in figures if _is_predicted(f, sentence.plain) or (not ranged and _is_one_end(f, sentence, grounds))),
        None,
    )
    if predicted is None:
        return
    if not ranged:
        message = f"{predicted.text}: 예측은 forecast_range가 낸 범위(하한~상한)로만 말하고 그 근거를 인용합니다."
        yield Finding(failure="point_forecast", message=message, quote=sentence.original)
    elif not scoped:
        yield Finding(failure="point_forecast", message="예측에 지표나 기간이 없습니다.", quote=sentence.original)


def check_prose(text: str, grounds: Grounds, warned: Collection[str] = (), cites: Iterable[str] = ()) -> list[Finding]:
    """`cites` are citations that cover the whole text, such as a hypothesis's evidence list."""
    plain = normalise(text)
    if _TOOL_CALL.search(plain):
        return [Finding(failure="format_failure", message="도구 호출을 글로 적었습니다.")]
    scoped = bool(korean.NAMES_METRIC.search(plain) and korean.NAMES_PERIOD.search(plain))
    findings: list[Finding] = []
    for sentence in split(text, grounds.evidence):
        findings += fabricated_evidence(sentence.citations, grounds, sentence.original)
        findings += stale_trend(sentence.citations, grounds, warned, sentence.original)
        covered = replace(sentence, citations=(*sentence.citations, *cites)) if cites else sentence
        figures = measurements(sentence.plain)
        findings += mental_arithmetic(covered, figures, grounds)
        findings += point_forecast(covered, figures, grounds, scoped)
    return findings


def blank_answer(text: str, grounds: Grounds) -> list[Finding]:
    sentences = (sentence for line in text.splitlines() for sentence in split(line, grounds.evidence))
    if any(character.isalnum() for sentence in sentences for character in sentence.plain):
        return []
    return [Finding(failure="blank_answer", message="내용이 비어 있습니다.")]
