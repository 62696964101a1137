"""The rows of `pallye simulate`."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import get_args

import numpy as np
from numpy.random import Generator
from scipy import stats

from pallye.promotion import conditions
from pallye.promotion.baseline import Baseline
from pallye.promotion.history import EscapedClaim, PastRun, retests
from pallye.promotion.outcomes import Outcomes
from pallye.simulation.agents import CASES, CODE_RATE, DIMENSIONS, MadeUpAgent, MadeUpRun, MadeUpSuite, Spread
from pallye.simulation.gate import GateAttempt, attempt, past_run, precedent_counts
from pallye.simulation.judges import GOOD_POOL, MIXED_POOL, RATER_NOISE, MadeUpJudge, ScoreArray, Shares, judge_with
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.settings import Settings

SOUND, WEAK = 0.95, 0.80
_SWAPS = {"equal swap": SOUND, "swap, 10 points worse": 0.85, "swap, 15 points worse": WEAK}
_ENOUGH_LABELS, _PRECEDENTS, _TRIES, _EDITS, _WEEKS, _WEEKLY_LOSS, _TRIALS_A_YEAR = 100, 20, 3, 5, 52, 0.02, 25
_VERSIONS = 20


class Row(Strict):
    experiment: str
    truth: str
    accepted: str
    gate: float
    # The same draws under a plain cut-off on the judge's figure, or with no further epochs.
    bare_threshold: float | None = None
    # For a swap: the share promoted once people have done any review that was asked for.
    after_review: float | None = None
    # The mean number of answers that people looked at.
    labels: float | None = None
    # The mean number of epochs that every case was run for.
    epochs: float | None = None


Experiment = Callable[[Settings, int, Generator], list[Row]]
# Makes a trial's judge and suite.
SuiteMaker = Callable[[Settings, Generator], MadeUpSuite]


def _fixed(
    bias: float, spread: Spread, settings: Settings, random: Generator,
    erratic: bool = False, rater_noise: float = RATER_NOISE, correlated: bool = True, blind: bool = False,
) -> MadeUpSuite:  # fmt: skip
    judge = judge_with(0.8, bias, erratic, MIXED_POOL, rater_noise)
    return MadeUpSuite(replace(judge, correlated=correlated, blind=blind), spread, random)


def _any_certified(settings: Settings, random: Generator) -> MadeUpSuite:
    """Draw judges of all kinds until raters' labels certify one on every dimension."""
    rule = settings.certification
    for _ in range(1000):
        erratic, correlated = random.random() < 0.25, random.random() < 0.5
        closeness, shift, noise = random.uniform(0.7, 0.98), random.uniform(-0.5, 0.5), random.choice([0, RATER_NOISE])
        judge = MadeUpJudge(closeness, shift, erratic, rater_noise=float(noise), correlated=correlated)
        labelled = (judge.beside_people(max(rule.looks), random) for _ in range(DIMENSIONS))
        if all(judge.is_certified(scores, list(rule.looks), rule) for scores in labelled):
            return MadeUpSuite(judge, get_args(Spread)[random.integers(3)], random)
    raise InputError("under these thresholds none of 1,000 made-up judges is certified")


def _reaches(scores: ScoreArray, sizes: list[int], rho: float) -> bool:
    varied = (scores[:, :size] for size in sizes if np.ptp(scores[:, :size], axis=1).all())
    return any(stats.spearmanr(*seen).statistic >= rho for seen in varied)


def _certificate(
    name: str, truth: str, rho: float, bias: float, erratic: bool, pool: Shares,
    settings: Settings, trials: int, random: Generator,
) -> list[Row]:  # fmt: skip
    judge, rule, weak = judge_with(rho, bias, erratic, pool), settings.certification, name == "weak judge"
    sizes, found = list(rule.looks) if weak else [_ENOUGH_LABELS], []
    for _ in range(trials):
        scores = judge.beside_people(max(sizes), random)
        bare = _reaches(scores, sizes, rule.spearman)
        found.append((judge.is_certified(scores, sizes, rule, attempt=1), bare))
    gate, bare_threshold = np.mean(found, axis=0)
    accepted = "certified at any look" if weak else f"certified at {_ENOUGH_LABELS} items"
    return [Row(experiment=name, truth=truth, accepted=accepted, gate=gate, bare_threshold=bare_threshold)]


