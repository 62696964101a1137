"""Mail addresses and header text, as people type and paste them."""

import re
import unicodedata
from email.header import Header
from email.utils import formataddr
from typing import Annotated

from pydantic import AfterValidator, Field

_ADDRESS = re.compile(r"[A-Za-z0-9_%+'-]+(?:\.[A-Za-z0-9_%+'-]+)*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*")
_ENTRY = re.compile(r'(?:"(?P<quoted>[^"]*)"\s*|(?P<name>[^<>,;"@\n]*))<(?P<address>[^<>]*)>|[^,;\s]+')
# They would show the text in another order than it is checked in.
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def _one_line(text: str) -> str:
    breaks = any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in text)
    # An encoded word could hide a line break.
    if not text.strip() or breaks or _DIRECTION_MARKS.search(text) or "=?" in text:
        raise ValueError("제목과 이름은 한 줄의 글이어야 합니다")
    return text


def _address(text: str) -> str:
    if not _ADDRESS.fullmatch(text):
        raise ValueError(f"{text[:60]!r}: 메일 주소가 아닙니다")
    return text


Address = Annotated[str, Field(max_length=254), AfterValidator(_address)]
HeaderText = Annotated[str, Field(max_length=200), AfterValidator(_one_line)]


def read_addresses(text: str) -> dict[str, str]:
    """Split a list of `address` and `name <address>` into each address and its name. Nothing is validated yet."""
    found: dict[str, tuple[str, str]] = {}
    for entry in _ENTRY.finditer(text):
        address = (entry[0] if entry["address"] is None else entry["address"]).strip()
        found.setdefault(address.casefold(), (address, (entry["quoted"] or entry["name"] or "").strip()))
    return dict(found.values())


def as_typed(address: str, name: str) -> str:
    """The address in a form that `read_addresses` reads back."""
    shown = f'"{name}"' if re.search("[<>,;@]", name) else name
    return f"{shown} <{address}>" if name else address


def as_header(address: str, name: str) -> str:
    if name.isascii():
        return formataddr((name, address))
    return f"{Header(name, 'utf-8', 76, 'Reply-To').encode()}\n <{address}>"
