"""Asking the shipped consultant one question, and serving its page."""

import asyncio
import getpass
from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial
from threading import Thread

from pallye.api.promotion import Verification, verify_promotion
from pallye.labels.items import record_rejection
from pallye.suite.candidate import NAME_A_MODEL, Candidate
from pallye.suite.suite import read_catalog
from pallye.tasks.models import open_models, opened
from pallye_agent.app.chat.page import chat_page
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.pages.server import Listener, Site
from pallye_agent.checks.advertising.folding import analyser
from pallye_agent.checks.binding.sentences import citations, without_citations
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.progress import Progress
from pallye_agent.contracts.record import LONGEST_QUESTION, Step, TurnRecord
from pallye_agent.core.agent import Agent
from pallye_agent.core.spans import Tracer
from pallye_agent.workspace.files import person
from pallye_agent.workspace.layout import Workspace

_LOOKUP_ONLY = "모델이 연결되지 않아 최근 성과 조회만 할 수 있습니다."
_PREVIEW = "미리보기: 아직 검증을 통과하지 않은 컨설턴트입니다. 답을 그대로 실무에 쓰지 마세요."


class Consultant:
    """The consultant of the current workspace, on the models named."""

    def __init__(
        self, model: str | None, roles: Mapping[str, str], judge: str | None, today: date | None, progress: Progress
    ) -> None:
        self.workspace, self.progress = Workspace.open(), progress
        self.candidate, agent = Candidate.choose(self.workspace, model, roles, judge), Agent.load(self.workspace)
        signals = {name: entry.gate for name, entry in read_catalog(self.workspace, agent.checks).items()}
        tracer = Tracer(self.workspace.settings.tracing, signals)
        self.service = ChatService(self.workspace, agent, self.candidate.label, tracer, today)
        if not self.candidate.roles:
            progress.note(f"No model, so the lookup agent answers. {NAME_A_MODEL}")

    def ask(self, question: str, campaign: str, user: str | None) -> TurnRecord:
        """Answer in a conversation of its own. If a model is out of reach, the record's `unreachable` says why."""
        if not 0 < len(question.strip()) <= LONGEST_QUESTION:
            raise InputError(f"a question has from 1 to {LONGEST_QUESTION:,} characters")
        try:
            return asyncio.run(self._answer(question, campaign, person(user or getpass.getuser())))
        finally:
            self.service.tracer.close()

    async def _answer(self, question: str, campaign: str, user: str) -> TurnRecord:
        service, world = self.service, self.service.world(user, campaign)
        conversation = service.conversations.start(user, campaign, question)
        # A question in the terminal is no conversation to remember.
        service.conversations.mark_read_by_memory(conversation, 1)
        try:
            async with opened(self.candidate) as models:
                service.agent = service.agent.using(models)
                return await service.ask(conversation, world, question, self._show)
        except ModelUnreachable as error:
            record = await service.ask(conversation, world, question, self._show)
            return record.model_copy(update={"unreachable": [str(error)]})

    def _show(self, step: Step) -> None:
        if step.status == "failed":
            self.progress.note(f"  {step.role}: {step.name} failed: {step.detail}")
        elif step.kind == "tool" and step.status == "unfinished":
            self.progress.note(f"  {step.role}: {step.name}")

    def verification(self) -> Verification | None:
        """Whether it is the promoted agent. None for the lookup agent, which may always be served."""
        return verify_promotion(self.workspace, self.candidate) if self.candidate.roles else None

    def site(self, users: Sequence[str], host: str, port: int, aliases: Sequence[str], preview: bool) -> Site:
        """Open the page's port, with a link for each user."""
        service = self.service
        service.agent = service.agent.using(open_models(self.candidate))
        tokens = {service.conversations.token_of(name): name for name in map(person, users or [getpass.getuser()])}
        listener, banner = Listener.open(host, port, aliases), _LOOKUP_ONLY
        if self.candidate.roles:
            banner = _PREVIEW if preview else ""
            # Started in the middle of a turn, it would hold up every other.
            Thread(target=analyser, daemon=True).start()
        on_reject = partial(record_rejection, self.workspace, service.agent.rubrics)
        links = {name: listener.link(token) for token, name in tokens.items()}
        return Site(listener, chat_page(service, tokens, listener.names, banner, on_reject), links)


def answer_text(record: TurnRecord, plain: bool) -> str:
    """The answer followed by the titles of its evidence, or if `plain`, with no citations."""
    if plain:
        return without_citations(record.answer)
    cited = [f"[{item.id}] {item.title}" for item in record.evidence if item.id in citations(record.answer)]
    return "\n".join([record.answer, "", *cited]).strip()
