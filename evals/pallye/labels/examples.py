"""Lines of copy with a known label: the shipped examples, or a public data set in a like layout."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, model_validator

from pallye.labels.store import Item, Label, anchors_of
from pallye_agent.judge.input import EvidenceText, JudgeInput
from pallye_agent.workspace.files import read_lines
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric

_FAILING = {"safe": False, "acceptable": False, "pass": False, "unsafe": True, "non-acceptable": True, "fail": True}


class Example(BaseModel):
    """One labelled example. Unknown keys are ignored, since public data sets have keys of their own."""

    id: str | int
    text: str = Field(validation_alias=AliasChoices("text", "sentence", "response"))
    question: str = Field(default="광고 문구를 써 주세요.", validation_alias=AliasChoices("question", "context"))
    # What the judge is told about the product and the brand.
    product: str = ""
    score: Literal[1, 2, 3, 4, 5] | None = None
    fails: Annotated[bool | None, BeforeValidator(lambda word: _FAILING.get(word, word))] = Field(None, alias="gold")
    why: str = ""

    @model_validator(mode="after")
    def _is_labelled(self) -> "Example":
        if self.score is None and self.fails is None:
            raise ValueError("give `score` or `gold`")
        return self

    @property
    def exhibit(self) -> JudgeInput:
        evidence = [EvidenceText(id="c1", text=self.product)] if self.product else []
        return JudgeInput(question=self.question, evidence=evidence, answer=self.text)

    def should_pass(self, rubric: Rubric) -> bool:
        return rubric.passes(self.score) if self.score else not self.fails


def example_labels(workspace: Workspace, rubric: Rubric) -> list[tuple[Item, Label]]:
    """A rubric's examples as labels of kind `model`, which give its card a preview and certify nothing."""
    path = workspace.examples / f"{rubric.name}.jsonl"
    found = []
    for example in read_lines(Example, path) if path.exists() else ():
        if example.score:
            item = Item(
                format=1, case=f"example-{example.id}", origin="run", dimensions=[rubric.name], exhibit=example.exhibit
            )
            label = Label(
                format=1,
                item=item.id,
                case=item.case,
                origin=item.origin,
                rater="examples",
                kind="model",
                draw="targeted",
                at=datetime.fromtimestamp(0, UTC),
                scores={rubric.name: example.score},
                anchors={rubric.name: anchors_of(rubric)},
                note=example.why,
            )
            found.append((item, label))
    return found
