"""All that is known of one agent: every run of it, and what people have said of its answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile

from pallye.labels.store import Label, LabelStore
from pallye.promotion.answer_review import AnswerReview, ReviewSummary, SampledAnswer, Votes, read_review, vote_on
from pallye.promotion.history import EscapedClaim, PastRun, read_past_runs
from pallye.promotion.outcomes import Count, Outcome, Outcomes
from pallye.promotion.retirement import Retired, read_retired
from pallye.suite.false_alarms import FalseAlarm, read_false_alarms
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric
from pallye_agent.workspace.settings import Thresholds


def _merged(runs: Sequence[tuple[Outcome, bool]], current: Outcome | None, judged: bool) -> Outcome | None:
    """One case over several runs, each given with whether it had today's judge. None if no answer is evidence."""

    def total(counts: list[tuple[Outcome, Count | None]]) -> Count:
        # An error fails an answer of the run that is being decided, and says nothing once that run is over.
        return sum((n if case is current else n.without_errors for case, n in counts if n), Count())

    if len(runs) == 1 and runs[0][0] is current:
        return current
    if not (code := total([(case, case.code) for case, _ in runs])).answers:
        return None
    epochs = total([(case, case.epochs) for case, same in runs if same])
    counts = {
        "epochs": epochs if judged and epochs.answers else code,
        "in_code": code,
        "redrafted": sum(case.redrafted for case, _ in runs),
        "reruns": total([(case, case.reruns) for case, same in runs if same]),
    }
    return runs[-1][0].model_copy(update=counts)


