"""A deck, as its JSON file states it."""

from pathlib import Path
from typing import Annotated

from PIL import ImageColor
from pydantic import AfterValidator, Field

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.deliverables import CardNews, Category, SlideRole

_POINTS: dict[SlideRole, int] = {"intro": 64, "body": 48, "close": 52}


def _opaque(colour: str) -> str:
    if len(ImageColor.getrgb(colour)) > 3:
        raise ValueError("give a colour with no transparency")
    return colour


Colour = Annotated[str, AfterValidator(_opaque)]


class Slide(Strict):
    role: SlideRole
    text: str = Field(max_length=2000)
    font_pt: float = Field(default=48, ge=1, le=400)
    color: Colour = "#1D2025"
    background: Colour = "#FFFFFF"
    # A font file. With none, the shipped Korean one.
    font: Path | None = None
    # A share of the slide's side.
    margin: float = Field(default=0.08, ge=0, lt=0.45)
    image: Path | None = None
    alt: str = ""
    link: Text | None = None


class Deck(Strict):
    slides: list[Slide] = Field(min_length=1, max_length=50)
    title: str = ""
    keywords: list[Text] = []
    category: Category | None = None
    certified: list[Text] = []
    sponsored: bool = False

    @classmethod
    def of(cls, draft: CardNews) -> "Deck":
        """The first and last slides have the colours the other way round."""
        slides = []
        for slide in draft.slides:
            ink, paper = (draft.color, draft.background) if slide.role == "body" else (draft.background, draft.color)
            slides.append(
                Slide(role=slide.role, text=slide.text, font_pt=_POINTS[slide.role], color=ink, background=paper)
            )
        return cls(slides=slides, keywords=draft.keywords)

    def beside(self, folder: Path) -> "Deck":
        """With its files found from `folder`."""
        slides = [
            s.model_copy(update={k: folder / v for k in ("font", "image") if (v := getattr(s, k))}) for s in self.slides
        ]
        return self.model_copy(update={"slides": slides})