def _versions(settings: Settings, trials: int, random: Generator) -> list[Row]:
    """Many weak versions tried on the same labels, and a sound one that comes after others."""
    rule, weak, sound = settings.certification, judge_with(0.6), judge_with(0.8)
    sizes, found = [size for size in rule.looks if size <= _ENOUGH_LABELS] or [rule.least_items], []
    for _ in range(trials):
        tried = weak.versions(_VERSIONS, max(sizes), random)
        # No rule certifies a version whose rho is under the threshold at every look, and this is quicker to see.
        near = [(n, each) for n, each in enumerate(tried, 1) if _reaches(each, sizes, rule.spearman)]
        found.append((any(weak.is_certified(each, sizes, rule, n) for n, each in near), bool(near)))
    gate, bare = np.mean(found, axis=0)
    truth, accepted = f"rho 0.6, {_VERSIONS} versions", f"any is certified by {max(sizes)} items"
    rows = [Row(experiment="weak judge", truth=truth, accepted=accepted, gate=gate, bare_threshold=bare)]
    for attempt_number in (2, 5):
        draws = (sound.beside_people(max(sizes), random) for _ in range(trials))
        gate = fmean(sound.is_certified(each, [max(sizes)], rule, attempt_number) for each in draws)
        truth, accepted = f"rho 0.8, attempt {attempt_number}", f"certified at {max(sizes)} items"
        rows.append(Row(experiment="sound judge", truth=truth, accepted=accepted, gate=gate))
    return rows


def _judged_rate(run: MadeUpRun) -> float:
    """Over every epoch, as a bare threshold has no reason to stop early."""
    return round(float((run.passes_code & (run.margin >= 0)).mean()), 9)


def _verdicts(truth: str, make: SuiteMaker, settings: Settings, trials: int, random: Generator) -> list[Row]:
    """First promotions of a sound and a weak agent, and swaps under the sound one if it was promoted."""
    rule, found = settings.promotion, defaultdict[str, list[tuple[bool, bool, bool, int, int]]](list)
    for _ in range(trials):
        suite, baseline = make(settings, random), None
        for name, rate in (("weak agent", WEAK), ("sound agent", SOUND)):
            first = attempt(MadeUpAgent(suite, rate), None, settings)
            bare = (judged_first := _judged_rate(first.run)) >= rule.pass_rate
            found[name].append((first.promoted, bare, first.promoted, first.labels, first.epochs))
            baseline = first.baseline_after(None, rule) if first.promoted else None
        for name, rate in _SWAPS.items() if baseline else ():
            swap = attempt(MadeUpAgent(suite, rate), baseline, settings)
            judged = _judged_rate(swap.run)
            bare = judged >= rule.pass_rate and judged_first - judged < rule.margin
            found[name].append((swap.unaided, bare, swap.promoted, swap.labels, swap.epochs))
    return [
        Row(
            experiment=name,
            truth=truth,
            accepted="promoted with no new labels" if name in _SWAPS else "promoted",
            gate=gate,
            bare_threshold=bare_threshold,
            after_review=in_all if name in _SWAPS else None,
            labels=labels,
            epochs=epochs,
        )
        for name, draws in found.items()
        for gate, bare_threshold, in_all, labels, epochs in [np.mean(draws, axis=0)]
    ]


def _promoted(suite: MadeUpSuite, settings: Settings, precedents: bool = False) -> tuple[GateAttempt, Baseline]:
    for _ in range(1000):
        if (first := attempt(MadeUpAgent(suite, SOUND), None, settings, precedents=precedents)).promoted:
            return first, first.baseline_after(None, settings.promotion)
    raise InputError(f"under these thresholds an agent that people pass {SOUND:.0%} of the time is never promoted")


