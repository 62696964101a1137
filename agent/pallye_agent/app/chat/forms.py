"""The request bodies that the chat page posts."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from pallye_agent.contracts.base import Metric, Strict, Text
from pallye_agent.contracts.deliverables import Category
from pallye_agent.contracts.record import LONGEST_QUESTION

Lines = Annotated[list[Text], BeforeValidator(lambda text: [line for line in str(text).splitlines() if line.strip()])]


class Question(Strict):
    text: Text = Field(max_length=LONGEST_QUESTION)
    conversation: str = ""


class Rejection(Strict):
    reasons: list[str] = []
    note: str = Field(default="", max_length=500)


class Note(Strict):
    note: str = Field(default="", max_length=150)


class MemoryEdit(Strict):
    # The hash of the version that the user was looking at.
    base: str
    text: str = ""
    version: int | None = None


class ProfileEdit(Strict):
    goal: str = Field(max_length=300)
    tone: str = Field(max_length=300)
    name: str = Field(max_length=100)
    category: Annotated[Category | None, BeforeValidator(lambda text: text or None)]
    certified: Lines = Field(max_length=20)
    facts: Lines = Field(max_length=20)


class CardForm(Strict):
    condition: Text = Field(max_length=300)
    action: Text = Field(max_length=300)
    exception: Text = Field(max_length=300)
    keywords: str = Field(default="", max_length=300)
    metric: Annotated[Metric | None, BeforeValidator(lambda text: text or None)] = None
    # In percent.
    low: Annotated[float | None, BeforeValidator(lambda text: text or None)] = None
    high: Annotated[float | None, BeforeValidator(lambda text: text or None)] = None


class MailForm(Strict):
    to: str = Field(max_length=5000)
    subject: str
    # Edited text, by its path in the deliverable.
    texts: dict[str, Annotated[str, Field(max_length=2000)]] = {}
    replaces: str = ""


class Confirmation(Strict):
    reasons: list[str] = []
