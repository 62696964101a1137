"""Finding the numbers in Korean text, and deciding whether one states a value."""

import math
import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pallye_agent.checks.binding.finder import Finder, blanked
from pallye_agent.contracts.facts import CODE_CURRENCIES
from pallye_agent.contracts.printing import RATES

# The rest are currency codes. `other` is a unit of something that no tool measures, such as 3초 or 2주.
_SPELLINGS = {
    "point": r"(?:%|퍼센트|프로) ?(?:[pP](?![A-Za-z])|포인트|pt|pp)|pp|포인트",
    "percent": r"%|퍼센트|프로(?![모필그젝틴])|퍼(?![널포스])",
    "multiple": r"배(?![송너경포정치분달])|[x×](?![A-Za-z\d]| \d)",
    "count": r"건(?!강)|명|회(?![차원사])|번(?!째)|개(?![월년국선])",
    "KRW": r"원|KRW|₩",
    "USD": r"달러|불(?![가과만안필])|USD|\$",
    "cent": r"센트",
    "EUR": r"유로|EUR|€",
    "JPY": r"엔|JPY|¥",
    "GBP": r"파운드|GBP|£",
    "INR": r"루피|INR|₹",
    "code": "|".join(CODE_CURRENCIES),
}
UNIT = "|".join(_SPELLINGS.values())
# 일 is also the copula, as in "3.2일 겁니다".
_OTHER_UNIT = (
    r"개월|단계|가지|분기|번째|일(?! ?(?:것|겁|거[예에]|듯))"
    r"|[년월주시분초세대차위등장종안컷줄자편박살호팩병봉매곳A-Za-z]"
)

_PLACES = {"십": 10, "백": 100, "천": 1000}
_MYRIADS = {"만": 10**4, "억": 10**8, "조": 10**12, "K": 1000, "k": 1000, "M": 10**6}
_SINO = {digit: value for value, digit in enumerate("일이삼사오육칠팔구", 1)}
_SINO_DIGIT = f"[{''.join(_SINO)}]"
_NATIVE = {"두": 2, "세": 3, "네": 4, "다섯": 5, "여섯": 6, "일곱": 7, "여덟": 8, "아홉": 9, "열": 10}