def _swap_row(name: str, truth: str, swaps: list[GateAttempt]) -> Row:
    return Row(
        experiment=name,
        truth=truth,
        accepted="promoted with no new labels",
        gate=fmean(each.unaided for each in swaps),
        after_review=fmean(each.promoted for each in swaps),
        labels=fmean(each.labels for each in swaps),
        epochs=fmean(each.epochs for each in swaps),
    )


def _with_precedents(truth: str, make: SuiteMaker, settings: Settings, trials: int, random: Generator) -> list[Row]:
    swaps, rule = [], settings.promotion
    for _ in range(trials):
        first, baseline = _promoted(suite := make(settings, random), settings, precedents=True)
        counts = precedent_counts(first.run, random.permutation(CASES)[:_PRECEDENTS].tolist(), settings.eval.epochs)
        held = [int(name) for name, count in counts.items() if conditions.precedent_status(count, rule) == "met"]
        swaps.append(attempt(MadeUpAgent(suite, SOUND), baseline, settings, held, precedents=True))
    return [_swap_row(f"equal swap, {_PRECEDENTS} precedents", truth, swaps)]


def _faults_in_code(truth: str, make: SuiteMaker, settings: Settings, trials: int, random: Generator) -> list[Row]:
    """Agents right at a threshold whose faults the checks in code see. A second look favours these the most."""
    found, worse = defaultdict(list), SOUND - settings.promotion.margin
    for _ in range(trials):
        _, promoted = _promoted(suite := make(settings, random), settings)
        for name, rate, code_rate, baseline in (
            ("weak agent, half of it in code", WEAK, (1 + WEAK) / 2, None),
            ("weak agent, all of it in code", WEAK, WEAK + 0.005, None),
            ("swap, worse by the margin in code", worse, CODE_RATE * worse / SOUND, promoted),
        ):
            found[name].append(attempt(MadeUpAgent(suite, rate, code_rate), baseline, settings).promoted)
    return [Row(experiment=name, truth=truth, accepted="promoted", gate=fmean(each)) for name, each in found.items()]


def _retries(truth: str, make: SuiteMaker, settings: Settings, trials: int, random: Generator) -> list[Row]:
    found = defaultdict(list)
    for _ in range(trials):
        _, promoted = _promoted(suite := make(settings, random), settings)
        for name, rate, baseline in (("weak agent", WEAK, None), ("swap, 10 points worse", 0.85, promoted)):
            agent = MadeUpAgent(suite, rate)
            last = attempt(agent, baseline, settings)
            while not last.promoted and len(last.record.runs) < _TRIES:
                last = attempt(agent, baseline, settings, before=last)
            found[name].append(last.promoted)
    accepted = f"promoted in {_TRIES} runs, with any review"
    return [Row(experiment=name, truth=truth, accepted=accepted, gate=fmean(each)) for name, each in found.items()]


def _year(suite: MadeUpSuite, loss: float, settings: Settings) -> tuple[list[GateAttempt], float]:
    """Weekly candidates that are each `loss` under the promoted agent. Returns them, and the last one's rate."""
    (_, baseline), rate, weeks = _promoted(suite, settings), SOUND, []
    for _ in range(_WEEKS):
        weeks.append(week := attempt(MadeUpAgent(suite, rate - loss), baseline, settings))
        if week.promoted:
            baseline, rate = week.baseline_after(baseline, settings.promotion), max(0.5, rate - loss)
        elif week.votes.asked:
            baseline = replace(baseline, doubt="People did not pass an earlier candidate")
    return weeks, rate


