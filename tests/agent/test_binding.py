"""Each figure is bound to the fact of the metric, subject, period and direction that are named with it."""

import time
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pallye_agent.checks.binding.binder import bind
from pallye_agent.checks.binding.glossary import read_glossary
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.prose import check_prose
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.facts import LESS_VAT, WITH_VAT, Fact

REVIEW, VIDEO = "리뷰 모음", "250502_돈아껴_영상"
# Spend, clicks, conversions and revenue.
WEEKS = {
    ("m1", "2026-05-04", "2026-05-10"): {
        REVIEW: (900_000, 2000, 50, 2_700_000),
        VIDEO: (1_100_000, 1750, 55, 2_090_000),
    },
    ("m2", "2026-05-11", "2026-05-17"): {
        REVIEW: (1_029_600, 2400, 48, 2_574_000),
        VIDEO: (1_586_000, 2600, 52, 2_379_000),
    },
}


def facts_of(start, end, ads):
    for subject, (spend, clicks, orders, revenue) in (ads | {None: map(sum, zip(*ads.values(), strict=True))}).items():
        values = {"spend": spend, "revenue": revenue, "cpa": spend / orders, "cpc": spend / clicks}
        units = dict.fromkeys(values, "KRW") | {
            "clicks": "count",
            "conversions": "count",
            "cvr": "ratio",
            "roas": "ratio",
        }
        values |= {"clicks": clicks, "conversions": orders, "cvr": orders / clicks, "roas": revenue / spend}
        for metric, value in values.items():
            yield Fact(metric=metric, value=value, unit=units[metric], subject=subject, start=start, end=end)


EVIDENCE = [Evidence(id=name, text="", facts=facts_of(start, end, ads)) for (name, start, end), ads in WEEKS.items()]
RANGE = Fact(kind="forecast", metric="roas", low=1.62, high=2.15, unit="ratio", start="2026-05-25", end="2026-05-31")
EVIDENCE += [
    Evidence(id="a2", text="", facts=[RANGE]),
    Evidence(id="c1", text="", facts=[Fact(kind="goal", metric="roas", value=2.8, unit="ratio")]),
]


def findings(text, question="성과 어때?", today=date(2026, 5, 19), glossary=None):
    return check_prose(text, CheckContext(EVIDENCE, [question], glossary, today))


TABLE = "지난주 성과입니다 [m2].\n\n| 순위 | 소재 | CPA | 광고비(만 원) |\n|---|---|---|---|\n"
TABLE += "| 1 | 리뷰 모음 | {} | 103 |\n| 2 | 돈아껴 | {} | 158.6 |"
SIDEWAYS = "| 전체 | 5/4~10 | 5/11~17 | 증감 |\n|---|---|---|---|\n| 전환 | {} | {} | {} |\n\n[m1][m2]"


