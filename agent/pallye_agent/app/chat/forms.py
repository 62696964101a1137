"""What the chat page's requests hold: who is asking, and the bodies that it posts."""

from typing import Annotated

from fastapi import Depends, Request
from pydantic import BeforeValidator, Field

from pallye_agent.app.conversations import LONGEST_TITLE
from pallye_agent.contracts.base import Metric, Strict, Text
from pallye_agent.contracts.record import LONGEST_QUESTION


async def _user(request: Request) -> str:
    return str(request.state.holder)


User = Annotated[str, Depends(_user)]
# A field that is left empty arrives as "".
OrBlank = BeforeValidator(lambda text: text or None)


class Question(Strict):
    text: Text = Field(max_length=LONGEST_QUESTION)
    conversation: str = ""


class Title(Strict):
    title: Text = Field(max_length=LONGEST_TITLE)


class Rejection(Strict):
    reasons: list[str] = []
    note: str = Field(default="", max_length=500)


class Changes(Strict):
    """The fields that the user edited, and what each held when they began."""

    before: dict[str, str]
    after: dict[str, str]


class HeuristicForm(Strict):
    condition: Text = Field(max_length=300)
    action: Text = Field(max_length=300)
    exception: Text = Field(max_length=300)
    keywords: str = Field(default="", max_length=300)
    metric: Annotated[Metric | None, OrBlank] = None
    # In percent.
    low: Annotated[float | None, OrBlank] = None
    high: Annotated[float | None, OrBlank] = None
    # Whether it may replace a card with the same condition and action.
    anyway: bool = False


class EditForm(Strict):
    # Edited text, by its path in the deliverable.
    texts: dict[str, Annotated[str, Field(max_length=5000)]] = {}


class MailForm(EditForm):
    to: str = Field(max_length=5000)
    subject: str
    reply_to: str = Field(default="", max_length=500)
    replaces: str = ""
    # Whether it is to go although an earlier version has.
    anyway: bool = False


class Confirmation(Strict):
    reasons: list[str] = []
