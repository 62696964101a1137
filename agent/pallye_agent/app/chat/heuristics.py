"""The page's route for the team's heuristic cards."""

from fastapi import FastAPI

from pallye_agent.app.chat.forms import HeuristicForm, User
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.pages.server import PageError
from pallye_agent.contracts.errors import SearchUnavailable
from pallye_agent.knowledge.index import reindex
from pallye_agent.workspace.knowledge import new_card, save_card


def heuristic_routes(app: FastAPI, service: ChatService) -> None:
    @app.post("/heuristics")
    def add_heuristic(user: User, form: HeuristicForm) -> dict[str, str]:
        fields = form.model_dump(exclude={"metric", "low", "high"}) | {
            "source": user,
            "written": service.today or service.workspace.settings.today(),
        }
        if (form.metric, form.low, form.high) != (None, None, None):
            if not form.metric or form.low is None or form.high is None or not -100 < form.low <= form.high:
                raise PageError(
                    "효과를 적으려면 지표, 하한, 상한을 모두 적어 주세요. 하한이 상한보다 클 수는 없습니다."
                )
            fields["effect"] = {"metric": form.metric, "low": form.low / 100, "high": form.high / 100}
        save_card(service.workspace.knowledge, new_card(fields))
        try:
            reindex(service.workspace)
        except SearchUnavailable:
            return {"said": "저장했습니다. 검색 서버에 연결하지 못해 아직 검색되지는 않습니다."}
        return {"said": "경험칙을 저장했습니다."}
