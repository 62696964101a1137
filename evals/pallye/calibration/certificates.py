"""Where a candidate's judge stands today, on each dimension and on the rubrics that it applies during a turn."""

from dataclasses import dataclass, field
from statistics import fmean

from pallye.calibration.card import ReportCard
from pallye.calibration.scores import Calibration, open_calibrations
from pallye.suite.candidate import Candidate
from pallye.suite.serving import Served
from pallye_agent.workspace.files import digest
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric

_MOST_FALSE_PASSES = 0.5


@dataclass
class Certificates:
    # Each dimension's, and those of the inline rubrics that people have labelled.
    cards: dict[str, ReportCard] = field(default_factory=dict)
    dimensions: list[str] = field(default_factory=list)
    # The dimensions on which its scores count.
    certified: dict[str, Rubric] = field(default_factory=dict)
    # By rubric, why no promotion can rest on it.
    objections: dict[str, str] = field(default_factory=dict)
    # Inline rubrics with no labels, and those whose labels agree so far but are too few to certify.
    unmeasured: list[str] = field(default_factory=list)
    provisional: list[str] = field(default_factory=list)
    # A hash of its model, prompt and rubric on the certified dimensions. Scores compare only under the same one.
    version: str | None = None


def _inline_objection(calibration: Calibration, card: ReportCard) -> str | None:
    """Few cases have copy, so a certificate may be far off. Until then, the labels must not speak against it."""
    rule, rubric, ratings = (
        calibration.workspace.settings.certification,
        calibration.dataset.rubric,
        calibration.ratings,
    )
    # Disagreements that were shown for an earlier wording still count against this one.
    labelled = [*ratings.by_people, *ratings.spent]
    if card.status == "uncertified" or (labelled and not ratings.judged):
        return card.detail
    passed = [rubric.passes(item.judge_at_worst) for item in labelled if not rubric.passes(item.human)]
    if passed and fmean(passed) > _MOST_FALSE_PASSES:
        return f"It passed {fmean(passed):.0%} of what people failed."
    agrees = (card.spearman or 0) >= rule.spearman and abs(card.bias or 0) <= rule.bias
    return card.detail if card.n >= rule.least_items and not agrees else None


def read_certificates(workspace: Workspace, candidate: Candidate, served: Served | None = None) -> Certificates:
    found, versions = Certificates(), []
    for name, calibration in (
        open_calibrations(workspace, candidate.judge, served=served) if candidate.judge else {}
    ).items():
        rubric = calibration.dataset.rubric
        if rubric.applies_to == "answer":
            card = found.cards[name] = calibration.card()
            found.dimensions.append(name)
            if card.status == "certified":
                found.certified[name] = rubric
                versions.append(calibration.readings.judge.model_dump_json(exclude_none=True))
            else:
                found.objections[name] = card.detail
        # A team's own agent has no inline judge.
        elif not candidate.agent:
            if (card := calibration.card()).n:
                found.cards[name] = card
            if objection := _inline_objection(calibration, card):
                found.objections[name] = objection
            elif card.status != "certified":
                (found.provisional if card.n else found.unmeasured).append(name)
    found.version = digest("".join(sorted(versions))) if versions else None
    return found
