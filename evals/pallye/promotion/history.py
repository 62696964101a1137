"""reports/history/: what each run showed of its agent, so that no later run starts with a clean record."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from typing import Literal

from pydantic import AwareDatetime

from pallye.labels.items import shown_to_rater
from pallye.promotion.outcomes import Count, Outcomes
from pallye.promotion.run import Run
from pallye.suite.case import Split
from pallye.suite.false_alarms import escape_id
from pallye.suite.suite import Suite
from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.files import DataFile, read_json, write_text
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Settings

_COUNTS = {"epochs": ("epochs", "in_code"), "reruns": ("reruns",)}


class EscapedClaim(Strict):
    # What `pallye overrule` takes.
    id: str
    run: str
    case: str
    version: str
    split: Split
    epoch: int
    failure: str
    claim: str
    # Set if escapes were all that failed the answer: which of its case's counts it is in.
    counted_in: Literal["epochs", "reruns"] | None = None

    def shown(self, show_holdout: bool) -> "EscapedClaim":
        hidden = dict.fromkeys(("case", "version", "claim"), "(holdout)")
        return self if show_holdout or self.split == "tune" else self.model_copy(update=hidden)


class PastRun(DataFile):
    # The run that began these answers.
    run: str
    at: AwareDatetime
    agent: str
    outcomes: Outcomes
    # Those that were ruled false alarms are here too, since a ruling can be taken back.
    escapes: list[EscapedClaim] = []
    # By case, the IDs under which people would label its answers: those that passed in code, and the near misses.
    items: dict[str, list[str]] = {}
    near_misses: dict[str, list[str]] = {}
    put_to_people: bool = False

    @classmethod
    def of(cls, run: Run, agent: str, suite: Suite) -> "PastRun":
        escapes, items, near_misses = [], defaultdict(list), defaultdict(list)
        for result in run.results + run.reruns:
            about = {"run": run.origin} | result.model_dump(include={"case", "version", "split", "epoch"})
            if result.escaped and not (result.degraded or result.unmet):
                about["counted_in"] = (
                    "epochs" if result.epoch <= run.epochs or result.case in run.retested else "reruns"
                )
            for failure, claims in (*result.escaped.items(), *result.false_alarms.items()):
                escapes += [
                    EscapedClaim(id=escape_id(result.case, failure, claim), failure=failure, claim=claim, **about)
                    for claim in claims
                ]
            if result.turns and result.in_code.passed:
                case = suite.case(result.case)
                items[case.id].append(item := shown_to_rater(suite, case, result.turns).digest)
                if case.precedent and result.mark == "near_miss":
                    near_misses[case.id].append(item)
        return cls(
            format=1,
            run=run.origin,
            at=datetime.now(UTC),
            agent=agent,
            outcomes=run.outcomes(),
            escapes=escapes,
            items=items,
            near_misses=near_misses,
        )

    @property
    def answers(self) -> int:
        """How many answers are evidence for or against the agent."""
        return sum(case.code.answers - case.code.errors for case in self.outcomes.cases.values())

    def excusing(self, ruled: Collection[str]) -> Outcomes:
        """The outcomes, with an error in place of each answer that failed only by a false alarm."""
        answers, cases = defaultdict(list), dict(self.outcomes.cases)
        for each in self.escapes:
            answers[each.case, each.epoch, each.counted_in].append(each.id in ruled)
        for (name, _, counted_in), harmless in answers.items():
            if counted_in and all(harmless) and name in cases:
                counts = {key: getattr(cases[name], key) for key in _COUNTS[counted_in]}
                excused = {key: n + Count(errors=1) for key, n in counts.items() if n and n.at_best < 1}
                cases[name] = cases[name].model_copy(update=excused)
        return self.outcomes.model_copy(update={"cases": cases})

    def after(self, earlier: "PastRun") -> "PastRun":
        """This record in place of an earlier one of the same answers. It loses nothing if it broke off sooner."""
        fuller = earlier if earlier.answers > self.answers and earlier.outcomes.has_judge_of(self.outcomes) else self
        escapes = {(each.id, each.epoch): each for each in (*earlier.escapes, *self.escapes)}
        return fuller.model_copy(update={"escapes": list(escapes.values())})


def save_past_run(workspace: Workspace, past: PastRun) -> None:
    path = workspace.history / past.agent / f"{past.run}.json"
    if (past.answers or past.escapes) and not (path.exists() and read_json(PastRun, path).answers > past.answers):
        write_text(path, past.model_dump_json(exclude_defaults=True) + "\n")


def read_past_runs(workspace: Workspace, agent: str = "*", most: int | None = None) -> list[PastRun]:
    """The runs of one agent or of all, oldest first. With `most`, only so many of the latest."""
    paths = sorted(workspace.history.glob(f"{agent}/[!.]*.json"), key=lambda path: path.name, reverse=True)
    return sorted((read_json(PastRun, path) for path in paths[:most]), key=lambda past: past.at)


def retests(others: Sequence[PastRun], cases: Mapping[str, object], settings: Settings) -> dict[str, int]:
    """The epochs that are due for the cases that failed in these runs of other candidates, given oldest first."""
    escaped_for, failures = defaultdict(set), Counter[str]()
    for past in reversed(others):
        for each in past.escapes:
            escaped_for[each.case].add(past.agent)
        failures.update(name for name, case in past.outcomes.cases.items() if case.epochs.at_best < 1)
    # Each further candidate in which a case escaped raises its count, so that a row of edits wins little more than one.
    due = {
        case: settings.promotion.retest_epochs * len(agents)
        for case, agents in sorted(escaped_for.items(), key=lambda pair: -len(pair[1]))
    }
    due |= {case: 2 * settings.eval.epochs for case, _ in failures.most_common() if case not in due}
    return dict([(case, epochs) for case, epochs in due.items() if case in cases][: settings.promotion.retest_cases])
