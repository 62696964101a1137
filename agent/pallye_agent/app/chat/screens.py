"""The page's screens. Each is a template, and a function that gathers what it shows."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial
from typing import Any

from pydantic import BaseModel, Field

from pallye_agent.app.chat import SCRIPTS, TEMPLATES, cards, profile, uploads, wording
from pallye_agent.app.chat.briefing.figures import figures
from pallye_agent.app.chat.briefing.movements import movements
from pallye_agent.app.chat.briefing.news import freshness, look_at, news
from pallye_agent.app.chat.briefing.pace import pacing
from pallye_agent.app.chat.heuristics import heuristic_fields
from pallye_agent.app.chat.progress import lanes
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.chat.works import Work, edited_answer
from pallye_agent.app.conversations import Conversation, SearchHit, StoredTurn
from pallye_agent.app.outbox import approval
from pallye_agent.app.outbox.store import STATES, Outbox, State
from pallye_agent.app.outbox.worker import recover
from pallye_agent.app.pages.render import render_page
from pallye_agent.app.visits import Visits
from pallye_agent.checks.binding.sentences import without_citations
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.facts import Span
from pallye_agent.contracts.memory import CAP
from pallye_agent.contracts.printing import LABELS
from pallye_agent.core.delivery import show_hypothesis
from pallye_agent.data.metrics import METRICS
from pallye_agent.knowledge.cards.store import CardStore
from pallye_agent.tools.caveats import basis
from pallye_agent.tools.forecast import review_card
from pallye_agent.workspace.campaign import HypothesisCard
from pallye_agent.workspace.files import digest, read_text
from pallye_agent.workspace.knowledge import HeuristicCard
from pallye_agent.workspace.world import World, memory_files

_SHOWN_TURNS, _SHOWN_MESSAGES, _MOST_HITS, _EXCERPT = 100, 20, 100, 60
_SCRIPTS = ["shell.js", *sorted(path.name for path in SCRIPTS.glob("*.js"))]
# The most pressing first.
_NEED_A_PERSON: tuple[State, ...] = ("uncertain", "failed", "refused", "awaiting")
Shown = dict[str, Any]


class Place(BaseModel):
    """The page's query string."""

    # With none, the room that the user last looked at. Empty for a new one.
    room: str | None = None
    view: str = "today"
    conversation: str = ""
    # A turn that has to be shown, however early.
    turn: str = ""
    # In the list of uploads: only those before this one.
    before: int | None = None
    q: str | None = Field(default=None, max_length=200)
    # Whether the page is refreshing itself, with nobody looking for all we know.
    background: bool = False


@dataclass(frozen=True)
class Room:
    service: ChatService
    user: str
    place: Place
    world: World

    @property
    def id(self) -> str:
        return self.world.campaign.id


def _today(room: Room) -> Shown:
    world, visits, now = room.world, Visits(room.service.workspace.conversations), datetime.now(UTC)
    before = visits.before(room.user, room.id, now, world.today)
    look = look_at(world, before, now)
    if not room.place.background:
        visits.record(room.user, room.id, before, look)
    # A change to the data or the profile makes a new view, with nothing kept.
    kept = world.campaign.view.kept
    return {
        "before": before,
        "is_return": bool(before and not before.is_same_visit(now, world.today)),
        "news": list(news(world, before)) if before else [],
        "freshness": list(freshness(world)),
        "pacing": kept(("pacing", world.today), lambda: pacing(world, room.service.agent.glossary)),
        "movements": kept(("movements", world.today, look.scanned), lambda: movements(world, look.scanned)),
        "figures": kept(("figures", world.today), lambda: figures(world)),
        "review": partial(review_card, world),
        "metrics": LABELS,
        "digest": digest,
    }


def _outbox(room: Room) -> Shown:
    workspace = room.service.workspace
    recover(outbox := Outbox(workspace.outbox))
    unsettled = (outbox.names(state, campaign=room.id) for state in (*_NEED_A_PERSON, "sending", "queued"))
    latest = outbox.names(campaign=room.id)[-_SHOWN_MESSAGES:]
    names = dict.fromkeys(name for group in (*unsettled, latest) for name in reversed(group))
    mail = {
        "states": STATES,
        "need_a_person": _NEED_A_PERSON,
        "zone": workspace.settings.zone,
        "is_outdated": partial(approval.is_outdated, workspace),
        "has_server": bool(workspace.settings.delivery.smtp),
        "questions": partial(approval.questions, workspace),
        "may_approve": partial(approval.may_approve, workspace, person=room.user),
    }
    return {"messages": list(map(outbox.get, names)), "mail": mail}


def _conversation(room: Room) -> Shown:
    service, place = room.service, room.place
    # Asked before the turns are read: one that ends in between would look abandoned.
    progress = service.in_progress.get(place.conversation)
    turns = service.conversations.turns(place.conversation, -1 if place.turn else _SHOWN_TURNS)
    is_running = bool(turns) and not turns[-1].record.answer
    progress = progress or service.in_progress.get(place.conversation)

    def card_of(turn: StoredTurn, number: int) -> HypothesisCard | None:
        return cards.card_for(cards.proposal(turn, number, room.user, room.world), room.world.cards.values())

    return _outbox(room) | {
        "turns": turns,
        "running": lanes(list(progress.steps), service.agent) if progress and is_running else None,
        "reasons": service.workspace.settings.labeling.reasons,
        "card_of": card_of,
        "lanes": partial(lanes, agent=service.agent),
        "show_hypothesis": show_hypothesis,
        "work_of": partial(Work.of, service, room.world.campaign),
        "edited_answer": partial(edited_answer, service, room.world.campaign),
        "reply_to": service.workspace.settings.delivery.reply_to or "",
        "digest": digest,
    }


