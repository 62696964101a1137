"""A session: who labels which answers. Progress is not kept here, but read from the labels."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from pallye.labels.store import Draw, Item, Kind, Label, LabelStore, Use, anchors_of
from pallye_agent.contracts.base import Name, Strict
from pallye_agent.workspace.files import DataFile, private_folder, read_json, until_changed, write_json
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric

LONGEST_NOTE = 500
REVIEW_GUIDE = "그대로, 또는 작은 부분만 다듬어 쓸 수 있으면 ‘쓴다’입니다. 다시 묻거나 새로 써야 하면 ‘못 쓴다’입니다."
UNSURE = "모르겠다"
INAPPLICABLE = "해당 없음"
# From worst to best, as scores are.
USES: dict[Use, str] = {"reject": "못 쓴다", "fix": "고쳐 쓴다", "use": "쓴다", "unsure": UNSURE}


class DrawnItem(Strict):
    item: Item
    draw: Draw
    # The dimensions that raters are asked about.
    asked: list[Name]


class RaterQueue(Strict):
    token: str
    items: list[str]


class LabelingSession(DataFile):
    name: str
    kind: Kind
    # As they were at the draw, so that a score is tied to the anchors that its rater saw.
    rubrics: dict[str, Rubric]
    reasons: list[str]
    drawn: dict[str, DrawnItem]
    seats: dict[Name, RaterQueue]
    # For the review that a gate has asked for: the ID of the agent under review.
    review: str | None = None
    # Whether its page stops asking about a dimension once the judge is certified or ruled out on it.
    until_settled: bool = False

    @property
    def uses(self) -> dict[Use, str]:
        """The verdicts on offer. A review has to end in a pass or a fail."""
        return {use: word for use, word in USES.items() if use != "fix" or not self.review}


class RaterResponse(Strict):
    use: Use
    scores: dict[str, Literal[1, 2, 3, 4, 5] | None] = {}
    inapplicable: list[str] = []
    reasons: list[str] = []
    note: str = Field(default="", max_length=LONGEST_NOTE)

    @model_validator(mode="after")
    def _inapplicable_has_no_score(self) -> Self:
        if any(self.scores.get(name, 0) is not None for name in self.inapplicable):
            raise ValueError("inapplicable: each needs null as its score")
        self.inapplicable = sorted(set(self.inapplicable))
        return self

    def is_in(self, label: Label) -> bool:
        return dict(self).items() <= dict(label).items()


def _folder(workspace: Workspace) -> Path:
    return workspace.labels / "private" / "sessions"


def save_session(workspace: Workspace, session: LabelingSession) -> None:
    private_folder(_folder(workspace).parent)
    write_json(_folder(workspace) / f"{session.name}.json", session)


@until_changed
def _read_session(path: Path) -> LabelingSession:
    return read_json(LabelingSession, path)


def read_sessions(workspace: Workspace) -> list[LabelingSession]:
    """Read every labeling session, oldest first."""
    return [_read_session(path) for path in sorted(_folder(workspace).glob("[!.]*.json"))]


@dataclass(frozen=True)
class RaterSession:
    """One rater's part in a session."""

    workspace: Workspace
    session: LabelingSession
    rater: str

    @classmethod
    def all_in(cls, workspace: Workspace, session: LabelingSession) -> list["RaterSession"]:
        return [cls(workspace, session, rater) for rater in session.seats]

    @property
    def drawn(self) -> list[DrawnItem]:
        return [self.session.drawn[key] for key in self.session.seats[self.rater].items]

    @property
    def token(self) -> str:
        return self.session.seats[self.rater].token

    def labels(self) -> list[Label | None]:
        """This rater's latest label on each of their items."""
        own = {label.item: label for label in LabelStore(self.workspace.labels).history(self.rater)}
        return [own.get(key) for key in self.session.seats[self.rater].items]

    @property
    def _closing_mark(self) -> Path:
        return _folder(self.workspace) / f"{self.session.name}.{self.rater}.closed"

    @property
    def closed(self) -> bool:
        """Whether the rater has been shown the judge's scores, after which their labels cannot be changed blind."""
        return self._closing_mark.exists()

    def close(self) -> None:
        self._closing_mark.touch()

    def changes(self, responses: dict[int, RaterResponse], on_page: bool = False) -> list[tuple[Item, Label]]:
        """The labels that these responses, by position, would add."""
        earlier, drawn, found = self.labels(), self.drawn, []
        for position, response in responses.items():
            before, item = earlier[position], drawn[position].item
            if before and response.is_in(before):
                continue
            now = datetime.now(UTC)
            label = Label(
                format=1,
                item=item.id,
                case=item.case,
                origin=item.origin,
                rater=self.rater,
                kind=self.session.kind,
                draw=drawn[position].draw,
                # A correction has to sort last, even if the clock was set back.
                at=max(now, before.at + timedelta(microseconds=1)) if before else now,
                anchors={name: anchors_of(self.session.rubrics[name]) for name in response.scores},
                on_page=on_page,
                **dict(response),
            )
            found.append((item, label))
        return found
