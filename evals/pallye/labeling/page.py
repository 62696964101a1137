"""The labeling page. It is told an item's position and text, and nothing about where the item came from."""

from collections.abc import Collection, Iterable
from pathlib import Path
from threading import Lock

from fastapi import Request
from fastapi.responses import HTMLResponse

from pallye.labeling.closing import closing
from pallye.labeling.session import LONGEST_NOTE, USES, Response, Sitting
from pallye.labels.store import LabelStore
from pallye_agent.pages.access import Access
from pallye_agent.pages.render import render_page
from pallye_agent.pages.server import Refused, page_app

_TEMPLATES = Path(__file__).parent / "templates"


def _screen(
    sitting: Sitting, judge: str | None, position: int | None = None, template: str = "screen.html"
) -> HTMLResponse:
    """The item at `position`, but never one beyond the earliest that has no label."""
    labels, drawn = sitting.labels(), sitting.drawn
    reached = labels.index(None) if None in labels else len(labels)
    position = reached if position is None else max(0, min(position, reached))
    current = drawn[position] if position < len(drawn) else None
    page = render_page(
        _TEMPLATES,
        template,
        rater=sitting.rater,
        position=position,
        total=len(drawn),
        done=len(labels) - labels.count(None),
        item=current and current.item,
        asked=[sitting.session.rubrics[name] for name in current.asked] if current else [],
        own=labels[position] if current else None,
        uses=USES,
        reasons=sitting.session.reasons,
        longest_note=LONGEST_NOTE,
        rubrics=sitting.session.rubrics,
        closing=closing(sitting, judge) if sitting.closed else None,
        judge=judge is not None,
    )
    return HTMLResponse(page)


def labeling_page(sittings: Iterable[Sitting], judge: str | None, hosts: Collection[str]) -> Access:
    app, writing = page_app(_TEMPLATES / "page.js"), Lock()

    @app.get("/")
    def page(request: Request) -> HTMLResponse:
        return _screen(request.state.holder, judge, template="page.html")

    @app.get("/items/{position}")
    def item(request: Request, position: int) -> HTMLResponse:
        return _screen(request.state.holder, judge, position)

    @app.post("/items/{position}")
    def answer(request: Request, position: int, response: Response) -> HTMLResponse:
        sitting: Sitting = request.state.holder
        if not 0 <= position < len(sitting.drawn) or not set(response.reasons) <= set(sitting.session.reasons):
            raise Refused("없는 문항이거나 없는 이유입니다. 새로 고침해 주세요.")
        if response.scores.keys() != set(sitting.drawn[position].asked):
            raise Refused("아직 고르지 않은 기준이 있습니다.")
        with writing:
            if sitting.closed:
                raise Refused("결과를 본 뒤에는 고칠 수 없습니다.")
            LabelStore(sitting.workspace.labels).record(sitting.changes({position: response}))
        return _screen(sitting, judge, position + 1)

    @app.post("/close")
    def close(request: Request) -> HTMLResponse:
        sitting: Sitting = request.state.holder
        with writing:
            if None in sitting.labels():
                raise Refused("아직 남은 문항이 있습니다.")
            sitting.close()
        return _screen(sitting, judge)

    return Access(app, {sitting.token: sitting for sitting in sittings}, hosts)
