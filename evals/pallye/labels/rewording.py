"""Keeping the labels when a rubric's anchors are reworded and its scale is not."""

from pallye.labels.rubric_edit import RubricEdit
from pallye.labels.store import LabelStore, anchors_of, scale_of
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import write_text
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric


def keep_labels(workspace: Workspace, rubric: Rubric) -> tuple[int, RubricEdit]:
    """Write into the rubric that its anchors are the scale that was last labelled on. Returns the labels kept.

    Labels from before an earlier, real change of scale stay out.
    """
    labels = [label for given in LabelStore(workspace.labels).current().values() for label in given]
    outdated = [label for label in labels if label.scores.get(rubric.name) and not label.is_on(rubric)]
    if not outdated:
        raise InputError(f"every label on {rubric.name} is on today's scale already")
    if len(scale_of(rubric)) > 1:
        raise InputError(
            f"the labels from before this wording are kept already; the other {len(outdated)} are on an older scale"
        )
    latest = max(outdated, key=lambda label: label.at).anchors[rubric.name]
    earlier = rubric.same_scale if latest in rubric.same_scale else [latest]
    edit = RubricEdit.of(workspace, rubric.name, {"same_scale": [*earlier, anchors_of(rubric)]})
    write_text(edit.path, edit.after)
    return sum(label.is_on(edit.rubric) for label in outdated), edit