_DIGITS = r"(?:\d{1,3}+(?:,\d{3}){1,8}(?!\d)|\d++)(?:\.\d++)?"
_SCALE = r"(?=[십백천만억조])(?:[십백천만억]|조(?![각건합])){1,3}"
_WRITTEN = (
    rf"{_DIGITS}(?:{_SCALE}(?: ?{_DIGITS}{_SCALE}){{0,6}}(?: ?{_DIGITS}(?=여? ?(?:{UNIT})|(?![\w.,])))?"
    rf"| {_SCALE}(?= ?(?:{UNIT}))|[KkM](?![A-Za-z]))?"
)
# 조 needs a numeral before it, since 조원 is a member of a team.
_SPOKEN_PLACE = rf"{_SINO_DIGIT}?[십백천만억]{{1,2}}|(?:{_SINO_DIGIT}|(?<=[십백천]))조"
_SPOKEN = (
    rf"(?<![가-힣\d])(?:(?:(?:{_SPOKEN_PLACE}) ?){{1,12}}{_SINO_DIGIT}?"
    rf"(?= ?(?:원(?![하래칙])|달러|불(?![가과만안필])|퍼센트|건|명|배(?![송너경포정치분달])))"
    rf"|(?:{'|'.join(_NATIVE)})(?= ?(?:배(?![송너경포정치분달])|건(?![강너]))))"
)
_FIRST_SYLLABLES = f"십백천만억{''.join(_SINO)}{''.join(word[0] for word in _NATIVE)}"
_LAST_SYLLABLES = f"십백천만억조{''.join(_SINO)}{''.join(word[-1] for word in _NATIVE)}"
# What every number holds, wherever its word begins.
SIGN_OF_A_NUMBER = re.compile(rf"[\d절토{_LAST_SYLLABLES}](?:(?<=\d)|[반막]| {{0,2}}[원달불퍼건명배])")
# Put after a first digit, it passes over 1,200 and 12원 and 1.2%, which begin no date.
NOT_AN_AMOUNT = r"(?!(?<=\d)\d*+(?:,\d\d|[원건회명]|(?:\.\d++)?%(?!\d)))"
_NUMBER = Finder(
    rf"[-+▲▼△▽↑↓$₩€¥£₹UKE\d절반{_FIRST_SYLLABLES}](?<![가-힣][{_FIRST_SYLLABLES}])",
    r"(?:(?P<half>절반|반 ?토막)|(?P<whole>\d{1,2}+)분의 ?(?P<part>\d{1,2})"
    r"|(?:(?P<ten>10) ?[번회건명] 중 ?(?P<of_ten>\d)"
    r"|(?P<every>\d{1,4}+) ?[번회건명](?:에|당| 중) ?[한1](?= ?.꼴)) ?[번회건명]"
    r"|(?:(?<![\w%)])(?P<sign>[-+]|[▲▼△▽↑↓] ?))?(?P<currency>[$₩€¥£₹]|(?:USD|KRW|EUR) ?)?"
    rf"(?P<amount>{_WRITTEN}|{_SPOKEN})(?P<odd>여)?(?: ?(?P<unit>{UNIT})|(?P<other>{_OTHER_UNIT}))?)",
)
_TOKEN = re.compile(r"[\d,.]+|\S")
_NOT_A_QUANTITY = Finder(
    rf"[h\d](?<![\d.,]\d){NOT_AN_AMOUNT}",
    r"https?://\S++"
    r"|(?:(?:19|20)?\d\d[-./] ?\d\d?[-./] ?\d\d?(?:\.? ?~ ?(?:\d\d?[-./] ?)?\d\d?(?![\d%]))?"  # dates
    r"|(?:19|20)\d\d-\d\d|0\d[-.]\d\d|\d\d?\.\d\d?\.?(?= ?\([월화수목금토일]\))"
    r"|\d(?=(?:[,·] ?\d){1,3}[위등])"  # 1, 2위
    r"|\d{1,4}(?:[:/+x×]\d{1,4}){1,3})"  # 8/12, 9:16, 1+1, 1080x1920
    r"(?![\d%]|[,.]\d)",
)
_RANGE_LINK = re.compile(r" ?[~-] ?")
_WORDED_LINK = re.compile(r" ?(?:에서|부터|과|와) ?")
_BETWEEN = re.compile(" ?(?:사이|범위)")
_IN_A_NAME = re.compile(r"(?:[A-Za-z_#]|(?<![가-힣])제)$")
_NEAR = 0.85
_FRACTION_STEP = 0.15

Hedge = Literal["exact", "about", "over", "just_over", "under", "near"]


@dataclass(slots=True)
class Figure:
    text: str
    start: int
    end: int
    value: float
    # The place of the last digit shown: 1,000 for "1.2만".
    step: float
    unit: str
    sign: int = 0
    hedge: Hedge = "exact"
    # For an end of a range: -1 for the first, and 1 for the second.
    ranged: int = 0
    # 절반, 3분의 1 and 80번에 한 번꼴, which are turns of speech as often as figures.
    fraction: bool = False

    @property
    def is_plain_integer(self) -> bool:
        return self.unit == "bare" and self.text.isdigit() and self.value < 10_000

    @property
    def is_precise(self) -> bool:
        """Whether it has digits enough that it would seldom equal a fact by chance."""
        return self.step * 100 < self.value

    @property
    def limits(self) -> tuple[float, float]:
        """The lowest and the highest value that this figure can stand for, given its rounding and its hedge."""
        value, step = self.value, self.step if self.hedge == "exact" else _loosened(self.value, self.step)
        half = step / 2 + 4 * math.ulp(value) + step * 1e-9
        if self.hedge == "exact":
            return value - half, value + half
        # In "전체 0.61%에 못 미친다" the figure is itself a rounded value.
        slack = self.step * (0.5 if self.step < 1 else 1e-9)
        match self.hedge:
            case "over":
                return value - slack, math.inf
            case "under":
                return 0, value + slack
            case "just_over":
                return value, value + max(step, _last_place(value, step) if value % 10 == 0 else 0)
            case "near":
                return min(value * _NEAR, value - half), value + half
        return value - half, value + half

    def states(self, value: float, scales: tuple[float, ...] = (1,)) -> bool:
        low, high = self.limits
        return any(low <= abs(value) * scale <= high for scale in scales)

    def restates(self, source: "Figure") -> bool:
        """Whether this figure equals `source`, at the precision that this one shows."""
        return self.sign * source.sign >= 0 and self.states(source.value, conversions(source.unit, self.unit))


