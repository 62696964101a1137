"""Editing a campaign's profile and its events, so that no edit overwrites another unseen."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from fastapi import FastAPI
from pydantic import BeforeValidator, Field, ValidationError

from pallye_agent.app.chat.forms import Changes, OrBlank
from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.pages.server import EditConflict, PageError
from pallye_agent.checks.binding.figures import numbers
from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.deliverables import Brand, Category, HexColour
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.text import normalise, squeezed
from pallye_agent.workspace.campaign import (
    PROFILE,
    Budget,
    Campaign,
    CampaignEvent,
    Profile,
    campaigns_in,
    campaigns_lock,
)
from pallye_agent.workspace.files import digest, write_yaml

LONGEST_ROOM_TITLE = 100
CATEGORIES = {"": "고르지 않음", "cosmetics": "화장품", "food": "식품"}
_LABELS = {
    "title": "캠페인 이름", "goal": "목표", "budget": "예산", "budget_start": "예산 시작일",
    "budget_end": "예산 종료일", "name": "제품 이름", "category": "분류", "certified": "받은 인증·시험",
    "facts": "제품 정보", "tone": "브랜드 말투", "color": "브랜드 색", "background": "카드뉴스 바탕색",
}  # fmt: skip
_Lines = Annotated[list[Text], BeforeValidator(lambda text: [line for line in str(text).splitlines() if line.strip()])]
_Colour = Annotated[HexColour | None, BeforeValidator(lambda text: f"#{text.lstrip('#').upper()}" if text else None)]
_Day = Annotated[date, Field(ge=date(1990, 1, 1), le=date(2200, 1, 1))]


class _ProfileForm(Strict):
    title: Text = Field(max_length=LONGEST_ROOM_TITLE)
    goal: str = Field(max_length=300)
    budget: str = Field(max_length=30)
    budget_start: Annotated[_Day | None, OrBlank]
    budget_end: Annotated[_Day | None, OrBlank]
    name: str = Field(max_length=100)
    category: Annotated[Category | None, OrBlank]
    certified: _Lines = Field(max_length=20)
    facts: _Lines = Field(max_length=20)
    tone: str = Field(max_length=300)
    color: _Colour
    background: _Colour


class EventForm(Strict):
    date: _Day
    end: Annotated[_Day | None, OrBlank] = None
    note: Text = Field(max_length=150)


@lru_cache(maxsize=1024)
def _title(campaign: Campaign, changed: int) -> str:
    try:
        return campaign.profile.title
    except InputError:
        return campaign.id


def room_titles(campaigns: Path) -> dict[str, str]:
    """Each room's title by its ID, in order of title, with the sample last."""
    rooms = campaigns_in(campaigns)
    titles = {name: _title(each, (each.folder / PROFILE).stat().st_mtime_ns) for name, each in rooms.items()}
    return dict(sorted(titles.items(), key=lambda pair: (pair[0] == "sample", pair[1].casefold())))


def check_title_is_free(campaigns: Path, title: str, own: str = "") -> None:
    if any(squeezed(each) == squeezed(title) for room, each in room_titles(campaigns).items() if room != own):
        raise PageError("같은 이름의 캠페인이 이미 있습니다. 다른 이름을 적어 주세요.")


def profile_fields(profile: Profile) -> dict[str, str]:
    """A profile as its form shows it."""
    product, budget, brand = profile.product, profile.budget, profile.brand or Brand()
    return {
        "title": profile.title,
        "goal": profile.goal,
        "budget": f"{budget.amount:,.2f}".removesuffix(".00") if budget else "",
        "budget_start": str(budget.start or "") if budget else "",
        "budget_end": str(budget.end or "") if budget else "",
        "name": product.name,
        "category": product.category or "",
        "certified": "\n".join(product.certified),
        "facts": "\n".join(product.facts),
        "tone": profile.tone,
        "color": brand.color or "",
        "background": brand.background or "",
    }


def event_key(event: CampaignEvent) -> str:
    return digest(str(event))[:10]


