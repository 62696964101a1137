"""Running live turns. Each is stored before it starts, and outlives the request that began it."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import lru_cache, partial
from typing import Any

from pallye_agent.app.conversations import HISTORY, Conversations, StoredTurn
from pallye_agent.app.pages.server import PageError
from pallye_agent.contracts.record import Finding, Step, TurnRecord
from pallye_agent.core.agent import Agent
from pallye_agent.core.spans import Tracer, TurnTrace
from pallye_agent.core.state import Emit
from pallye_agent.core.turn import turn
from pallye_agent.knowledge.index import open_index
from pallye_agent.models.spacing import Spacing, current_spacing
from pallye_agent.workspace.campaign import Campaign, read_cards
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.world import World, find_campaign, open_world, read_memory

_log = logging.getLogger("pallye")


def date_in(campaign: Campaign, today: date) -> date:
    """Return today's date or, so that the sample campaign works in any year, the day after the sample's data end."""
    return campaign.last_day + timedelta(1) if campaign.profile.sample else today


async def pause(wake: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await wake.wait()


@lru_cache(maxsize=64)
def _world(workspace: Workspace, campaign: str, today: date | None, actual: date, *what_changes_it: object) -> World:
    return open_world(
        workspace.root,
        campaign,
        today or date_in(find_campaign(workspace.campaigns, campaign), actual),
        partial(open_index, settings=workspace.settings.search),
    )


@dataclass
class TurnProgress:
    """The steps of a turn in progress, for any number of watchers."""

    turn: str
    task: asyncio.Task[TurnRecord] = field(init=False)
    steps: list[Step] = field(default_factory=list)
    done: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def announce(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


@dataclass
class ChatService:
    workspace: Workspace
    agent: Agent
    # The models, as a turn records them.
    label: str
    tracer: Tracer
    today: date | None = None
    # By conversation.
    in_progress: dict[str, TurnProgress] = field(default_factory=dict)
    _spacing: Spacing = field(default_factory=Spacing)
    # What the code checks found in a deliverable, by a hash of it and its profile.
    checked: dict[str, list[Finding]] = field(default_factory=dict)
    _tasks: set[asyncio.Task[Any]] = field(default_factory=set)

    @property
    def conversations(self) -> Conversations:
        return Conversations(self.workspace.conversations)

    def campaign(self, room: str) -> Campaign:
        return find_campaign(self.workspace.campaigns, room)

    def world(self, user: str, campaign: str) -> World:
        """Return the user's world for a campaign. Its data and knowledge are cached until their files change."""
        root, folder = self.workspace.root, self.campaign(campaign).folder
        files = [*folder.glob("*.yaml"), *folder.glob("imports/*.yaml"), *self.workspace.knowledge.rglob("*.y*ml")]
        changed = ((path, path.stat().st_mtime_ns) for path in files)
        world = _world(self.workspace, campaign, self.today, self.workspace.settings.today(), *changed)
        return replace(world, memory=read_memory(root, user, campaign), cards=read_cards(folder))

    def spawn(self, work: Callable[[], Coroutine[Any, Any, Any]]) -> asyncio.Task[Any]:
        # In a shared context, Inspect's transcript would keep every model call for ever.
        (context := contextvars.Context()).run(current_spacing.set, self._spacing)
        task = asyncio.create_task(work(), context=context)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def ask(
        self, conversation: str, world: World, question: str, watch: Emit = lambda step: None
    ) -> asyncio.Task[TurnRecord]:
        if conversation in self.in_progress:
            raise PageError("앞의 질문에 아직 답하고 있습니다. 기다리거나 ‘멈추기’를 눌러 주세요.")
        store = self.conversations
        turns = store.turns(conversation, HISTORY)
        if turns and not (stored := turns[-1]).record.answer and stored.record.question == question:
            # Trying again does not say the question twice.
            store.amend(stored.id, agent=self.label, stamp=world.stamp, stopped=False)
        else:
            stored = store.add(conversation, self.label, world.stamp, TurnRecord(question=question))
        earlier = [each.record for each in turns if each.record.answer]
        progress = self.in_progress[conversation] = TurnProgress(stored.id)
        progress.task = self.spawn(lambda: self._answer(stored, progress, earlier, world, watch))
        return progress.task

    def stop(self, conversation: str) -> None:
        """End the turn in progress, if there is one, without waiting for its model."""
        if progress := self.in_progress.get(conversation):
            progress.task.cancel()
            self._finish(conversation, progress)
            self.conversations.amend(progress.turn, stopped=True)

    def _finish(self, conversation: str, progress: TurnProgress) -> None:
        if not progress.done:
            del self.in_progress[conversation]
            progress.done = True
            progress.announce()

    async def ask_once(self, user: str, campaign: str, question: str, watch: Emit) -> TurnRecord:
        """Answer in a conversation of its own, which the memory role never reads."""
        world = self.world(user, campaign)
        conversation = self.conversations.start(user, campaign, question)
        self.conversations.mark_read_by_memory(conversation, 1)
        return await self.ask(conversation, world, question, watch)

    async def _answer(
        self, stored: StoredTurn, progress: TurnProgress, history: list[TurnRecord], world: World, watch: Emit
    ) -> TurnRecord:
        record = stored.record
        trace = TurnTrace(self.tracer, "turn", record.question, stored.conversation, world.campaign.id)

        def emit(step: Step) -> None:
            trace(step)
            watch(step)
            progress.steps.append(step)
            progress.announce()

        try:
            record = await turn(record.question, history, world, self.agent, emit)
            if not progress.done:
                self.conversations.amend(stored.id, record=record)
            for cause in record.unreachable[:1]:
                _log.warning("model out of reach: %s", cause)
        except Exception:
            # The page shows the question as unanswered.
            _log.exception("a turn broke in conversation %s", stored.conversation)
            raise
        finally:
            trace.finish(record)
            self._finish(stored.conversation, progress)
        return record