@pytest.mark.parametrize(
    ("sentence", "true", "false"),
    [
        ("지난주 리뷰 모음의 {}는 21,450원입니다 [m2].", "CPA", "CPC"),
        ("지난주 {} CPA는 21,450원입니다 [m2].", "리뷰", "돈아껴"),
        ("지난주 {}CPA는 26,156원입니다 [m2].", "", "돈아껴 영상 "),
        ("{} 리뷰 모음의 CPA는 2.1만 원입니다 [m1][m2].", "지난주", "지지난주"),
        ("{} 구매는 105건입니다 [m1][m2].", "5월 4일~10일", "5월 11~17일"),
        ("{} 구매는 100건입니다 [m2].", "지난주(5/11~17)", "지난주(5/4~10)"),
        ("CPA가 21,450원인 {}부터 보세요 [m2].", "리뷰 모음", "돈아껴"),
        ("돈아껴는 158만 6천 원을 {} [m2].", "썼습니다", "벌었습니다"),
        ("전체 CPA는 26,156원으로 {} [m1][m2].", "올랐습니다", "내렸습니다"),
        ("전체 CPA가 전주보다 37.3% {}됐습니다 [m1][m2].", "악화", "개선"),
        ("리뷰 모음의 CPA는 21,450원으로 돈아껴(30,500원)보다 {} [m2].", "낮습니다", "높습니다"),
        ("CPA는 리뷰 21,450원, 돈아껴 30,500원으로 돈아껴가 {} [m2].", "비쌉니다", "쌉니다"),
        ("리뷰 모음 CPA: {} [m1][m2]", "18,000원 → 21,450원", "21,450원 → 18,000원"),
        ("구매가 {} 바뀌었습니다 [m1][m2].", "105건에서 100건으로", "100건에서 105건으로"),
        ("리뷰 모음과 돈아껴의 구매는 각각 {}입니다 [m2].", "48건, 52건", "52건, 48건"),
        ("**{}**\n- CPA 30,500원 [m2]\n- 구매 52건 [m2]", "돈아껴 영상", "리뷰 모음"),
        (TABLE.format("{}", "30,500원"), "21,450원", "18,000원"),
        (SIDEWAYS.format("{}", "100", "-4.8%"), "105", "55"),
        (SIDEWAYS.format("105", "100", "{}"), "-4.8%", "+4.8%"),
        ("전체 전환율은 전주보다 0.8{} 내렸습니다 [m1][m2].", "%p", "%"),
        ("돈아껴가 광고비의 {}를 차지합니다 [m2].", "60.6%", "52%"),
        ("돈아껴의 CPA는 리뷰 모음의 {}입니다 [m2].", "1.42배", "1.69배"),
        ("지난주 하루 평균 광고비는 {}입니다 [m2].", "373,657원", "2,615,600원"),
        ("5월 4일~17일 구매는 {}입니다 [m1][m2].", "205건", "100건"),
        ("리뷰 모음을 빼면 지난주 ROAS는 {}입니다 [m2].", "150%", "250%"),
        ("지난주 ROAS는 189.4%로 목표보다 {} 낮습니다 [m2].", "90.6%p", "40.5%p"),
        ("지난주 ROAS는 목표 280%를 {} [m2].", "밑돌았습니다", "넘었습니다"),
        ("다음 주 ROAS는 {}로 예상됩니다 [a2].", "162%~215%", "215%"),
        ("지난주 전체 CPA는 26,156원입니다 {}.", "[m2]", "[m1]"),
        ("돈아껴는 목표와의 차이가 {}로 더 큽니다 [m2].", "130%p", "30%p"),
        ("구매 수가 목표라면: CPA가 21,450원인 {}이 낫습니다 [m2].", "리뷰 모음", "돈아껴 영상"),
        ("15일에 넣은 리뷰 모음(CPA {})이 좋습니다 [m2].", "21,450원", "30,500원"),
        ("돈아껴는 전환이 52건이고 리뷰 모음보다 {} [m2].", "적다고 하기는 어렵습니다", "적습니다"),
        ("{} 186개입니다 [m2].", "생략된 소재는", "지난주 판매는"),
        ("리뷰 모음은 구매 48건으로 두 소재 중 가장 {} [m2].", "적습니다", "많습니다"),
        ("ROAS 1위는 {}입니다 [m2].", "250%인 리뷰 모음", "150%인 돈아껴"),
        ("두 소재 모두 지난주 CPA가 {}을 넘었습니다 [m2].", "2만 원", "2만 5천 원"),
        ("ROAS는 2주 연속 {}를 넘었습니다 [m1][m2].", "180%", "200%"),
        ("리뷰 모음은 {}로 목표를 달성했습니다 [m1][m2].", "지지난주 ROAS 300%", "지난주 ROAS 250%"),
        ("전체 CPA는 19,048원에서 26,156원으로, 내린 {} [m1][m2].", "흔적은 없습니다", "모습입니다"),
        ("두 주를 합치면 구매는 {}입니다 [m1][m2].", "205건", "215건"),
        ("5월 4일~10일만 보면 구매는 {}입니다 [m1][m2].", "105건", "100건"),
        ("5월 4일 주와 비교하면 지난주 구매는 5건 {} [m1][m2].", "줄었습니다", "늘었습니다"),
        ("지난주 광고비 1만 원당 매출은 약 {}입니다 [m2].", "1만 9천 원", "2만 4천 원"),
        ("돈아껴는 전체 클릭 5,000회 가운데 {}를 냈습니다 [m2].", "2,600회", "2,400회"),
        ("{} 구매는 100건입니다 [m2].", "5월 둘째 주", "1월"),
        ("리뷰 모음의 ROAS는 돈아껴의 {}입니다 [m2].", "1.67배", "2.5배"),
        ("지난주 ROAS는 239.5%에서 189.4%로 {}가 됐습니다 [m1][m2].", "0.79배", "0.5배"),
        ("지난주 광고비의 {}가 돈아껴에 들어갔고 리뷰 모음은 그보다 적습니다 [m2].", "61%", "52%"),
        ("클릭 {}에 한 번꼴로 구매가 나옵니다 [m2].", "50번", "20번"),
        ("### {}\n- 구매 100건 [m1][m2]", "5월 11일~17일", "5월 4일~10일"),
        (
            "합하면 {}입니다 [m1][m2].\n- 지난주 리뷰 48건\n- 지지난주 돈아껴 55건\n- 지난주 돈아껴 52건",
            "155건",
            "156건",
        ),
        ("리뷰 모음의 CPA는 21,450원으로 전체(26,156원)나 돈아껴(30,500원)보다 {} [m2].", "낮습니다", "높습니다"),
        ("돈아껴를 보겠습니다. 이 광고의 매출은 {}입니다 [m2].", "2,379,000원", "2,574,000원"),
        ("구매 한 건을 얻는 데 {}이 든 셈입니다 [m2].", "26,156원", "49,530원"),
        ("클릭은 리뷰 2,400회, 돈아껴 {}이고 전환은 비슷합니다 [m2].", "2,600회", "52회"),
        (
            "- 리뷰 CPA 21,450원 [m2]\n- 돈아껴 CPA 30,500원 [m2]\n\n이 중 CPA가 가장 낮은 건 {}입니다 [m2].",
            "리뷰 21,450원",
            "돈아껴 30,500원",
        ),
        ("두 소재를 합친 구매는 {}입니다 [m2].", "100건", "52건"),
        ("CPA가 문제입니다 [m2]. 리뷰는 {}, 돈아껴는 1,586,000원을 썼습니다 [m2].", "1,029,600원", "2,574,000원"),
        ("5/4~5/10만 보면 구매는 {}입니다 [m1][m2].", "105건", "100건"),
        ("다음 7일(5/25~5/31) ROAS는 {}로 예상됩니다 [a2].", "162%~215%", "162%~280%"),
        ("광고비 1, 2위인 두 소재의 구매는 {}입니다 [m2].", "100건", "105건"),
        ("릴스 예산 30% 감액{}", " [plan]", ""),
        ("학습에는 전환이 약 50건 필요합니다{}.", " [general]", ""),
        ("지난주 CPA는 {}이니 예산을 30% 줄이세요 [m2][plan].", "26,156원", "19,000원"),
    ],
)
def test_a_true_statement_passes_and_its_false_twin_is_stopped(sentence, true, false):
    assert findings(sentence.format(true)) == []
    assert findings(sentence.format(false))


