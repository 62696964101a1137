"""One deliverable as its user has it now: with their edits, in the brand's look, and checked."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import ValidationError

from pallye_agent.app.chat.service import ChatService
from pallye_agent.app.conversations import StoredTurn
from pallye_agent.app.edit_store import Edits, EditStore
from pallye_agent.app.edits import apply_edits, editable, merged, unedited
from pallye_agent.app.outbox.letter import letter_text
from pallye_agent.app.pages.server import PageError
from pallye_agent.checks.advertising.policy import Placement, placements_in
from pallye_agent.checks.decks.deck import NEED_AN_IMAGE, Deck, LayoutName
from pallye_agent.checks.decks.design import Design, design_deck
from pallye_agent.checks.decks.drawing import draw_slide
from pallye_agent.checks.decks.typesetting import undrawable
from pallye_agent.checks.deliverables import check_outgoing
from pallye_agent.contracts.deliverables import Deliverable, PlacementName
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.record import Finding
from pallye_agent.core.delivery import show_deliverable
from pallye_agent.workspace.campaign import Campaign
from pallye_agent.workspace.files import digest

_LAYOUTS: dict[LayoutName, str] = {
    "cover": "표지", "photo": "사진 가득", "split": "사진과 글",
    "point": "번호와 글", "card": "테두리 카드", "closing": "마무리",
}  # fmt: skip
_MOST_CACHED = 500


@dataclass(frozen=True)
class Work:
    service: ChatService
    campaign: Campaign
    turn: StoredTurn
    number: int
    edits: Edits
    draft: Deliverable
    design: Design

    @classmethod
    def of(
        cls, service: ChatService, campaign: Campaign, turn: StoredTurn, number: int, more: Edits | None = None
    ) -> "Work":
        """The deliverable with its saved edits, and `more` over them. Raises PageError if these leave it unusable."""
        if not 0 <= number < len(turn.record.deliverables):
            raise PageError("없는 산출물입니다.")
        original = turn.record.deliverables[number]
        edits = merged(original, EditStore(service.workspace.conversations).get(turn.id, number), more or {})
        try:
            draft, design = apply_edits(original, edits)
        except ValidationError as error:
            raise PageError("비워 둘 수 없는 칸이 비어 있어 저장하지 않았습니다.") from error
        if draft.kind == "copy" and original.ad_copy and not draft.ad_copy:
            raise PageError("문구는 하나 이상 있어야 합니다.")
        return cls(service, campaign, turn, number, edits, draft, design)

    def save(self) -> None:
        EditStore(self.service.workspace.conversations).save(self.turn.id, self.number, self.edits)

    @property
    def original(self) -> Deliverable:
        return self.turn.record.deliverables[self.number]

    @cached_property
    def labels(self) -> dict[str, str]:
        return {path: label for path, (label, _) in editable(self.original).items()}

    @cached_property
    def values(self) -> dict[str, str]:
        """What each field of the editing form holds."""
        return unedited(self.original) | dict(self.edits)

    @property
    def typed(self) -> list[str]:
        """The texts that the user wrote or rewrote."""
        return [text.strip() for path, text in self.edits.items() if path in self.labels and text.strip()]

    @property
    def prose(self) -> str:
        """All but the slides and the copy, in Markdown. Unless it was edited, the turn's answer holds these words."""
        return show_deliverable(self.draft.model_copy(update={"card_news": None, "ad_copy": []}))

    @property
    def text(self) -> str:
        return letter_text(self.draft)

    @property
    def placements(self) -> dict[PlacementName, Placement]:
        return placements_in(self.service.agent.policies)

    @property
    def placement_titles(self) -> list[tuple[str, str]]:
        return [(name, placement.title) for name, placement in self.placements.items()]

    @property
    def layouts(self) -> dict[LayoutName, str]:
        brand = self.campaign.profile.brand
        return {name: word for name, word in _LAYOUTS.items() if (brand and brand.photo) or name not in NEED_AN_IMAGE}

    @cached_property
    def deck(self) -> Deck | None:
        profile, folder = self.campaign.profile, self.campaign.brand_folder
        if not self.draft.card_news:
            return None
        return design_deck(self.draft.card_news, self.design, profile.brand, folder, profile.product.name)

    def slide_version(self, number: int) -> str:
        """It changes whenever the slide, counted from 1, would be drawn differently."""
        assert self.deck
        layouts = [slide.layout for slide in self.deck.slides]
        around = self.deck.model_dump_json(exclude={"slides"})
        return digest(f"{around}{layouts}{self.deck.slides[number - 1].model_dump_json()}")

    def image(self, number: int, small: bool = False) -> tuple[str, bytes]:
        """A slide's file name and picture. If `small`, one with a photo is a JPEG.

        Characters that the font lacks are left out, so that a slide can be seen while its finding is being mended.
        """
        assert self.deck
        slide = (deck := self.deck.model_copy(deep=True)).slides[number - 1]
        dropped = dict.fromkeys(map(ord, undrawable(slide.words, slide.font)))
        slide.text, slide.body = slide.text.translate(dropped), slide.body.translate(dropped)
        if small and slide.image:
            return f"{number:02}.jpg", draw_slide(deck, number, "JPEG")
        return f"{number:02}.png", draw_slide(deck, number)

    def images(self, small: bool = False) -> dict[str, bytes]:
        return dict(self.image(number, small) for number in range(1, len(self.draft.slides) + 1))

    def check(self, subject: str = "") -> list[Finding]:
        agent, product = self.service.agent, self.campaign.profile.product
        return check_outgoing(self.draft, product, agent.policies, agent.rubrics, subject, self.deck)

    @cached_property
    def findings(self) -> list[Finding]:
        """What the code checks find. It is kept, since the page asks again each time that it refreshes."""
        kept = self.service.checked
        key = digest("".join(each.model_dump_json() for each in (self.draft, self.design, self.campaign.profile)))
        if (found := kept.get(key)) is None:
            try:
                found = self.check()
            except InputError as error:
                return [Finding(failure="deck_rule", message=error.korean or str(error))]
            if len(kept) >= _MOST_CACHED:
                kept.clear()
            kept[key] = found
        return found

    def problems(self, text: str) -> list[str]:
        """What was found in one line or slide."""
        return [each.message for each in self.findings if text.strip() and each.quote == text.strip()]


def edited_answer(service: ChatService, campaign: Campaign, turn: StoredTurn) -> str:
    """A turn's whole answer, with its deliverables as the user has edited them."""
    answer = turn.record.answer
    for number, original in enumerate(turn.record.deliverables):
        edited = Work.of(service, campaign, turn, number).draft
        answer = answer.replace(show_deliverable(original), show_deliverable(edited), 1)
    return answer
