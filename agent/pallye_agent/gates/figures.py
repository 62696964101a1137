"""Finding the numbers in Korean text, and deciding when two of them are the same figure."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from typing import Literal

from pallye_agent.gates import korean

Unit = Literal["percent", "point", "multiple", "count", "KRW", "USD", "EUR", "JPY", "GBP", "INR", "bare", "other"]

_SPELLINGS: dict[Unit, str] = {
    "point": r"(?:%|퍼센트|프로) ?(?:[pP](?![A-Za-z])|포인트|pt|pp)|pp|포인트",
    "percent": r"%|퍼센트|프로(?![모필그젝틴])|퍼(?![널포스])",
    "multiple": r"배(?![송너경포정치분달])|[x×](?![A-Za-z\d])",
    "count": r"건(?!강)|명|회(?![차원사])|번(?!째)|개(?![월년국선])",
    "KRW": r"원|KRW|₩",
    "USD": r"달러|불(?![가과만안필])|USD|\$",
    "EUR": r"유로|EUR|€",
    "JPY": r"엔|JPY|¥",
    "GBP": r"파운드|GBP|£",
    "INR": r"루피|INR|₹",
}
_UNITS = {unit: re.compile(spelling) for unit, spelling in _SPELLINGS.items()}
_UNIT = "|".join(_SPELLINGS.values())
# 일 is also the copula, as in "3.2일 겁니다".
_OTHER_UNIT = r"개월|단계|가지|일(?! ?(?:것|겁|거[예에]|듯))|[년월주시분초세대차위장종안컷줄자편박살호팩병봉매A-Za-z]"

_PLACES = {"십": 10, "백": 100, "천": 1000}
_MYRIADS = {"만": 10**4, "억": 10**8, "조": 10**12, "K": 1000, "k": 1000, "M": 10**6}
_SINO = {digit: value for value, digit in enumerate("일이삼사오육칠팔구", 1)}
_SINO_DIGIT = f"[{''.join(_SINO)}]"
_NATIVE = {"두": 2, "세": 3, "네": 4, "다섯": 5, "여섯": 6, "일곱": 7, "여덟": 8, "아홉": 9, "열": 10}

_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,8}(?!\d)|\d++)(?:\.\d++)?"
_SCALE = r"(?:[십백천만억]|조(?![각건합])){1,3}"
_WRITTEN = (
    rf"{_DIGITS}(?:{_SCALE}(?: ?{_DIGITS}{_SCALE}){{0,6}}(?: ?{_DIGITS}(?= ?(?:{_UNIT})|(?![\w.,])))?"
    rf"| {_SCALE}(?= ?(?:{_UNIT}))|[KkM](?![A-Za-z]))?"
)
# 조 needs a numeral before it, since 조원 is a member of a team.
_SPOKEN_PLACE = rf"{_SINO_DIGIT}?[십백천만억]{{1,2}}|(?:{_SINO_DIGIT}|(?<=[십백천]))조"
_SPOKEN = (
    rf"(?<![가-힣\d])(?:(?:(?:{_SPOKEN_PLACE}) ?){{1,12}}{_SINO_DIGIT}?"
    rf"(?= ?(?:원(?![하래칙])|달러|퍼센트|건|명|배(?![송너경포정치분달])))"
    rf"|(?:{'|'.join(_NATIVE)})(?= ?배(?![송너경포정치분달])))"
)
_NUMBER = re.compile(
    # What a number can start with. It spares trying the rest at every syllable.
    rf"(?=[-+▲▼△▽$₩€¥£₹UKE\d십백천만억{''.join(_SINO)}{''.join(word[0] for word in _NATIVE)}])"
    r"(?:(?<![\w%)])(?P<sign>[-+▲▼△▽]))?(?P<currency>[$₩€¥£₹]|(?:USD|KRW|EUR) ?)?"
    rf"(?P<amount>{_WRITTEN}|{_SPOKEN})(?: ?(?P<unit>{_UNIT})|(?P<other>{_OTHER_UNIT}))?"
)
_TOKEN = re.compile(r"[\d,.]+|\S")
_NOT_A_QUANTITY = re.compile(
    r"https?://\S++"
    r"|(?=\d)(?<![\d.,])(?:(?:19|20)?\d\d[-./] ?\d\d?[-./] ?\d\d?(?:\.? ?~ ?(?:\d\d?[-./] ?)?\d\d?(?![\d%]))?"  # dates
    r"|(?:19|20)\d\d-\d\d|0\d[-.]\d\d|\d\d?\.\d\d?\.?(?= ?\([월화수목금토일]\))"
    r"|\d{1,4}(?:[:/+x×]\d{1,4}){1,3})"  # 8/12, 9:16, 1+1, 1080x1920
    r"(?![\d%]|[,.]\d)"
)
_DOTTED_DAYS = re.compile(r"(?:1[0-2]|[1-9])\.(?:3[01]|[012]?\d)")
_RANGE_LINK = re.compile(r" ?[~-] ?")
_WORDED_LINK = re.compile(r" ?(?:에서|부터|→|->|과|와|, |대|vs\.?) ?")
_NAME_PREFIX = re.compile(r"(?:[A-Za-z_#]|(?<![가-힣])제)$")
_LATIN_WORD = re.compile(r"[A-Za-z] $")
_VALUE_SLOT = re.compile(r"[:=|] ?\"?$")
_WINDOW = 24
# No plan counts this many posts or creatives.
_LARGEST_PLAN_COUNT = 99


# Not frozen, which would triple the cost of making one.
@dataclass(slots=True)
class Figure:
    text: str
    start: int
    end: int
    value: Decimal
    # The place of the last digit shown: 1,000 for "1.2만".
    step: Decimal
    unit: Unit
    direction: int = 0
    measured: bool = True
    hedged: bool = False
    # The other end, when this figure closes a range.
    low: "Figure | None" = None

    def restates(self, source: "Figure") -> bool:
        """Whether this is `source` at the precision that this one shows."""
        if self.direction * source.direction < 0:
            return False
        step = _loosened(self.value, self.step) if self.hedged else self.step
        scales = _conversions(source.unit, self.unit)
        return bool(scales) and any(abs(self.value - source.value * scale) * 2 <= step for scale in scales)


@cache
def _conversions(source: Unit, target: Unit) -> tuple[Decimal, ...]:
    same = (Decimal(1),) if source == target or "bare" in (source, target) else ()
    if target == "percent" and source in ("multiple", "bare"):
        return (*same, Decimal(100))
    if source == "percent" and target in ("multiple", "bare"):
        return (*same, Decimal("0.01"))
    return same


@cache
def _place(decimals: int) -> Decimal:
    return Decimal(10) ** -decimals


def _digits(text: str) -> tuple[Decimal, Decimal]:
    digits = text.replace(",", "")[:40]
    # The plus rounds it to the precision that arithmetic on it will have.
    return +Decimal(digits), _place(len(digits.partition(".")[2]))


def _amount(text: str) -> tuple[Decimal, Decimal]:
    """The value of "3억 2천만", and the place of its last digit."""
    if text[-1].isdigit() and _TOKEN.fullmatch(text):
        return _digits(text)
    if text in _NATIVE:
        return Decimal(_NATIVE[text]), Decimal(1)
    total = section = number = Decimal(0)
    step = Decimal(1)
    for token in _TOKEN.findall(text):
        if token in _PLACES:
            step = (step if number else Decimal(1)) * _PLACES[token]
            section, number = section + (number or 1) * _PLACES[token], Decimal(0)
        elif token in _MYRIADS:
            step = (step if section + number else Decimal(1)) * _MYRIADS[token]
            total += (section + number or int(text[0] == token)) * _MYRIADS[token]
            section = number = Decimal(0)
        else:
            number, step = _digits(str(_SINO.get(token, token)))
    return total + section + number, step


@cache
def _unit_spelled(spelling: str) -> Unit:
    return next(unit for unit, pattern in _UNITS.items() if pattern.fullmatch(spelling))


def _unit(match: re.Match[str]) -> Unit:
    if spelling := (match["unit"] or match["currency"] or "").strip():
        return _unit_spelled(spelling)
    return "other" if match["other"] else "bare"


def _is_measured(match: re.Match[str], value: Decimal, unit: Unit, before: str, after: str, proposal: bool) -> bool:
    if unit == "other" or (proposal and korean.STARTS_WITH_SETTING.match(after)):
        return False
    if unit == "bare":
        if korean.ENDS_IN_METRIC.search(before) or _VALUE_SLOT.search(before):
            return True
        named = _NAME_PREFIX.search(before) or (_LATIN_WORD.search(before) and match["amount"].isdigit())
        return not named and (not match["amount"].isdigit() or value >= 10_000)
    if unit == "count" and value <= _LARGEST_PLAN_COUNT:
        counts_results = match["unit"] in ("건", "명")
        if korean.ENDS_IN_FREQUENCY.search(before) or korean.ENDS_IN_PLANNED_THING.search(before):
            return counts_results and not proposal and bool(korean.NAMES_METRIC.search(before + after))
        return counts_results or bool(korean.ENDS_IN_METRIC.search(before) or korean.STARTS_WITH_METRIC.match(after))
    return not (unit == "percent" and value == 100 and korean.STARTS_WITH_CERTAINTY.match(after))


def _loosened(value: Decimal, step: Decimal) -> Decimal:
    """In "약 12,000원" the zeros only hold places. Two digits always count."""
    while value >= step * 100 and int(value / step) % 10 == 0:
        step *= 10
    return step


def _read(match: re.Match[str], proposal: bool) -> Figure:
    text, (start, end) = match.string, match.span()
    before, after = text[max(0, start - _WINDOW) : start], text[end : end + _WINDOW]
    value, step = _amount(match["amount"].strip())
    unit = _unit(match)
    hedged = bool(korean.ENDS_IN_HEDGE.search(before) or korean.STARTS_WITH_HEDGE.match(after))
    if match["sign"]:
        direction = 1 if match["sign"] in "+▲△" else -1
    else:
        direction = bool(korean.STARTS_WITH_RISE.match(after)) - bool(korean.STARTS_WITH_FALL.match(after))
    measured = _is_measured(match, value, unit, before, after, proposal)
    return Figure(match[0], start, end, value, step, unit, direction, measured, hedged)


def _join(first: Figure, second: Figure, text: str) -> tuple[Figure, Figure]:
    """Neighbours share what only one of them says: "1.2~1.5%", "3~5만 원", "클릭 120에서 350"."""
    link = text[first.end : second.start]
    is_range = bool(_RANGE_LINK.fullmatch(link))
    if not is_range and not _WORDED_LINK.fullmatch(link):
        return first, second
    if is_range and first.unit == "bare":
        dotted = all(_DOTTED_DAYS.fullmatch(end.text) for end in (first, second))
        if dotted and not korean.NAMES_METRIC.search(text, max(0, first.start - _WINDOW), first.start):
            return replace(first, measured=False, unit="other"), replace(second, measured=False, unit="other")
        scale = re.search(_SCALE, second.text)
        factor = _amount(scale[0])[0] if scale and not re.search(_SCALE, first.text) else Decimal(1)
        factor = factor if first.value * factor <= second.value else Decimal(1)
        measured = second.measured or (first.measured and second.unit == "bare")
        first = replace(
            first, value=first.value * factor, step=first.step * factor, unit=second.unit, measured=measured
        )
    elif is_range:
        first = replace(first, measured=second.measured and first.unit != "other")
    if first.measured and second.unit == first.unit and second.unit in ("bare", "count"):
        second = replace(second, measured=True)
    if is_range or (
        link.strip() in ("에서", "부터", "과", "와") and re.match(" ?(?:사이|범위)", text[second.end : second.end + 4])
    ):
        first = replace(first, hedged=first.hedged or second.hedged)
        second = replace(second, low=first, hedged=first.hedged)
    return first, second


def numbers(sentence: str) -> list[Figure]:
    """Every number in one normalised sentence, measured or not."""
    text = _NOT_A_QUANTITY.sub(lambda match: "·" * len(match[0]), sentence)
    proposal = bool(korean.PROPOSES.search(text))
    found: list[Figure] = []
    for match in _NUMBER.finditer(text):
        figure = _read(match, proposal)
        if found:
            found[-1], figure = _join(found[-1], figure, text)
        found.append(figure)
    return found


def measurements(sentence: str) -> list[Figure]:
    return [figure for figure in numbers(sentence) if figure.measured]