def _years(loss: float, truth: str, make: SuiteMaker, settings: Settings, trials: int, random: Generator) -> list[Row]:
    years = [_year(make(settings, random), loss, settings) for _ in range(max(1, trials // _TRIALS_A_YEAR))]
    if not loss:
        return [_swap_row("a year of equal swaps", truth, [week for weeks, _ in years for week in weeks])]
    name, ends = f"a year of swaps, each {loss * 100:g} points worse", [rate for _, rate in years]
    return [
        Row(experiment=name, truth=truth, accepted=f"true pass rate at the end, {how}", gate=rate)
        for how, rate in (("mean", fmean(ends)), ("lowest", min(ends)))
    ]


def _trivial_edits(settings: Settings, trials: int, random: Generator) -> list[Row]:
    """The chance that edits which change nothing get a rejected agent through. It is exact, so there are no draws."""
    claim = EscapedClaim(id="", run="", case="case", version="", split="tune", epoch=1, failure="", claim="")
    rejected: list[PastRun] = [
        past_run(str(number), Outcomes(label="", cases={})).model_copy(update={"escapes": [claim]})
        for number in range(_EDITS)
    ]
    epochs = min(settings.promotion.least_epochs, settings.eval.epochs)
    due = [max(epochs, retests(rejected[: n + 1], {"case": None}, settings).get("case", 0)) for n in range(_EDITS)]
    return [
        Row(
            experiment="trivial edits after an escape",
            truth=f"one case escapes in {rate:.0%} of its answers",
            accepted=f"promoted within {_EDITS} edits",
            gate=1 - np.prod([1 - (1 - rate) ** each for each in due]),
            bare_threshold=1 - (1 - (1 - rate) ** epochs) ** _EDITS,
        )
        for rate in (0.5, 0.2, 0.05)
    ]


def _rare_escapes(settings: Settings, trials: int, random: Generator) -> list[Row]:
    """The chance that no escape shows, after the fewest epochs and after all. It is exact, so there are no draws."""
    planned = settings.eval.epochs
    truths = {f"{rate:.1%} of all answers escape": (1 - rate) ** CASES for rate in (0.02, 0.01, 0.005, 0.002)}
    truths |= {f"one case escapes in {rate:.0%} of its answers": 1 - rate for rate in (0.5, 0.2)}
    return [
        Row(experiment="a rare escape", truth=truth, accepted="not seen", gate=unseen**epochs, epochs=epochs)
        for truth, unseen in truths.items()
        for epochs in sorted({min(settings.promotion.least_epochs, planned), planned})
    ]


def _suites() -> Iterator[tuple[str, SuiteMaker]]:
    yield "certified judges of all kinds", _any_certified
    for spread in get_args(Spread):
        yield from ((f"bias {bias:+.1f}, {spread}", partial(_fixed, bias, spread)) for bias in (-0.3, 0, 0.3))
    yield from ((f"bias {bias:+.1f}, wide", partial(_fixed, bias, "wide")) for bias in (-0.5, 0.5))
    for bias in (-0.3, 0.3):
        yield f"bias {bias:+.1f}, narrow, raters agree", partial(_fixed, bias, "narrow", rater_noise=0)
    yield "independent errors, wide", partial(_fixed, 0, "wide", correlated=False)
    yield "exact or guessing, wide", partial(_fixed, 0, "wide", erratic=True)
    yield "exact or guessing, narrow, raters agree", partial(_fixed, 0, "narrow", erratic=True, rater_noise=0)
    yield "blind to the agent's faults, wide", partial(_fixed, 0, "wide", blind=True)


def experiments() -> dict[str, Experiment]:
    """Each experiment by a name of its own. It takes the settings, the number of trials and a generator."""
    found: dict[str, Experiment] = {}
    kinds = {
        "mixed pool": (False, MIXED_POOL),
        "80% score 5": (False, GOOD_POOL),
        "exact or guessing": (True, MIXED_POOL),
    }
    for name, rho in (("weak judge", 0.6), ("sound judge", 0.8)):
        for kind, (erratic, pool) in kinds.items():
            found[f"rho {rho}, {kind}"] = partial(_certificate, name, f"rho {rho}, {kind}", rho, 0, erratic, pool)
    suites = dict(_suites())
    found |= {truth: partial(_verdicts, truth, make) for truth, make in suites.items()}
    truth = "bias +0.0, wide"
    found |= {
        "precedents": partial(_with_precedents, truth, suites[truth]),
        "in code": partial(_faults_in_code, truth, suites[truth]),
        "retries": partial(_retries, truth, suites[truth]),
    }
    for loss in (0, _WEEKLY_LOSS):
        found[f"a year, {loss}"] = partial(_years, loss, "certified judges of all kinds", _any_certified)
    return found | {"trivial edits": _trivial_edits, "rare escapes": _rare_escapes, "versions": _versions}