@cache
def conversions(source: str, target: str) -> tuple[float, ...]:
    """The factors by which a figure written in one unit may be written in another."""
    same = (1.0,) if source == target or "bare" in (source, target) else ()
    if target == "percent" and source in ("multiple", "bare"):
        return (*same, 100.0)
    if source == "percent" and target in ("multiple", "bare"):
        return (*same, 0.01)
    return same


@cache
def scales(fact_unit: str, written: str, difference: bool = False) -> tuple[float, ...]:
    """The factors by which a fact's value may be written in a unit. A difference of rates is in points."""
    if fact_unit in RATES:
        hundredths = "point" if difference else "percent"
        return {hundredths: (100.0,), "multiple": (1.0,), "bare": (1.0, 100.0)}.get(written, ())
    return (1.0,) if written in (fact_unit, "bare") else ()


def _last_place(value: float, step: float) -> float:
    while value >= step * 10 and round(value / step) % 10 == 0:
        step *= 10
    return step


def _loosened(value: float, step: float) -> float:
    """Return `step` widened over trailing zeros, as in "약 12,000원", keeping at least two significant digits."""
    while value >= step * 100 and round(value / step) % 10 == 0:
        step *= 10
    return step


def _digits(text: str) -> tuple[float, float]:
    digits = text.replace(",", "")[:40]
    return float(digits), 10.0 ** (digits.find(".") + 1 - len(digits)) if "." in digits else 1.0


def amount_of(text: str) -> tuple[float, float]:
    """Return the value of a written amount such as "3억 2천만", and the place of its last digit."""
    if text.isascii() and text[-1].isdigit():
        return _digits(text)
    if text in _NATIVE:
        return _NATIVE[text], 0.5
    total = section = number = 0.0
    step = 1.0
    for token in _TOKEN.findall(text):
        if token in _PLACES:
            step = (step if number else 1) * _PLACES[token]
            section, number = section + (number or 1) * _PLACES[token], 0
        elif token in _MYRIADS:
            step = (step if section + number else 1) * _MYRIADS[token]
            total += (section + number or int(text[0] == token)) * _MYRIADS[token]
            section = number = 0
        else:
            number, step = _digits(str(_SINO.get(token, token)))
    return total + section + number, step


@cache
def unit_spelled(spelling: str) -> str:
    unit = next(unit for unit, pattern in _SPELLINGS.items() if re.fullmatch(pattern, spelling))
    return spelling if unit == "code" else unit


def _read(match: re.Match[str]) -> Figure:
    start, end = match.span()
    _, whole, part, ten, of_ten, every, signed, currency, amount, odd, spelling, other = match.groups()
    if not amount:
        share = int(part or of_ten or 1) / max(1, int(whole or ten or every or 2))
        return Figure(match[0], start, end, share * 100, share * 200 * _FRACTION_STEP, "percent", fraction=True)
    unit = unit_spelled(spelling or currency.strip()) if spelling or currency else "other" if other else "bare"
    if unit == "bare" and _IN_A_NAME.search(match.string, max(0, start - 2), start):
        unit = "other"
    sign = 0 if not signed else 1 if signed[0] in "+▲△↑" else -1
    value, step = amount_of(amount.strip())
    if unit == "cent":
        value, step, unit = value / 100, step / 100, "USD"
    return Figure(match[0], start, end, value, step, unit, sign, "just_over" if odd else "exact")


def _join(first: Figure, second: Figure, text: str) -> None:
    """If two figures form a range, mark them and share the unit and scale that one gives: "1.2~1.5%", "3~5만 원"."""
    if _RANGE_LINK.fullmatch(text, first.end, second.start):
        if first.unit == "bare":
            scale = re.search(_SCALE, second.text)
            factor = amount_of(scale[0])[0] if scale and not re.search(_SCALE, first.text) else 1
            if first.value * factor <= second.value:
                first.value, first.step = first.value * factor, first.step * factor
            first.unit = second.unit
        elif second.unit == "bare":
            second.unit = first.unit
    elif not (_WORDED_LINK.fullmatch(text, first.end, second.start) and _BETWEEN.match(text, second.end)):
        return
    first.ranged, second.ranged = -1, 1


def numbers(text: str) -> list[Figure]:
    """Every number in one line of normalised text."""
    if others := _NOT_A_QUANTITY.find(text):
        text = blanked(text, [match.span() for match in others], "·")
    found: list[Figure] = []
    for match in _NUMBER.find(text):
        figure = _read(match)
        if found and figure.start - found[-1].end < 5:
            _join(found[-1], figure, text)
        found.append(figure)
    return found
