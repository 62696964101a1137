"""reports/history/: what each run showed of its agent, so that no later run starts with a clean record."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from typing import Literal

from pydantic import AwareDatetime

from pallye.labels.items import shown_to_rater
from pallye.promotion.fingerprint import Fingerprint
from pallye.promotion.outcomes import Count, Outcomes
from pallye.promotion.run import Run
from pallye.suite.case import Split
from pallye.suite.false_alarms import escape_id
from pallye.suite.suite import Suite
from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.files import DataFile, read_json, write_text
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Settings

_MOST_CANDIDATES = 3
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
    judge: str = ""
    # Whether it answered every case.
    whole: bool = False
    outcomes: Outcomes
    dimensions: dict[str, list[str]] = {}
    # By case, how many answers failed because the inline judge withheld a part.
    withheld: dict[str, int] = {}
    # Those that were ruled false alarms are here too, since a ruling can be taken back.
    escapes: list[EscapedClaim] = []
    # By case, the IDs under which people would label its answers: those that passed in code, and the near misses.
    items: dict[str, list[str]] = {}
    near_misses: dict[str, list[str]] = {}
    put_to_people: bool = False
    # The run whose answers were taken over for the cases in `reused`.
    reused_from: str | None = None
    reused: list[str] = []

    @classmethod
    def of(cls, run: Run, fingerprint: Fingerprint, suite: Suite) -> "PastRun":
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
            agent=fingerprint.agent_id,
            judge=fingerprint.judge_id,
            whole=run.whole,
            dimensions={case: suite.case(case).dimensions for case in items},
            withheld=Counter(result.case for result in run.results if result.withheld_by_judge),
            outcomes=run.outcomes(),
            escapes=escapes,
            items=items,
            near_misses=near_misses,
            reused_from=run.reused_from,
            reused=run.reused,
        )

    @property
    def answers(self) -> int:
        """How many answers are evidence for or against the agent."""
        return sum(case.code.answers - case.code.errors for case in self.outcomes.cases.values())

    def excusing(self, ruled: Collection[str], judge: str) -> Outcomes:
        """The outcomes, with an error in place of each failure by a false alarm or by a replaced inline judge."""
        answers, cases = defaultdict(list), dict(self.outcomes.cases)
        for each in self.escapes:
            answers[each.case, each.epoch, each.counted_in].append(each.id in ruled)
        excused = Counter((name, where) for (name, _, where), harmless in answers.items() if where and all(harmless))
        excused.update({(name, "epochs"): count for name, count in self.withheld.items() if judge != self.judge})
        for (name, where), count in excused.items():
            if case := cases.get(name):
                counts: dict[str, Count | None] = {key: getattr(case, key) for key in _COUNTS[where]}
                errors = {
                    key: n + Count(errors=min(count, n.answers - n.errors - n.judged.answers))
                    for key, n in counts.items()
                    if n
                }
                cases[name] = case.model_copy(update=errors)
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


def read_past_runs(workspace: Workspace, agent: str = "*", most: int | None = None, since: str = "") -> list[PastRun]:
    """The runs of one agent or of all, oldest first: at `most` so many of the latest, that began `since` a YYYYMMDD."""
    paths = (path for path in workspace.history.glob(f"{agent}/[!.]*.json") if path.name >= since)
    latest = sorted(paths, key=lambda path: path.name, reverse=True)[:most]
    return sorted((read_json(PastRun, path) for path in latest), key=lambda past: past.at)


def retests(others: Sequence[PastRun], cases: Mapping[str, object], settings: Settings) -> dict[str, int]:
    """The epochs that are due for the cases that failed in these runs of other candidates, given oldest first."""
    escaped_for, failures = defaultdict(set), Counter[str]()
    for past in reversed(others):
        for each in past.escapes:
            escaped_for[each.case].add(past.agent)
        failures.update(name for name, case in past.outcomes.cases.items() if case.epochs.at_best < 1)
    # Each further candidate in which a case escaped raises its count, so that a row of edits wins little more than one.
    due = {
        case: settings.promotion.retest_epochs * min(len(agents), _MOST_CANDIDATES)
        for case, agents in sorted(escaped_for.items(), key=lambda pair: -len(pair[1]))
    }
    due |= {case: 2 * settings.eval.epochs for case, _ in failures.most_common() if case not in due}
    return dict([(case, epochs) for case, epochs in due.items() if case in cases][: settings.promotion.retest_cases])
