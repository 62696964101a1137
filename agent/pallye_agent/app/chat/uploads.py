"""An export that was dropped on the page."""

import re
import tempfile
import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pallye_agent.app.pages.server import PageError
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.data.exports import read_export
from pallye_agent.data.imports import store
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.tables.dates import DateOrder

LARGEST_UPLOAD = 50 * 2**20


class Upload(Strict):
    room: str
    name: str
    new: bool = False
    currency: str | None = None
    vat: Literal["included", "excluded"] | None = None
    date_order: DateOrder | None = None


def take_upload(workspace: Workspace, upload: Upload, content: bytes) -> tuple[str, str]:
    """Returns the room, and what to tell the user."""
    title = unicodedata.normalize("NFC", upload.room).strip()[:100]
    room = re.sub(r"[^\w-]+", "-", title).strip("-")[:64]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / ("export" + re.sub(r"[^.\w]", "", Path(upload.name).suffix)[:6])
        path.write_bytes(content)
        try:
            export = read_export(path, workspace.platforms, upload.currency, upload.date_order)
            export = replace(export, vat=upload.vat or export.vat)
            replaced = store(export, workspace.campaigns, room, title if upload.new else None)
        except InputError as error:
            cause = error.korean or f"파일을 읽지 못했습니다. {str(error).replace(str(path), upload.name)}"
            raise PageError(f"{cause} 저장된 것은 없습니다.") from error
    if replaced is None:
        return room, "이미 올린 파일이라 바뀐 것이 없습니다."
    period = f"{export.rows['start'].min().date()}~{export.rows['end'].max().date()}"
    said = f"{period}의 {len(export.rows):,}행을 읽었습니다."
    return room, said + f" 같은 날짜의 예전 {replaced:,}행을 대신합니다." * bool(replaced)
