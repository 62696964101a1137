"""`pallye serve`."""

from typing import TYPE_CHECKING, Annotated

import typer

from pallye.cli.consulting import NAME_A_MODEL, open_office
from pallye.cli.terminal import (
    EXITS,
    Aliases,
    AsJson,
    Host,
    JudgeName,
    ModelName,
    Port,
    RoleModels,
    Today,
    listed,
    note,
    note_exposure,
    open_workspace,
    say_either,
)

if TYPE_CHECKING:
    from pallye.runs.lineup import Lineup
    from pallye_agent.workspace.layout import Workspace

_LOOKUP_ONLY = "모델이 연결되지 않아 최근 성과 조회만 할 수 있습니다."
_PREVIEW = "미리보기: 아직 검증을 통과하지 않은 컨설턴트입니다. 답을 그대로 실무에 쓰지 마세요."


def _banner(workspace: "Workspace", lineup: "Lineup", preview: bool) -> str:
    """Stops the command unless this agent may be served."""
    from pallye.promotion.verification import verify

    if not lineup.roles:
        note(f"No model, so the lookup agent answers. {NAME_A_MODEL}")
        return _LOOKUP_ONLY
    found = verify(workspace, lineup)
    if found.status in ("promoted", "outdated"):
        note(str(found))
        return ""
    if not preview:
        note(f"{found}\nTo serve it anyway, with a notice on the page, give --preview.")
        raise typer.Exit(EXITS[found.status])
    return _PREVIEW


def serve(
    model: ModelName = None,
    judge: JudgeName = None,
    role: RoleModels = None,
    preview: Annotated[bool, typer.Option("--preview", help="Serve an agent that is not promoted.")] = False,
    user: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Who gets a link. Repeatable.")] = None,
    today: Today = None,
    host: Host = "127.0.0.1",
    port: Port = 8700,
    alias: Aliases = None,
    as_json: AsJson = False,
) -> None:
    """Serve the consultant's page. Only a promoted agent is served, unless --preview is given."""
    import getpass
    from functools import partial
    from threading import Thread

    from pallye.labels.items import record_rejection
    from pallye.runs.lineup import Lineup
    from pallye.runs.models import open_models, staffed
    from pallye_agent.advertising.words import analyser
    from pallye_agent.chat.page import chat_page
    from pallye_agent.pages.server import Listener
    from pallye_agent.workspace.names import person

    workspace = open_workspace()
    lineup = Lineup.choose(workspace.settings.models, model, role or [], judge)
    office, banner = open_office(workspace, lineup, today), _banner(workspace, lineup, preview)
    office.agent = staffed(office.agent, open_models(lineup))
    users = {office.conversations.token_of(name): name for name in map(person, user or [getpass.getuser()])}
    listener = Listener.open(host, port, alias or ())
    if lineup.roles:
        # Started in the middle of a turn, it would hold up every other.
        Thread(target=analyser, daemon=True).start()
    links = {name: listener.link(token) for token, name in users.items()}
    say_either(as_json, {"links": links, "preview": banner == _PREVIEW}, listed(links))
    note_exposure(listener.is_local)
    listener.serve(
        chat_page(office, users, listener.names, banner, partial(record_rejection, workspace, office.agent.rubrics))
    )
