"""Any value, in any Korean spelling, passes against itself and fails against another."""

from decimal import ROUND_HALF_UP, Decimal

from hypothesis import assume, example, given
from hypothesis import strategies as st

from pallye_agent.checks.binding.sentences import split
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.prose import check_prose
from pallye_agent.contracts.evidence import Evidence

MYRIADS = (("조", 10**12), ("억", 10**8), ("만", 10**4), ("", 1))
FULL_WIDTH = str.maketrans("0123456789,.%", "０１２３４５６７８９，．％")


def in_myriads(value, group, gap=" "):
    parts = [(value // size % 10_000, name) for name, size in MYRIADS]
    return gap.join(group(part) + name for part, name in parts if part)


def in_places(part, digits="0123456789", one="1"):
    places = [(part // size % 10, name) for name, size in (("천", 1000), ("백", 100), ("십", 10), ("", 1))]
    return "".join((one if digit == 1 and name else digits[digit]) + name for digit, name in places if digit)


def in_decimals(value):
    name, size = next(myriad for myriad in MYRIADS if value >= myriad[1])
    return f"{(Decimal(value) / size).normalize():f}{name}"


SPELLINGS = [
    str,
    "{:,}".format,
    lambda value: f"{value:,}".translate(FULL_WIDTH),
    lambda value: in_myriads(value, str),
    lambda value: in_myriads(value, "{:,}".format, gap=""),
    lambda value: in_myriads(value, in_places),
    lambda value: in_myriads(value, lambda part: in_places(part, "영일이삼사오육칠팔구", "")),
    in_decimals,
]
amounts = st.builds(lambda digits, zeros: digits * 10**zeros, st.integers(10, 9_999_999), st.integers(0, 7))
spellings = st.sampled_from(SPELLINGS)
units = st.sampled_from(["원", " 원", "건", "명", " 달러"])
frames = st.sampled_from(
    ["매출은 {}입니다 [m1].", "- 지난주: **{}** [m1]", "7월 3일에는 {}였어요. [m1]", "| 합계 | {} | [m1] |"]
)
rates = st.builds(lambda hundredths: Decimal(hundredths) / 100, st.integers(1, 99_999))


def failures(answer, evidence):
    # 1조건 is read as a condition, and not as a trillion orders.
    assume("조건" not in answer + evidence)
    return [finding.failure for finding in check_prose(answer, CheckContext([Evidence(id="m1", text=evidence)], []))]


@given(amounts, spellings, spellings, units, frames)
@example(10**12, str, SPELLINGS[6], "원", "매출은 {}입니다 [m1].")
def test_an_amount_passes_against_itself(value, said, recorded, unit, frame):
    assert failures(frame.format(said(value) + unit), f"매출 {recorded(value)}{unit}") == []


@given(amounts, amounts, spellings, spellings, units, frames)
def test_an_amount_fails_against_another(value, other, said, recorded, unit, frame):
    last_place = 10 ** (len(str(value)) - len(str(value).rstrip("0")))
    assume(abs(value - other) > last_place / 2)
    assert failures(frame.format(said(value) + unit), f"매출 {recorded(other)}{unit}") == ["mental_arithmetic"]


@given(amounts, spellings, units)
def test_one_more_in_the_last_digit_fails(value, said, unit):
    assume(value % 10)
    assert failures(f"매출은 {said(value)}{unit}입니다 [m1].", f"매출 {value + 1:,}{unit}") == ["mental_arithmetic"]


@given(rates, st.integers(0, 2), st.sampled_from(["%", " %", "퍼센트", "프로", "％"]), st.sampled_from([-1, 1]))
def test_a_rate_passes_when_rounded_and_fails_one_digit_off(rate, digits, sign, direction):
    step = Decimal(10) ** -digits
    shown = rate.quantize(step, ROUND_HALF_UP)
    assert failures(f"클릭률은 {shown}{sign}입니다 [m1].", f"CTR {rate}%") == []
    off = shown + direction * step
    assume(off >= 0 and abs(off - rate) > step / 2)
    assert failures(f"클릭률은 {off}{sign}입니다 [m1].", f"CTR {rate}%") == ["mental_arithmetic"]


@given(rates, st.permutations(["%", "%p", "원", "건", "달러"]))
def test_the_same_number_in_another_unit_fails(value, units):
    assert failures(f"차이는 {value}{units[0]}입니다 [m1].", f"차이 {value}{units[1]}") == ["mental_arithmetic"]


@given(st.text(alphabet="0123456789,. 만억천조원%p~-+[]m배두일\n|:$K²٣", max_size=60))
@example("0m-10000")
def test_no_text_breaks_the_gate_and_an_answer_supports_itself(text):
    line = " ".join(text.replace("[", "").split())
    failures(text, text)
    assume(len(split(f"값 {line} 끝")) == 1)
    assert failures(f"값 {line} 끝 [m1]", f"값 {line} 끝") == []
