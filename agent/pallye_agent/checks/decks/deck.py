"""A deck as its JSON file states it."""

from pathlib import Path
from typing import Annotated, Literal, Self

from PIL import ImageColor
from pydantic import AfterValidator, Field, model_validator

from pallye_agent.contracts.base import Strict, Text
from pallye_agent.contracts.deliverables import Category, SlideRole

LayoutName = Literal["centered", "cover", "point", "card", "split", "photo", "closing"]
Ratio = Literal["1:1", "4:5"]
NEED_AN_IMAGE: tuple[LayoutName, ...] = ("split", "photo")
SHOW_AN_IMAGE: tuple[LayoutName, ...] = (*NEED_AN_IMAGE, "centered", "closing")
WIDTH = 1080


def _opaque(colour: str) -> str:
    if len(ImageColor.getrgb(colour)) > 3:
        raise ValueError("give a colour with no transparency")
    return colour


Colour = Annotated[str, AfterValidator(_opaque)]


class Slide(Strict):
    role: SlideRole
    layout: LayoutName = "centered"
    # The headline.
    text: str = Field(max_length=2000)
    body: str = Field(default="", max_length=2000)
    font_pt: float = Field(default=48, ge=1, le=400)
    body_pt: float = Field(default=30, ge=1, le=400)
    color: Colour = "#1D2025"
    background: Colour = "#FFFFFF"
    # For shapes. With none, the colour of the text.
    accent: Colour | None = None
    # A font file. With none, the shipped Korean one.
    font: Path | None = None
    # A share of the slide's width.
    margin: float = Field(default=0.08, ge=0, lt=0.45)
    image: Path | None = None
    # In the `photo` layout: how much of the image is covered with the background colour, behind the text.
    shade: float = Field(default=0.7, ge=0, le=1)
    alt: str = ""
    link: Text | None = None

    @model_validator(mode="after")
    def _image_suits_the_layout(self) -> Self:
        if self.image is None and self.layout in NEED_AN_IMAGE:
            raise ValueError(f"the layout {self.layout} needs an image")
        if self.image and self.layout not in SHOW_AN_IMAGE:
            raise ValueError(f"the layout {self.layout} shows no image; these do: {', '.join(SHOW_AN_IMAGE)}")
        return self

    @property
    def words(self) -> str:
        return f"{self.text}\n{self.body}".strip()


class Deck(Strict):
    slides: list[Slide] = Field(min_length=1, max_length=50)
    title: str = ""
    ratio: Ratio = "1:1"
    logo: Path | None = None
    # A name that stands where there is no logo.
    label: str = Field(default="", max_length=100)
    caption: str = Field(default="", max_length=20_000)
    keywords: list[Text] = []
    category: Category | None = None
    certified: list[Text] = []
    sponsored: bool = False

    @property
    def height(self) -> int:
        return WIDTH if self.ratio == "1:1" else WIDTH * 5 // 4

    def beside(self, folder: Path) -> "Deck":
        """Return a copy with its font and image paths resolved against `folder`."""
        slides = [
            s.model_copy(update={k: folder / v for k in ("font", "image") if (v := getattr(s, k))}) for s in self.slides
        ]
        return self.model_copy(update={"slides": slides, "logo": self.logo and folder / self.logo})
