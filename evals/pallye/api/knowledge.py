"""The jobs that write trend digests and heuristic cards."""

import asyncio
import getpass
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path

from pallye.suite.starter import starter
from pallye_agent.contracts.errors import InputError, SearchUnavailable
from pallye_agent.contracts.progress import Progress
from pallye_agent.knowledge.cards.store import Added, CardStore, CardVersion
from pallye_agent.knowledge.cards.table import read_cards_table
from pallye_agent.knowledge.index import reindex, require_client
from pallye_agent.knowledge.series import read_series, stage_of
from pallye_agent.knowledge.trends import TrendStore, stage_policy
from pallye_agent.workspace.files import person, validate
from pallye_agent.workspace.knowledge import Digest, HeuristicCard
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.tables.values import DateOrder


def _open_to_change() -> Workspace:
    """The workspace, if its search server can be brought in line afterwards."""
    require_client((workspace := Workspace.open()).settings.search)
    return workspace


def _reindex_saved(workspace: Workspace, progress: Progress) -> None:
    try:
        reindex(workspace)
    except SearchUnavailable:
        progress.note("The files are saved. Run `pallye trends index` once the search server is back.")
        raise


def stages(file: Path, order: DateOrder | None) -> dict[str, str]:
    policy = stage_policy(Workspace.around() or starter())
    return {term: stage_of(series, policy) for term, series in read_series(file, order).items()}


def import_series(file: Path, order: DateOrder | None, progress: Progress) -> dict[str, str]:
    """Returns the stage of each term whose digest was updated."""
    workspace, updated = _open_to_change(), dict[str, str]()
    store, policy = TrendStore(workspace), stage_policy(workspace)
    for term, series in read_series(file, order).items():
        if found := store.add_signal(term, series, f"검색량 자료 {file.name}", policy):
            updated[term] = found.stage
        else:
            progress.note(f"{term}: left as it was; the file has nothing newer.")
    _reindex_saved(workspace, progress)
    return updated


def write_digests(
    folder: Path, model: str | None, today: date, progress: Progress
) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Returns the trends that were `written`, `unchanged` or `failed`, and why each unreadable file is so."""
    # Importing Inspect takes over a second.
    from pallye.tasks.models import opened_model
    from pallye_agent.core.digests import DigestWriter
    from pallye_agent.knowledge.media import require_decoder, trends_in

    workspace = _open_to_change()
    if not (name := model or workspace.settings.models.get("digest") or workspace.settings.models.get("default")):
        raise InputError("name a multimodal model with --model, or as models.digest in pallye.toml")
    if not (groups := trends_in(folder)):
        raise InputError(f"{folder}: it holds no files")
    require_decoder(path for files in groups.values() for path in files)
    outcomes: dict[str, list[str]] = {"written": [], "unchanged": [], "failed": []}
    unreadable: dict[str, str] = {}

    async def write_all(advance: Callable[[], None]) -> None:
        async with opened_model(name, workspace.settings, "digest") as opened:
            writer = DigestWriter(TrendStore(workspace), opened, today)
            for trend, files in groups.items():
                outcome, problems = await writer.digest(trend, files)
                outcomes[outcome].append(trend)
                unreadable.update({str(path): why for path, why in problems.items()})
                advance()

    with progress.bar("Trends", len(groups)) as advance:
        asyncio.run(write_all(advance))
    _reindex_saved(workspace, progress)
    return outcomes, unreadable


def digests() -> list[Digest]:
    return list(TrendStore(Workspace.open()).digests.values())


def clear_digest(name: str, by: str, why: str) -> Digest:
    workspace = Workspace.open()
    return TrendStore(workspace).clear(name, by, why, workspace.settings.today())


def rebuild_index() -> tuple[int, str | None]:
    """Returns the number of documents, and the search server's address if there is one."""
    workspace = Workspace.open()
    return reindex(workspace), workspace.settings.search.url


def import_cards(file: Path, order: DateOrder | None, progress: Progress) -> list[tuple[HeuristicCard, Added]]:
    workspace = _open_to_change()
    done = CardStore(workspace.knowledge).add(read_cards_table(file, order), getpass.getuser(), replace=True)
    _reindex_saved(workspace, progress)
    return done


def cards(retired: bool) -> list[HeuristicCard]:
    store = CardStore(Workspace.open().knowledge)
    return list((store.retired() if retired else store.cards()).values())


def card_history(name: str) -> tuple[HeuristicCard | None, list[CardVersion]]:
    """Returns the card, or None if it is retired, and its earlier versions."""
    store = CardStore(Workspace.open().knowledge)
    return None if name in store.retired() else store.find(name), store.history(name)


def edit_card(name: str, fields: Mapping[str, object], by: str, progress: Progress) -> HeuristicCard:
    store = CardStore((workspace := _open_to_change()).knowledge)
    after = validate(HeuristicCard, {**(before := store.find(name)).model_dump(), **fields}, name)
    if not store.edit(before, after, person(by)):
        raise InputError(f"{name} was changed meanwhile; try again")
    _reindex_saved(workspace, progress)
    return after


def retire_card(name: str, by: str, progress: Progress) -> HeuristicCard:
    card = CardStore((workspace := _open_to_change()).knowledge).retire(name, person(by))
    _reindex_saved(workspace, progress)
    return card


def restore_card(name: str, progress: Progress) -> HeuristicCard:
    card = CardStore((workspace := _open_to_change()).knowledge).restore(name)
    _reindex_saved(workspace, progress)
    return card
