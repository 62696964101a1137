"""The labeling page. It is told an item's position and text, and nothing about where the item came from."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from fastapi import Request
from fastapi.responses import HTMLResponse

from pallye.labels.session import INAPPLICABLE, LONGEST_NOTE, REVIEW_GUIDE, LabelingSession, RaterResponse, RaterSession
from pallye.labels.store import Item, Label, LabelStore
from pallye_agent.app.pages.render import render_page
from pallye_agent.app.pages.server import Access, PageError, page_app

_TEMPLATES = Path(__file__).parent / "templates"
# What a rater is shown once they have finished.
Summarise = Callable[[RaterSession], object]
# The items that the review of an agent may still need.
Pending = Callable[[str], Collection[str]]
# Those of a session's dimensions on which the judge is certified or ruled out by now.
Settled = Callable[[LabelingSession], Collection[str]]
_VERDICT_KEYS = {"reject": 1, "fix": 3, "use": 5, "unsure": 0}


@dataclass(frozen=True)
class _Screen:
    item: Item
    asked: list[str]
    label: Label | None


def labeling_page(
    rater_sessions: Iterable[RaterSession], summarise: Summarise, pending: Pending, settled: Settled,
    hosts: Collection[str],
) -> Access:  # fmt: skip
    app, writing = page_app(_TEMPLATES / "page.js"), Lock()

    def steps(rater_session: RaterSession) -> list[_Screen]:
        """The rater's items, up to the last one that has a label or is still needed."""
        session, found = rater_session.session, []
        done = settled(session) if session.until_settled else ()
        wanted = pending(session.review) if session.review else session.drawn
        end = 0
        for drawn, label in zip(rater_session.drawn, rater_session.labels(), strict=True):
            asked = [name for name in drawn.asked if name not in done or (label and name in label.scores)]
            found.append(_Screen(drawn.item, asked, label))
            if label or (drawn.item.id in wanted and (asked or not drawn.asked)):
                end = len(found)
        return found[:end]

    def screen(rater_session: RaterSession, position: int | None = None, template: str = "screen.html") -> HTMLResponse:
        """Render the item at `position`, but never one beyond the earliest that has no label."""
        session, due = rater_session.session, steps(rater_session)
        reached = next((number for number, step in enumerate(due) if not step.label), len(due))
        position = reached if position is None else max(0, min(position, reached))
        current = due[position] if position < len(due) else None
        page = render_page(
            _TEMPLATES,
            template,
            rater=rater_session.rater,
            position=position,
            total=len(due),
            cut_short=len(due) < len(rater_session.drawn),
            done=sum(step.label is not None for step in due),
            item=current and current.item,
            asked=[session.rubrics[name] for name in current.asked] if current else [],
            own=current and current.label,
            uses=session.uses,
            verdict_keys=_VERDICT_KEYS,
            inapplicable=INAPPLICABLE,
            review_guide=session.review and REVIEW_GUIDE,
            reasons=session.reasons,
            longest_note=LONGEST_NOTE,
            rubrics=session.rubrics,
            closing=summarise(rater_session) if rater_session.closed else None,
        )
        return HTMLResponse(page)

    @app.get("/")
    def page(request: Request) -> HTMLResponse:
        return screen(request.state.holder, template="page.html")

    @app.get("/items/{position}")
    def item(request: Request, position: int) -> HTMLResponse:
        return screen(request.state.holder, position)

    @app.post("/items/{position}")
    def answer(request: Request, position: int, response: RaterResponse) -> HTMLResponse:
        rater_session: RaterSession = request.state.holder
        on_offer = (
            set(response.reasons) <= set(rater_session.session.reasons) and response.use in rater_session.session.uses
        )
        if not 0 <= position < len(rater_session.drawn) or not on_offer:
            raise PageError("없는 문항이거나 없는 이유입니다. 새로 고침해 주세요.")
        needed = {name for step in steps(rater_session)[position : position + 1] for name in step.asked}
        if not needed <= response.scores.keys() <= set(rater_session.drawn[position].asked):
            raise PageError("아직 고르지 않은 기준이 있습니다. 보이지 않으면 새로 고침해 주세요.")
        with writing:
            if rater_session.closed:
                raise PageError("결과를 본 뒤에는 고칠 수 없습니다.")
            LabelStore(rater_session.workspace.labels).record(rater_session.changes({position: response}, on_page=True))
        return screen(rater_session, position + 1)

    @app.post("/close")
    def close(request: Request) -> HTMLResponse:
        rater_session: RaterSession = request.state.holder
        with writing:
            if not all(step.label for step in steps(rater_session)) or rater_session.session.review:
                raise PageError("아직 남은 문항이 있습니다.")
            rater_session.close()
        return screen(rater_session)

    return Access(app, {rater_session.token: rater_session for rater_session in rater_sessions}, hosts)