@pytest.mark.parametrize(
    "text",
    [
        "하루 3만 원 정도만 옮겨 보세요 [plan].",
        "다음 주 목표(280%) 달성은 어려울 것 같습니다.",
        "지난주 실적이 189.4%로 이 예상 범위 안에 있어요 [m2][a2].",
        "소재 3개를 주 2회, 2주 동안 돌려 보세요.",
        "지난주 성과입니다 [m2].\n- 광고비 2,615,600원\n- 구매 100건",
    ],
)
def test_natural_answers_pass(text):
    assert findings(text) == []


def test_a_finding_says_what_the_figure_really_is():
    [found] = findings("지난주 리뷰 모음의 CPA는 30,500원입니다 [m2].")
    assert f"이 값은 ‘{VIDEO}’의 2026년 5월 11일~17일 CPA 30,500원 [m2]" in found.message
    assert f"가리키는 값은 ‘{REVIEW}’의 2026년 5월 11일~17일 CPA 21,450원 [m2]" in found.message


def test_a_spend_that_is_given_both_ways_keeps_its_vat_basis():
    facts = [Fact(metric="spend", value=v, unit="KRW", basis=b) for v, b in ((1100, WITH_VAT), (1000, LESS_VAT))]
    ctx = CheckContext([Evidence(id="m1", text="", facts=facts)], [])
    assert check_prose("광고비는 부가세를 포함해 1,100원입니다 [m1].", ctx) == []
    assert "부가세 기준" in check_prose("광고비는 부가세를 빼고 1,100원입니다 [m1].", ctx)[0].message


