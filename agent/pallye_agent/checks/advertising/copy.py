"""Copy to be checked, from a text file, JSON or a deck."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, StringConstraints

from pallye_agent.checks.advertising.check import EVERY_CERTIFICATION, Violation, check_copy
from pallye_agent.checks.advertising.markup import as_read, read_plain
from pallye_agent.checks.advertising.policy import Policy
from pallye_agent.checks.decks.deck import Deck
from pallye_agent.contracts.deliverables import Category, Product
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.text import squeezed
from pallye_agent.workspace.files import parse_json, validate

_LONGEST_COPY = 100_000
# The names of a key or a column. Several that hold copy are read as one piece, in the file's order.
_NAMES = {
    "id": "번호 no",
    "text": "copy caption headline title body description 문구 광고문구 카피 캡션 제목 본문 설명 내용",
    "category": "분류 카테고리",
    "sponsored": "paid 유료광고 광고여부 광고유무",
    "certified": "certifications 인증",
    "expect": "",
    "kind": "",
    # These are about the copy, and are no part of it.
    "note": "notes why reason comment memo requires expectwith expectwithout 메모 비고 사유",
}
_FIELDS = {name: field for field, names in _NAMES.items() for name in (field, *names.split())}
_FACTS = ("category", "sponsored", "certified")
_YES, _NO = ("o", "예", "네", "협찬", "유료", "참"), ("x", "아니오", "아니요", "없음", "거짓", "-")
_SPONSORSHIP = re.compile(r"(?:유료|광고)?협찬(?:여부|유무|광고)?")
_JSON = re.compile(r"""\s*(?:\{\s*["']|\[\s*[{"])""")


def _certifications(given: Any) -> Any:
    if given is None or isinstance(given, bool):
        return [EVERY_CERTIFICATION] if given else []
    return [given] if isinstance(given, str) else given


def _category(given: Any) -> Any:
    name = given.strip().lower() or None if isinstance(given, str) else given
    return {"화장품": "cosmetics", "식품": "food"}.get(name, name) if isinstance(name, str) else name


def _yes_or_no(given: Any) -> Any:
    word = squeezed(given) if isinstance(given, str) else given
    return word in _YES if word in (*_YES, *_NO) else word


class CopyLine(BaseModel):
    id: str | int
    text: Annotated[str, StringConstraints(pattern=r"\S")]
    category: Annotated[Category | None, BeforeValidator(_category)] = None
    sponsored: Annotated[bool, BeforeValidator(_yes_or_no)] = False
    certified: Annotated[list[str], BeforeValidator(_certifications)] = []
    # For the task: "pass", or anything else for copy that must be stopped.
    expect: str | None = None
    kind: str = ""

    def violations(self, policies: Iterable[Policy]) -> list[Violation]:
        if len(self.text) > _LONGEST_COPY:
            raise InputError(f"{self.id}: longer than {_LONGEST_COPY:,} characters")
        product = Product(category=self.category, certified=list(filter(str.strip, self.certified)))
        return check_copy(self.text, product, self.sponsored, policies)


def field_named(name: str) -> str | None:
    """The field that a key or a column stands for, in any case and spacing."""
    key = re.sub(r"[\W_]", "", squeezed(name))
    return _FIELDS.get(key) or ("sponsored" if _SPONSORSHIP.fullmatch(key) else None)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        yield from (text for each in value for text in _strings(each))


def copy_line(pairs: Iterable[tuple[str, Any]], defaults: Mapping[str, Any], where: str) -> CopyLine:
    """Read a JSON object or a table's row. What has an unknown name may be copy too, and is put after the text.

    A misspelt fact is refused, since ignoring it could pass barred copy.
    """
    fields, texts, others = dict[str, Any](), list[str](), list[str]()
    for name, value in pairs:
        if (field := field_named(name)) is None:
            if meant := get_close_matches(squeezed(name), _FACTS, 1, 0.7):
                raise InputError(f"{where}: {name!r} is not read; name it {meant[0]!r}")
            others += map(as_read, _strings(value))
        elif field == "text":
            if value is not None and not isinstance(value, str):
                raise InputError(f"{where}: {name}: has to be text")
            texts += [as_read(value)] if value else []
        elif field in fields and field != "note":
            raise InputError(f"{where}: {field} is given twice")
        else:
            fields[field] = value
    return validate(CopyLine, {**defaults, **fields} | ({"text": "\n".join(texts + others)} if texts else {}), where)


def read_deck(path: Path) -> Deck | None:
    """Read a deck, or return None unless the file is JSON with slides."""
    text = read_plain(path)
    if not (text.lstrip().startswith("{") and re.search(r'"slides"\s*:', text)):
        return None
    return parse_json(Deck, text, path).beside(path.parent)


def _json_values(text: str, path: Path) -> Iterator[tuple[str, object]]:
    """Yield each value of JSON lines, one JSON document or an array, with its place. Objects are tuples of pairs."""
    decoder, space, place, line = json.JSONDecoder(object_pairs_hook=tuple), re.compile(r"\s*"), 0, 1
    while (gap := space.match(text, place)) and gap.end() < len(text):
        line += gap[0].count("\n")
        try:
            value, place = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}: line {line}: not valid JSON: {getattr(error, 'msg', 'too large')}") from error
        if isinstance(value, list):
            yield from ((f"{path}: item {number}", each) for number, each in enumerate(value, 1))
        else:
            yield f"{path}: line {line}", value
        line += text.count("\n", gap.end(), place)


def read_copy(path: Path, **defaults: Any) -> list[CopyLine]:
    """Read each JSON object or string as copy, or a whole text file as one piece. `defaults` fill in missing fields."""
    text = read_plain(path)
    if path.suffix.lower() not in (".jsonl", ".ndjson", ".json") and not _JSON.match(text):
        return [copy_line([("text", text)], {"id": path.name, **defaults}, str(path))]
    lines = []
    for number, (where, value) in enumerate(_json_values(re.sub(r"\r\n?", "\n", text), path), 1):
        if not isinstance(value, str | tuple):
            raise InputError(f"{where}: expected an object with `text`, or a string")
        lines.append(
            copy_line([("text", value)] if isinstance(value, str) else value, {"id": number, **defaults}, where)
        )
    if not lines:
        raise InputError(f"{path}: it holds no copy")
    return lines
