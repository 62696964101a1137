"""Who is asking, and what is theirs."""

from typing import Annotated

from fastapi import Depends, Request

from pallye_agent.chat.office import Office
from pallye_agent.conversations.store import Turn
from pallye_agent.pages.server import Refused


def _user(request: Request) -> str:
    return str(request.state.holder)


User = Annotated[str, Depends(_user)]


def own(office: Office, user: str, room: str, conversation: str) -> str:
    found = office.conversations.get(conversation)
    if not found or (found.user, found.campaign) != (user, room):
        raise Refused("없는 대화입니다.")
    return conversation


def answered(office: Office, user: str, room: str, conversation: str, turn: str) -> list[Turn]:
    """The conversation, up to this answer."""
    turns = [each for each in office.conversations.turns(own(office, user, room, conversation)) if each.record.answer]
    if turn not in (names := [each.id for each in turns]):
        raise Refused("없는 답변입니다.")
    return turns[: names.index(turn) + 1]
