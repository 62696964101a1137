"""Asking the shipped consultant one question, and serving its page."""

import asyncio
import gc
import getpass
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from threading import Thread

from inspect_ai.model import GenerateConfig, Model
from inspect_ai.util import AdaptiveConcurrency

from pallye.api.promotion import Verification, verify_promotion
from pallye.calibration.certificates import read_certificates
from pallye.labels.items import record_rejection
from pallye.promotion.receipt import read_promoted
from pallye.promotion.verdict import verdict_of
from pallye.promotion.withdrawal import conditions_today
from pallye.suite.candidate import NAME_A_MODEL, Candidate
from pallye.suite.suite import read_catalog
from pallye.tasks.models import check_models, open_models, opened
from pallye_agent.app.chat.page import chat_page
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.pages.server import Listener, Site
from pallye_agent.app.servers import register_server
from pallye_agent.checks.advertising.folding import analyser
from pallye_agent.checks.binding.sentences import citations, without_citations
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.progress import Progress
from pallye_agent.contracts.record import LONGEST_QUESTION, Step, TurnRecord
from pallye_agent.core.agent import Agent
from pallye_agent.core.spans import Tracer
from pallye_agent.knowledge.index import require_client
from pallye_agent.workspace.files import person
from pallye_agent.workspace.layout import Workspace

# Inspect starts lower, where a few slow turns would hold up everyone else's. A rate limit still brings it down.
_CONNECTIONS = AdaptiveConcurrency(start=200, max=200)
_LOOKUP_ONLY = "모델이 연결되지 않아 최근 성과 조회만 할 수 있습니다."
_PREVIEW = "미리보기: 아직 검증을 통과하지 않은 컨설턴트입니다. 답을 그대로 실무에 쓰지 마세요."
_WITHDRAWN = "이 컨설턴트는 다시 치른 검증에서 떨어져 승인이 취소됐습니다. 답을 그대로 실무에 쓰지 마세요."
_JUDGE_IN_DOUBT = (
    "이 컨설턴트를 검증한 AI 심사가 최근의 사람 평가로는 확인되지 않습니다. 답은 한 번 더 살펴보고 쓰세요."
)
_AWAITS_PEOPLE = "이 컨설턴트는 사람이 다시 확인해야 하는 상태입니다. 답은 한 번 더 살펴보고 쓰세요."
_UNVERIFIED = "이 컨설턴트의 검증 기록을 읽지 못했습니다. 답은 한 번 더 살펴보고 쓰세요."