def test_the_question_names_what_the_answer_leaves_out():
    assert findings("189.4%입니다 [m1][m2].", "지난주 로아스?") == []
    assert findings("239.5%입니다 [m1][m2].", "지난주 로아스?")
    assert findings("26,156원입니다 [m2].", "리뷰 모음 CPA 얼마?")


def test_the_users_figure_may_be_repeated_and_not_passed_off_as_measured():
    question = "자사몰은 구매 71건이던데"
    assert findings("자사몰 구매는 71건이고 메타 구매는 100건입니다 [m2].", question) == []
    assert findings("지난주 구매는 71건입니다 [m2].", question)


def test_with_no_date_the_latest_week_is_last_week_or_this_week_but_not_both():
    assert findings("지난주 구매는 100건입니다 [m1][m2].", today=None) == []
    assert findings("구매는 지난주 105건, 이번 주 100건입니다 [m1][m2].", today=None) == []
    assert findings("지난주 구매는 105건입니다 [m1][m2].", today=None)


def test_a_team_adds_its_own_words(tmp_path):
    path, wrong = tmp_path / "glossary.yaml", "리뷰 모음의 전단가는 429원입니다 [m2]."
    path.write_text(
        f"format: 1\nmetrics: {{cpa: {{names: [전단가]}}}}\nsubjects: {{{VIDEO}: [절약편]}}", encoding="utf-8"
    )
    assert not findings(wrong)
    assert findings(wrong, glossary=read_glossary(path))
    assert findings("절약편의 전단가는 30,500원입니다 [m2].", glossary=read_glossary(path)) == []
    path.write_text("format: 1\nwords: {upp: [떡상]}", encoding="utf-8")
    with pytest.raises(InputError, match=r"words\.upp"):
        read_glossary(path)


WORDS = "리뷰 돈아껴 전체 CPA 구매 지난주 전주 5/11~17 13월 0일 2월30일 9999-12-31 각각"
WORDS += " 보다 에서 → ( ) | \n - , 올랐 21,450원 48건 12% 0 두 배 절반 목표 뺀 [m2] [plan] **"


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=25), st.sampled_from(["", " "]), st.booleans())
def test_no_text_breaks_binding_and_each_binding_marks_its_figure(words, joint, dated):
    text = joint.join(words)
    for checked in bind(text, CheckContext(EVIDENCE, [text], today=date(2026, 5, 19) if dated else None)):
        spans = [checked.passage.span_of(claim.token) for claim, _ in checked.outcomes]
        assert [text[start:end].replace("*", "") for start, end in spans] == [
            c.figure.text for c, _ in checked.outcomes
        ]


@pytest.mark.parametrize(
    "unit",
    ["리뷰 CPA 21,450원 [m2]. ", "CPA 7원, ", "전주보다 3% ", "(", "| 48건 ", "- 리뷰 1건 [m2]\n", "5/4 ", "리뷰와 "],
)
@pytest.mark.slow
def test_the_cost_of_an_answer_grows_with_its_length_alone(unit):
    def seconds(count):
        started = time.process_time()
        findings(f"{unit * count}[m2]")
        return time.process_time() - started

    assert seconds(4000) < 30 * max(seconds(400), 0.02)
