"""The labeling page. It is told an item's position and text, and nothing about where the item came from."""

from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from threading import Lock

from fastapi import Request
from fastapi.responses import HTMLResponse

from pallye.labels.session import LONGEST_NOTE, REVIEW_GUIDE, RaterResponse, RaterSession
from pallye.labels.store import LabelStore
from pallye_agent.app.pages.render import render_page
from pallye_agent.app.pages.server import Access, PageError, page_app

_TEMPLATES = Path(__file__).parent / "templates"
# What a rater is shown once they have finished.
Summarise = Callable[[RaterSession], object]
# The items that the review of an agent may still need.
Pending = Callable[[str], Collection[str]]


def labeling_page(
    rater_sessions: Iterable[RaterSession], summarise: Summarise, pending: Pending, judged: bool, hosts: Collection[str]
) -> Access:
    app, writing = page_app(_TEMPLATES / "page.js"), Lock()

    def screen(rater_session: RaterSession, position: int | None = None, template: str = "screen.html") -> HTMLResponse:
        """Render the item at `position`, but never one beyond the earliest that has no label."""
        session, labels, drawn = rater_session.session, rater_session.labels(), rater_session.drawn
        if session.review:
            # A review ends as soon as it is settled.
            wanted = pending(session.review)
            needed = [n for n, label in enumerate(labels) if label or drawn[n].item.id in wanted]
            end = max(needed, default=-1) + 1
            labels, drawn = labels[:end], drawn[:end]
        reached = labels.index(None) if None in labels else len(labels)
        position = reached if position is None else max(0, min(position, reached))
        current = drawn[position] if position < len(drawn) else None
        page = render_page(
            _TEMPLATES,
            template,
            rater=rater_session.rater,
            position=position,
            total=len(drawn),
            done=len(labels) - labels.count(None),
            item=current and current.item,
            asked=[session.rubrics[name] for name in current.asked] if current else [],
            own=labels[position] if current else None,
            uses=session.uses,
            review_guide=session.review and REVIEW_GUIDE,
            reasons=session.reasons,
            longest_note=LONGEST_NOTE,
            rubrics=session.rubrics,
            closing=summarise(rater_session) if rater_session.closed else None,
            judge=judged,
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
        if response.scores.keys() != set(rater_session.drawn[position].asked):
            raise PageError("아직 고르지 않은 기준이 있습니다.")
        with writing:
            if rater_session.closed:
                raise PageError("결과를 본 뒤에는 고칠 수 없습니다.")
            LabelStore(rater_session.workspace.labels).record(rater_session.changes({position: response}))
        return screen(rater_session, position + 1)

    @app.post("/close")
    def close(request: Request) -> HTMLResponse:
        rater_session: RaterSession = request.state.holder
        with writing:
            if None in rater_session.labels() or rater_session.session.review:
                raise PageError("아직 남은 문항이 있습니다.")
            rater_session.close()
        return screen(rater_session)

    return Access(app, {rater_session.token: rater_session for rater_session in rater_sessions}, hosts)