@dataclass(frozen=True)
class TrackRecord:
    # Runs that are over, oldest first.
    earlier: Sequence[PastRun]
    # Each case of the suite, with its version.
    versions: Mapping[str, str | None]
    # The run that is being decided. With none, scores count under the judge of `decided`, whose ID is `judge`.
    current: PastRun | None = None
    decided: Outcomes | None = None
    judge: str = ""
    retired: Retired = field(default_factory=lambda: Retired(format=1))
    rulings: Mapping[str, FalseAlarm] = field(default_factory=dict)
    review: AnswerReview = field(default_factory=lambda: AnswerReview(format=1))
    # Whether the review's sample has been put to people.
    asked: bool = False
    # People's labels, by item.
    labels: Mapping[str, list[Label]] = field(default_factory=dict)
    rubrics: Mapping[str, Rubric] = field(default_factory=dict)

    @classmethod
    def read(cls, workspace: Workspace, agent: str | None, versions: Mapping[str, str | None]) -> "TrackRecord":
        """The record of this agent, or with none, an empty one."""
        record = cls([], versions, retired=read_retired(workspace), rulings=read_false_alarms(workspace))
        if agent is None:
            return record
        review, current = read_review(workspace, agent), LabelStore(workspace.labels).current()
        human = {item: [label for label in labels if label.kind == "human"] for item, labels in current.items()}
        return replace(
            record,
            earlier=read_past_runs(workspace, agent),
            review=review,
            asked=bool(review.sample),
            labels={item: labels for item, labels in human.items() if labels},
            rubrics=workspace.read_rubrics(),
        )

    @classmethod
    def for_decision(cls, workspace: Workspace, agent: str, decided: Outcomes, judge: str) -> "TrackRecord":
        """Today's record of an agent, on the cases and under the judge of an earlier decision."""
        versions = {name: case.version for name, case in decided.cases.items()}
        return replace(cls.read(workspace, agent, versions), decided=decided, judge=judge)

    def including(self, current: PastRun) -> "TrackRecord":
        for resumed in (past for past in self.earlier if past.run == current.run):
            current = current.after(resumed)
        return replace(self, earlier=[past for past in self.earlier if past.run != current.run], current=current)

    @property
    def runs(self) -> list[PastRun]:
        return [*self.earlier, self.current] if self.current else list(self.earlier)

    def _stands(self, case: str, version: str | None) -> bool:
        """Whether answers to a case still count. They do unless it has left the suite and is retired."""
        return self.versions.get(case) == version or not self.retired.reason(case, version, case in self.versions)

    @property
    def _now(self) -> Outcomes:
        return self.current.outcomes if self.current else self.decided or Outcomes(label="", cases={})

    @cached_property
    def counted(self) -> dict[tuple[str, str], bool]:
        """The (run, case) pairs that count, each with whether its checks in code do.

        Of the runs that share a case's answers, the fullest counts in code, and the fullest under today's judge counts
        for the judge. Of equals, that is the latest.
        """
        began: dict[tuple[str | None, str], str] = {}
        sharing: dict[tuple[str, str, str | None], list[tuple[int, bool, int, str]]] = {}
        for place, past in enumerate(self.runs):
            same_judge, reused = past.outcomes.has_judge_of(self._now), set(past.reused)
            for name, case in past.outcomes.cases.items():
                first = began.get((past.reused_from, name), past.run) if name in reused else past.run
                began[past.run, name] = first
                answers = sum(count.answers - count.errors for count in (case.code, case.reruns) if count)
                sharing.setdefault((first, name, case.version), []).append((answers, same_judge, place, past.run))
        found = {}
        for (_, name, _), runs in sharing.items():
            if judged := [each for each in runs if each[1]]:
                found[max(judged)[-1], name] = False
            found[max(runs)[-1], name] = True
        return found

    def _has_every_case(self, past: PastRun) -> bool:
        return past.outcomes.cases.keys() >= self.versions.keys()

    @cached_property
    def _pools(self) -> list[Outcomes]:
        """Every run's answers together and, if any run was partial, also those of the whole runs alone."""
        if self.current and not self.earlier:
            return [self.current.outcomes]
        every = self._pooled(self.runs)
        whole = [past for past in self.runs if past.whole or (past is self.current and self._has_every_case(past))]
        if len(whole) in (0, len(self.runs)):
            return [every]
        return [every, every.model_copy(update={"cases": every.cases | self._pooled(whole).cases})]

    @cached_property
    def outcomes(self) -> Outcomes:
        """The runs' answers together. A case that was removed or rewritten is named CASE@VERSION.

        Partial runs count only if they lower the pass rate. Asking the failed cases again would raise any agent's.
        """
        return min(self._pools, key=lambda pool: sum(case.epochs.score for case in pool.cases.values()))

    def _pooled(self, runs: Sequence[PastRun]) -> Outcomes:
        now, seen = self._now, dict[str, list[tuple[Outcome, bool]]]()
        for past in runs:
            for name, case in self._excusing(past).cases.items():
                if self._stands(name, case.version) and (past.run, name) in self.counted:
                    key = name if self.versions.get(name) == case.version else f"{name}@{case.version}"
                    if not self.counted[past.run, name]:
                        case = case.model_copy(update={"in_code": Count(), "redrafted": 0})
                    seen.setdefault(key, []).append((case, past.outcomes.has_judge_of(now)))
        merged = {key: _merged(each, now.cases.get(key), bool(now.judge)) for key, each in seen.items()}
        # The passes of a case that has gone would water down today's failures.
        kept = {key: case for key, case in merged.items() if case and (key in self.versions or case.epochs.score < 1)}
        return now.model_copy(update={"cases": kept})

    @cached_property
    def views(self) -> list[Outcomes]:
        """What has to meet a threshold: all runs together, and the latest alone, so that older passes hide nothing."""
        found = sorted(self._pools, key=lambda pool: pool is not self.outcomes)
        for past in filter(self._has_every_case, reversed(self.runs if len(self.runs) > 1 else [])):
            found.append(past.outcomes if past is self.current else self._excusing(past).errors_passed)
            # A run that was cut short does not replace the one before it, unless it is the one being decided.
            if past.whole or past is self.current:
                break
        return found

    def _excusing(self, past: PastRun) -> Outcomes:
        if past is self.current:
            return past.outcomes
        return past.excusing(self.rulings, self.current.judge if self.current else self.judge)

    @property
    def on_suite(self) -> Outcomes:
        """The outcomes of the cases that the suite has now."""
        cases = {name: case for name, case in self.outcomes.cases.items() if name in self.versions}
        return self.outcomes.model_copy(update={"cases": cases})

    @property
    def _claims(self) -> list[EscapedClaim]:
        return [each for past in self.runs for each in past.escapes if self._stands(each.case, each.version)]

    @property
    def escapes(self) -> list[EscapedClaim]:
        return [each for each in self._claims if each.id not in self.rulings]

    @property
    def false_alarms(self) -> list[FalseAlarm]:
        return list({each.id: self.rulings[each.id] for each in self._claims if each.id in self.rulings}.values())

    def _vote(self, answer: SampledAnswer) -> bool | None:
        rubrics = (self.rubrics[name] for name in answer.dimensions if name in self.rubrics)
        return vote_on(self.labels.get(answer.item, ()), rubrics)

    @property
    def sample(self) -> list[SampledAnswer]:
        return [each for each in self.review.sample if self._stands(each.case, each.version)]

    @property
    def labelled_for_certificate(self) -> list[SampledAnswer]:
        """Its answers that were drawn at random and scored, one a case. Those of a partial run are no fair sample."""
        given = {
            item: SampledAnswer(
                item=item, case=name, version=case.version, split=case.split, dimensions=past.dimensions[name]
            )
            for past in self.runs
            if past.whole
            for name, items in past.items.items()
            if (case := past.outcomes.cases[name]).version and case.version == self.versions.get(name)
            for item in items
            if any(label.draw == "random" and label.scores for label in self.labels.get(item, ()))
        }
        sample: dict[str, SampledAnswer] = {}
        for item in filter(given.__contains__, self.labels):
            sample.setdefault(given[item].case, given[item])
        return list(sample.values())

    def unasked_votes(self, most: int) -> Votes:
        """The verdicts that people have given for the certificate, as the start of a sample that is yet to be drawn."""
        given = [(each.split, self._vote(each)) for each in self.labelled_for_certificate[:most]]
        return Votes(min(most, len(self.versions)), given)

    @cached_property
    def votes(self) -> Votes:
        # Stopping at the first gap means that a rater cannot help an agent by leaving its bad answers out.
        labelled = takewhile(lambda each: each.item in self.labels, sample := self.sample)
        return Votes(len(sample), [(each.split, self._vote(each)) for each in labelled], self.asked)

    def precedent(self, name: str) -> Count:
        """Every answer to a precedent, with people's verdict in place of the judge's on a near miss."""
        if (case := self._pools[0].cases.get(name)) is None:
            return Count()
        said = {each.item: self._vote(each) for each in self.review.disputed if each.case == name}
        near = (
            item
            for past in self.runs
            if past.outcomes.has_judge_of(self.outcomes) and name in past.near_misses
            for item in past.near_misses[name]
            if past.outcomes.cases[name].version == case.version and (past.run, name) in self.counted
        )
        votes = [vote for item in near if (vote := said.get(item)) is not None]
        ruled = Count(passed=sum(votes), low_scores=votes.count(False), near_misses=-len(votes))
        return sum(self._failed_in_code(name), case.epochs + (case.reruns or Count()) + ruled)

    def _failed_in_code(self, name: str) -> Iterator[Count]:
        """The counts in code of runs under another judge in which this case mostly failed. No judge could mend that."""
        for past in (past for past in self.earlier if not past.outcomes.has_judge_of(self.outcomes)):
            case = self._excusing(past).cases.get(name) if (past.run, name) in self.counted else None
            if case and case.version == self.versions.get(name) and self.outcomes.judge:
                further = case.reruns or Count()
                in_code = Count(answers=further.answers, passed=further.judged.answers, errors=further.errors)
                if 2 * (count := (case.code + in_code).without_errors).passed < count.answers:
                    yield count

    def review_summary(self, rule: Thresholds) -> ReviewSummary | None:
        if not (drawn := [*self.review.disputed, *self.sample]):
            return None
        due = drawn if self.votes.status(self.outcomes, rule) == "open" else self.review.disputed
        labelled = [each for each in drawn if each.item in self.labels]
        return ReviewSummary(
            drawn=len(drawn),
            labelled=len(labelled),
            passed=sum(bool(self._vote(each)) for each in labelled),
            raters=sorted({label.rater for each in labelled for label in self.labels[each.item]}),
            pending=list(dict.fromkeys(each.item for each in due if self._vote(each) is None)),
        )