def _merged(current: dict[str, str], changes: Changes) -> dict[str, str]:
    """Apply the user's fields over the current ones. Raises EditConflict for any that both have changed."""
    if not changes.before.keys() == changes.after.keys() <= current.keys():
        raise PageError("없는 칸입니다. 새로 고침해 주세요.")
    theirs = [
        f"{_LABELS[name]} “{(CATEGORIES[current[name]] if name == 'category' else current[name]) or '(비움)'}”"
        for name, after in changes.after.items()
        if current[name].split() not in (changes.before[name].split(), after.split())
    ]
    if theirs:
        raise EditConflict(
            f"그 사이에 다른 사람이 같은 칸을 고쳐서 저장하지 않았습니다. 지금 저장된 것: {', '.join(theirs)}. "
            "필요한 내용을 옮겨 적고 다시 저장하면 내가 쓴 것으로 바뀝니다."
        )
    return current | changes.after


def _budget(form: _ProfileForm, currency: str) -> Budget | None:
    if not (text := normalise(form.budget).strip()):
        return None
    figures = numbers(text)
    if [(each.text, each.sign) for each in figures] != [(text, 0)] or figures[0].unit not in ("bare", currency):
        raise PageError(f"예산은 5,000,000이나 500만처럼 금액 하나만, 캠페인의 통화({currency})로 적어 주세요.")
    try:
        return Budget(amount=figures[0].value, start=form.budget_start, end=form.budget_end)
    except ValidationError as error:
        raise PageError("예산은 0보다 커야 하고, 시작일과 종료일은 둘 다 순서대로 적거나 둘 다 비워 주세요.") from error


def _edited(campaign: Campaign, changes: Changes) -> Profile:
    try:
        form = _ProfileForm.model_validate(_merged(profile_fields(campaign.profile), changes))
    except ValidationError as error:
        raise PageError(
            f"{_LABELS[str(error.errors()[0]['loc'][0])]}: 비어 있거나, 너무 길거나, 형식에 맞지 않습니다."
        ) from error
    if "title" in changes.after:
        check_title_is_free(campaign.folder.parent, form.title, campaign.id)
    product = campaign.profile.product.model_copy(
        update=form.model_dump(include={"name", "category", "certified", "facts"})
    )
    budget = _budget(form, campaign.currency if campaign.imports else "KRW")
    brand = (campaign.profile.brand or Brand()).model_copy(update=form.model_dump(include={"color", "background"}))
    parts = {"product": product, "budget": budget, "brand": None if brand == Brand() else brand}
    return campaign.profile.model_copy(update=form.model_dump(include={"title", "goal", "tone"}) | parts)


def save_profile(campaign: Campaign, profile: Profile) -> None:
    write_yaml(campaign.folder / PROFILE, profile, brief=True)


def _save_events(campaign: Campaign, without: str = "", form: EventForm | None = None) -> None:
    events = [event for event in campaign.profile.events if event_key(event) != without]
    if form:
        if form.end and form.end < form.date:
            raise PageError("끝난 날이 시작한 날보다 앞섭니다.")
        event = CampaignEvent(date=form.date, end=None if form.end == form.date else form.end, note=form.note)
        events += [] if event in events else [event]
    save_profile(campaign, campaign.profile.model_copy(update={"events": sorted(events, key=lambda each: each.span)}))


@contextmanager
def editing(service: ChatService, room: str) -> Iterator[Campaign]:
    with campaigns_lock(service.workspace.campaigns):
        if (campaign := service.campaign(room)).profile.sample:
            raise PageError("예시 캠페인은 고칠 수 없습니다.")
        yield campaign


def profile_routes(app: FastAPI, service: ChatService) -> None:
    @app.post("/rooms/{room}/profile")
    def edit_profile(room: str, changes: Changes) -> dict[str, str]:
        with editing(service, room) as campaign:
            save_profile(campaign, _edited(campaign, changes))
        return {"said": "저장했습니다."}

    @app.post("/rooms/{room}/events")
    def add_event(room: str, form: EventForm) -> dict[str, str]:
        with editing(service, room) as campaign:
            _save_events(campaign, form=form)
        return {"said": "적어 두었습니다."}

    @app.post("/rooms/{room}/events/{key}")
    def edit_event(room: str, key: str, form: EventForm) -> dict[str, str]:
        with editing(service, room) as campaign:
            _save_events(campaign, key, form)
        if key in map(event_key, campaign.profile.events):
            return {"said": "고쳤습니다."}
        return {"said": "그 사이에 다른 사람이 고치거나 지운 일이라, 따로 한 줄로 적어 두었습니다."}

    @app.post("/rooms/{room}/events/{key}/remove")
    def remove_event(room: str, key: str) -> dict[str, str]:
        with editing(service, room) as campaign:
            _save_events(campaign, key)
        return {"said": "지웠습니다."}
