"""Where the judge stands on the dimensions that people label, whether or not a judge was named."""

from collections.abc import Mapping

from pallye.calibration.scores import Calibration, all_judge_scores, open_calibrations, wording_hashes
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.prompts import Prompts
from pallye_agent.workspace.rubric import Rubric

_RANK = {"uncertified": 0, "insufficient": 1, "certified": 2}


def _best_stored(unread: Calibration, prompts: Prompts) -> Calibration:
    """Of the judges that have read under today's rubric, the one that has read most labels, and fares best."""
    workspace, dataset = unread.workspace, unread.dataset
    stored, today = all_judge_scores(workspace, dataset.rubric.name), wording_hashes(dataset.rubric, prompts)
    current = (each for each in reversed(stored) if each.judge.model_dump(include=set(today)) == today)
    return max(
        (Calibration.of(workspace, dataset, each, stored) for each in current),
        key=lambda each: (len(dataset.labels.keys() & each.readings.judgements), _RANK[each.status]),
        default=unread,
    )


def standing(workspace: Workspace, judge: str | None, rubrics: Mapping[str, Rubric]) -> dict[str, Calibration]:
    calibrations = open_calibrations(workspace, judge, rubrics=rubrics)
    if judge:
        return calibrations
    prompts = Prompts(workspace)
    return {name: _best_stored(each, prompts) for name, each in calibrations.items()}


def settled(workspace: Workspace, judge: str | None, rubrics: Mapping[str, Rubric]) -> dict[str, str]:
    """The status on each dimension where people's labels have certified the judge, or ruled it out."""
    least = workspace.settings.certification.least_items
    return {
        name: status
        for name, each in standing(workspace, judge, rubrics).items()
        if len(each.ratings.by_people) >= least and (status := each.status) != "insufficient"
    }
