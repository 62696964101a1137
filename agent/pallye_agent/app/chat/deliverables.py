"""The chat page's routes for a deliverable: editing it, its slides and its download."""

import io
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, FastAPI, Response

from pallye_agent.app.chat.forms import EditForm, User
from pallye_agent.app.chat.messages import answered
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.chat.works import Work
from pallye_agent.app.edits import unedited
from pallye_agent.app.outbox.letter import plain
from pallye_agent.app.pages.server import PageError
from pallye_agent.checks.decks.deck import Deck
from pallye_agent.workspace.files import read_bytes

AT_WORK = "/rooms/{room}/conversations/{conversation}/turns/{turn}/works/{number}"


def _source_files(work: Work, deck: Deck) -> dict[str, bytes]:
    """The deck as `pallye check` reads it, with the pictures that it names."""
    files: dict[str, bytes] = {}

    def packed(path: Path | None) -> Path | None:
        if path:
            files[f"source/{path.name}"] = read_bytes(path)
        return path and Path(path.name)

    product, draft = work.campaign.profile.product, work.draft
    slides = [slide.model_copy(update={"image": packed(slide.image)}) for slide in deck.slides]
    facts = {"category": product.category, "certified": product.certified, "sponsored": draft.sponsored}
    whole = deck.model_copy(
        update=facts | {"slides": slides, "logo": packed(deck.logo), "caption": "\n\n".join(draft.ad_copy)}
    )
    return files | {"source/deck.json": whole.model_dump_json(indent=1, exclude_none=True).encode()}


def _archive(work: Work, deck: Deck) -> bytes:
    # With no caption of its own, a post can open with its first slide's words, and so with any disclosure.
    caption = "\n\n".join(work.draft.ad_copy or work.draft.slides)
    texts = {"caption.txt": caption.encode("utf-8-sig"), "text.txt": work.text.encode("utf-8-sig")}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in (work.images() | texts | _source_files(work, deck)).items():
            archive.writestr(name, content)
    return packed.getvalue()


def _saved_as(work: Work, suffix: str) -> str:
    title = " ".join("".join(c if c.isalnum() else " " for c in plain(work.draft.title)).split())[:60]
    kind = work.draft.kind
    return f"attachment; filename=\"{kind}.{suffix}\"; filename*=UTF-8''{quote(title or kind)}.{suffix}"


def work_finder(service: ChatService) -> Callable[..., Work]:
    """A dependency that gives the deliverable that the path names, if the conversation is the user's."""

    def find(user: User, room: str, conversation: str, turn: str, number: int) -> Work:
        stored = answered(service, user, room, conversation, turn)[-1]
        return Work.of(service, service.campaign(room), stored, number)

    return find


def deliverable_routes(app: FastAPI, service: ChatService) -> None:
    found = Depends(work_finder(service))

    @app.post(AT_WORK + "/edit")
    def edit(work: Annotated[Work, found], form: EditForm) -> None:
        Work.of(service, work.campaign, work.turn, work.number, form.texts).save()

    @app.post(AT_WORK + "/revert")
    def revert(work: Annotated[Work, found]) -> dict[str, str]:
        Work.of(service, work.campaign, work.turn, work.number, unedited(work.original)).save()
        return {"said": "처음 받은 내용으로 되돌렸습니다."}

    @app.get(AT_WORK + "/slides/{slide}")
    def slide(work: Annotated[Work, found], slide: int) -> Response:
        if not work.deck or not 0 <= slide < len(work.deck.slides):
            raise PageError("없는 장입니다.")
        name, image = work.image(slide + 1, small=True)
        return Response(image, media_type="image/png" if name.endswith(".png") else "image/jpeg")

    @app.get(AT_WORK + "/download")
    def download(work: Annotated[Work, found], anyway: bool = False) -> Response:
        if work.findings and not anyway:
            raise PageError(f"검사에 걸린 곳이 있습니다. {work.findings[0].message}")
        content, suffix = (_archive(work, work.deck), "zip") if work.deck else (work.text.encode("utf-8-sig"), "txt")
        headers = {"content-disposition": _saved_as(work, suffix)}
        return Response(content, media_type="application/octet-stream", headers=headers)