def _cards(room: Room) -> Shown:
    world = room.world
    latest_first = list(world.cards.values())[::-1]
    ordered = sorted(latest_first, key=lambda card: (not card.is_due(world.today), card.is_withdrawn))
    return {"cards": ordered, "review": partial(review_card, world), "afresh": partial(cards.review_afresh, world)}


def _memory(room: Room) -> Shown:
    files = memory_files(room.service.workspace.root, room.user, room.id)
    store = CardStore(room.service.workspace.knowledge)
    in_use = (each for each in room.world.knowledge.values() if isinstance(each, HeuristicCard))
    return {"memory": files, "cap": CAP, "read_text": read_text, "metrics": LABELS, "effects": METRICS} | {
        "heuristics": sorted(in_use, key=lambda card: (not card.sample, card.written or date.min), reverse=True),
        "retired": list(store.retired().values()),
        "card_store": store,
        "heuristic_fields": heuristic_fields,
    }


def _settings(room: Room) -> Shown:
    saved = room.world.campaign.profile
    return {
        "fields": profile.profile_fields(saved),
        "categories": profile.CATEGORIES,
        "events": {profile.event_key(event): event for event in saved.events},
        "basis": basis(room.world),
    }


# By the name of its template in views/. `uploads` is not among them, since it needs no data to open.
_VIEWS: dict[str, Callable[[Room], Shown]] = {
    "today": _today,
    "conversation": _conversation,
    "cards": _cards,
    "memory": _memory,
    "outbox": _outbox,
    "settings": _settings,
}


def _excerpt(hit: SearchHit, word: str) -> str:
    text = " ".join(without_citations(hit.text).replace("**", "").split())
    start = max(0, text.lower().find(word.lower()) - _EXCERPT // 2)
    end = start + 2 * _EXCERPT
    return ("…" if start else "") + text[start:end] + ("…" if text[end:] else "")


def _search(service: ChatService, user: str, query: str, room: str | None, rooms: dict[str, str]) -> Shown:
    words = unicodedata.normalize("NFC", query).split()[:10]
    hits = [
        hit for hit in service.conversations.search(user, room, words, _MOST_HITS) if hit.conversation.campaign in rooms
    ]
    return {
        "view": "search",
        "found_rooms": []
        if room
        else [name for name, title in rooms.items() if all(w.casefold() in title.casefold() for w in words)],
        "hits": [(hit, _excerpt(hit, words[0]) if hit.text else "") for hit in hits],
        "most_hits": _MOST_HITS,
    }


def _in_room(service: ChatService, user: str, place: Place, name: str) -> Shown:
    campaign, store, world, trouble = service.campaign(name), service.conversations, None, ""
    try:
        world = service.world(user, name) if any(not step.is_removed for step in campaign.steps) else None
    except InputError as error:
        trouble = str(error)
    conversations: list[Conversation] = store.of(user, name)
    current = next((each for each in conversations if each.id == place.conversation), None)
    view = (
        "conversation" if current else place.view if place.view in {*_VIEWS, "uploads"} - {"conversation"} else "today"
    )
    shown: Shown = {"room": name, "trouble": trouble, "conversations": conversations, "world": world}
    if world:
        outbox = Outbox(service.workspace.outbox)
        shown |= {
            "today": world.today,
            "due_cards": [card for card in world.cards.values() if card.is_due(world.today)],
            "waiting": store.waiting(user, name),
            "is_remembering": bool(service.agent.models)
            and any(e.ended and e.recollected < e.turns for e in conversations),
            "has_messages": bool(outbox.names(campaign=name)),
            "unsettled": len(outbox.names(*_NEED_A_PERSON, campaign=name)),
        }
        if view in _VIEWS:
            return shown | {"view": view, "current": current} | _VIEWS[view](Room(service, user, place, world))
    try:
        listed, has_earlier = uploads.list_uploads(campaign, place.before)
    except InputError as error:
        listed, has_earlier, shown["trouble"] = [], False, str(error)
    return shown | {"view": "uploads", "uploads": listed, "has_earlier": has_earlier, "has_later": bool(place.before)}


def screen(service: ChatService, user: str, place: Place, banner: str) -> str:
    settings, rooms = service.workspace.settings, profile.room_titles(service.workspace.campaigns)
    name = place.room
    if name is None:
        name = next(
            (each for each in (*Visits(service.workspace.conversations).rooms(user), *rooms) if each in rooms), ""
        )
    shown: Shown = {"room": "", "view": "uploads", "uploads": [], "world": None, "current": None, "trouble": ""}
    shown["today"] = service.today or settings.today()
    if place.q is not None:
        shown |= _search(service, user, place.q, place.room, rooms)
    elif name in rooms:
        shown |= _in_room(service, user, place, name)

    def days(period: Span | date) -> str:
        return wording.days(period, shown["today"])

    def moment(at: datetime) -> str:
        return f"{days((local := at.astimezone(settings.zone)).date())} {local:%H:%M}"

    about = {"user": user, "banner": banner, "rooms": rooms, "query": place.q or "", "zone": settings.zone}
    return render_page(TEMPLATES, "page.html", scripts=_SCRIPTS, days=days, moment=moment, **about, **shown)
