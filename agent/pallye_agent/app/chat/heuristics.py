"""The page's routes for the team's heuristic cards."""

from typing import Any

from fastapi import FastAPI
from pydantic import ValidationError

from pallye_agent.app.chat.forms import Changes, HeuristicForm, User
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.pages.server import EditConflict, NeedsConfirming, PageError
from pallye_agent.contracts.errors import SearchUnavailable
from pallye_agent.knowledge.cards.store import CardExists, CardStore
from pallye_agent.knowledge.index import reindex
from pallye_agent.workspace.knowledge import HeuristicCard, new_card

_CONFLICT = "그 사이에 다른 사람이 이 경험칙을 고쳐서 저장하지 않았습니다. 다시 저장하면 내가 쓴 것으로 바뀝니다."


def heuristic_fields(card: HeuristicCard) -> dict[str, str]:
    """A card as its form shows it."""
    effect = card.effect
    return card.model_dump(include={"condition", "action", "exception"}) | {
        "keywords": ", ".join(card.keywords),
        "metric": effect.metric if effect else "",
        "low": f"{effect.low * 100:g}" if effect else "",
        "high": f"{effect.high * 100:g}" if effect else "",
    }


def _card(form: HeuristicForm, about: dict[str, Any]) -> HeuristicCard:
    fields = form.model_dump(exclude={"metric", "low", "high", "anyway"}) | about
    if (form.metric, form.low, form.high) != (None, None, None):
        if not form.metric or form.low is None or form.high is None or not -100 < form.low <= form.high:
            raise PageError("효과를 적으려면 지표, 하한, 상한을 모두 적어 주세요. 하한이 상한보다 클 수는 없습니다.")
        fields["effect"] = {"metric": form.metric, "low": form.low / 100, "high": form.high / 100}
    return new_card(fields)


def _edited(card: HeuristicCard, changes: Changes) -> HeuristicCard:
    current = heuristic_fields(card)
    if not changes.before.keys() == changes.after.keys() <= current.keys():
        raise PageError("없는 칸입니다. 새로 고침해 주세요.")
    if any(current[name] not in (changes.before[name], after) for name, after in changes.after.items()):
        raise EditConflict(_CONFLICT)
    try:
        form = HeuristicForm.model_validate(current | changes.after)
    except ValidationError as error:
        raise PageError("비어 있거나 너무 긴 칸이 있습니다.") from error
    # A title that was only the condition's first words follows the condition.
    title = "" if card.condition.startswith(card.title) else card.title
    about = card.model_dump(include={"source", "written", "sample"}) | {"title": title}
    return _card(form, about).model_copy(update={"id": card.id})


def heuristic_routes(app: FastAPI, service: ChatService) -> None:
    store = CardStore(service.workspace.knowledge)

    def done(said: str) -> dict[str, str]:
        try:
            reindex(service.workspace)
        except SearchUnavailable:
            return {"said": f"{said} 검색 서버에 연결하지 못해 검색에는 아직 반영되지 않았습니다."}
        return {"said": said}

    @app.post("/heuristics")
    def add_heuristic(user: User, form: HeuristicForm) -> dict[str, str]:
        card = _card(form, {"source": user, "written": service.today or service.workspace.settings.today()})
        try:
            store.add([card], user, replace=form.anyway)
        except CardExists as error:
            theirs = f"{error.card.source}, 예외: {error.card.exception}"
            raise NeedsConfirming(f"{error.korean} ({theirs}) 새 내용으로 바꿀까요? 예전 판은 남습니다.") from error
        return done("경험칙을 저장했습니다.")

    @app.post("/heuristics/{name}")
    def edit_heuristic(user: User, name: str, changes: Changes) -> dict[str, str]:
        if not store.edit(card := store.find(name), _edited(card, changes), user):
            raise EditConflict(_CONFLICT)
        return done("고쳤습니다. 예전 판은 남아 있습니다.")

    @app.post("/heuristics/{name}/retire")
    def retire_heuristic(user: User, name: str) -> dict[str, str]:
        store.retire(name, user)
        return done("이제 이 경험칙은 쓰지 않습니다.")

    @app.post("/heuristics/{name}/restore")
    def restore_heuristic(name: str) -> dict[str, str]:
        store.restore(name)
        return done("다시 씁니다.")
