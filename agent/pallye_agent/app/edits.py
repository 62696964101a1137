"""Which texts of a deliverable a user can edit, and applying their edits."""

from collections.abc import Iterator
from typing import Any

from pallye_agent.app.edit_store import Edits
from pallye_agent.app.outbox.letter import plain
from pallye_agent.checks.decks.design import Design
from pallye_agent.contracts.deliverables import Deliverable

_LABELS = {
    "title": "제목", "change": "바꿀 것", "arms": "견줄 안", "period": "일정", "success": "성공 기준",
    "stop": "중단 기준", "audience": "대상", "message": "핵심 메시지", "must": "꼭 할 것", "avoid": "하지 말 것",
    "body": "참고", "ad_copy": "문구", "text": "제목",
}  # fmt: skip


def _texts(node: Any, path: str = "", field: str = "") -> Iterator[tuple[str, str, Any, Any]]:
    """Yield (path, label, container, key) for each piece of text that a person may edit."""
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        name = key if isinstance(key, str) else field
        if isinstance(value, dict | list):
            yield from _texts(value, f"{path}{key}.", name)
        elif name in _LABELS:
            yield f"{path}{key}", _LABELS[name], node, key


def _dumped(work: Deliverable) -> dict[str, Any]:
    # Card news can be given a caption that it did not have.
    return work.model_dump() | ({"ad_copy": [""]} if work.card_news and not work.ad_copy else {})


def editable(work: Deliverable) -> dict[str, tuple[str, str]]:
    """Each text's label and wording, by its path. Evidence IDs are left out, as they are from what is sent."""
    return {
        path: (work.copy_heading, holder[key]) if path.startswith("ad_copy") else (label, plain(holder[key]))
        for path, label, holder, key in _texts(_dumped(work))
    }


def unedited(work: Deliverable) -> dict[str, str]:
    """Every field of the editing form, as it is before any edit."""
    layouts = {f"layouts.{number}": "" for number in range(1, len(work.slides) + 1)}
    texts = {path: text for path, (_, text) in editable(work).items()}
    return texts | layouts | {"ratio": Design().ratio, "placement": work.placement or ""}


def merged(work: Deliverable, saved: Edits, given: Edits) -> dict[str, str]:
    """`given` over `saved`, without whatever is back to the original or is no field of this deliverable."""
    original = unedited(work)
    typed = {path: text.replace("\r\n", "\n") for path, text in {**saved, **given}.items()}
    return {path: text for path, text in typed.items() if original.get(path, text) != text}


def apply_edits(work: Deliverable, edits: Edits) -> tuple[Deliverable, Design]:
    """Raises ValidationError if a part that must be there is blank. Any other blank item is dropped."""
    fields = _dumped(work)
    for path, _, holder, key in reversed(list(_texts(fields))):
        holder[key] = edits.get(path, holder[key]).strip()
        # A plan was sized for its number of arms.
        if isinstance(holder, list) and not holder[key] and not path.startswith("plan.arms"):
            del holder[key]
    fields["placement"] = edits.get("placement", work.placement) or None
    layouts = {path.removeprefix("layouts."): name for path, name in edits.items() if path.startswith("layouts.")}
    design = Design.model_validate({"ratio": edits.get("ratio", Design().ratio), "layouts": layouts})
    return Deliverable.model_validate(fields), design