class Consultant:
    """The consultant of the current workspace, on the models named."""

    def __init__(
        self, model: str | None, roles: Mapping[str, str], judge: str | None, today: date | None, progress: Progress
    ) -> None:
        self.workspace, self.today, self.progress = Workspace.open(), today, progress
        require_client(self.workspace.settings.search)
        self.candidate, self.agent = Candidate.choose(self.workspace, model, roles, judge), Agent.load(self.workspace)
        signals = {name: entry.gate for name, entry in read_catalog(self.workspace, self.agent.checks).items()}
        self.tracer = Tracer(self.workspace.settings.tracing, signals)
        if not self.candidate.roles:
            progress.note(f"No model, so the lookup agent answers. {NAME_A_MODEL}")

    def service(self, models: Mapping[str, Model]) -> ChatService:
        return ChatService(self.workspace, self.agent.using(models), self.candidate.label, self.tracer, self.today)

    def ask(self, question: str, campaign: str, user: str | None) -> TurnRecord:
        """Answer in a conversation of its own. If a model is out of reach, the record's `unreachable` says why."""
        if not 0 < len(question.strip()) <= LONGEST_QUESTION:
            raise InputError(f"a question has from 1 to {LONGEST_QUESTION:,} characters")
        try:
            return asyncio.run(self._answer(question, campaign, person(user or getpass.getuser())))
        finally:
            self.tracer.close()

    async def _answer(self, question: str, campaign: str, user: str) -> TurnRecord:
        try:
            async with opened(self.candidate, self.workspace.settings) as models:
                return await self.service(models).ask_once(user, campaign, question, self._show)
        except ModelUnreachable as error:
            record = await self.service({}).ask_once(user, campaign, question, self._show)
            return record.model_copy(update={"unreachable": [str(error)]})

    def _show(self, step: Step) -> None:
        if step.status == "failed":
            self.progress.note(f"  {step.role}: {step.name} failed: {step.detail}")
        elif step.kind == "tool" and step.status == "unfinished":
            self.progress.note(f"  {step.role}: {step.name}")

    def verification(self) -> Verification | None:
        """Whether it is the promoted agent, at the version served now. None for the lookup agent."""
        if self.candidate.roles and read_promoted(self.workspace):
            try:
                check_models(self.workspace, self.candidate, self.agent)
            except ModelUnreachable as error:
                self.progress.note(f"The models' versions could not be checked: {error}")
        return verify_promotion(self.workspace, self.candidate) if self.candidate.roles else None

    def notice(self, preview: bool) -> Callable[[], str]:
        """What the page says above the chat. A promoted agent's is worked out again when labels or runs come in."""
        workspace = self.workspace
        if not self.candidate.roles or preview or not (promoted := read_promoted(workspace)):
            return lambda: _PREVIEW if self.candidate.roles else _LOOKUP_ONLY

        @lru_cache(maxsize=1)
        def worked_out(*stamps: object) -> str:
            try:
                if verdict_of(unmet := conditions_today(workspace, promoted)) == "reject":
                    return _WITHDRAWN
                if read_certificates(workspace, self.candidate).objections:
                    return _JUDGE_IN_DOUBT
                return _AWAITS_PEOPLE if unmet else ""
            except InputError as error:
                self.progress.note(f"The promotion cannot be verified: {error}")
                return _UNVERIFIED

        def now() -> str:
            files = [*workspace.labels.glob("*.jsonl"), *workspace.judge_scores.glob("*.jsonl")]
            files += [*workspace.history.glob("*/*.json"), *filter(Path.exists, [workspace.false_alarms])]
            return worked_out(*((path, path.stat().st_mtime_ns) for path in files))

        # So that the first visitor does not wait for it.
        now()
        return now

    def warm_up(self) -> None:
        """Do now what would otherwise hold up the first page, or every turn at once."""
        import_module("scipy.special")
        # A full collection would walk all that has been imported, for a third of a second.
        gc.freeze()
        if self.candidate.roles:
            Thread(target=analyser, daemon=True).start()

    def site(
        self, users: Sequence[str], host: str, port: int, aliases: Sequence[str], url: str | None, preview: bool
    ) -> Site:
        """Open the page's port, with a link for each user."""
        models = open_models(self.candidate, self.workspace.settings)
        for model in models.values():
            model.config = model.config.merge(GenerateConfig(adaptive_connections=_CONNECTIONS))
        service = self.service(models)
        names, store = list(map(person, users or [getpass.getuser()])), service.conversations
        listener = Listener.open(host, port, aliases, url)
        running = register_server(self.workspace, listener.address)
        on_reject = partial(record_rejection, self.workspace, service.agent.rubrics)
        links = {name: listener.link(store.token_of(name)) for name in names}

        def holders() -> dict[str, str]:
            return {token: name for name, token in store.tokens().items() if name in names}

        return Site(
            listener, chat_page(service, holders, listener.names, self.notice(preview), on_reject, url), links, running
        )


def answer_text(record: TurnRecord, plain: bool) -> str:
    """The answer followed by the titles of its evidence, or if `plain`, with no citations."""
    if plain:
        return without_citations(record.answer)
    cited = [f"[{item.id}] {item.title}" for item in record.evidence if item.id in citations(record.answer)]
    return "\n".join([record.answer, "", *cited]).strip()
