import time

import pytest

from pallye_agent.checks.binding.sentences import remove
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.check import check
from pallye_agent.checks.prose import blank_answer, check_prose
from pallye_agent.contracts.evidence import Evidence, Forecast

RANGE = "2026-07-16(목)~2026-07-22(수) ROAS 183.0%~225.4%"
EVIDENCE = [
    Evidence(
        id="m1",
        tool="get_metrics",
        title="2026-07-06(월)~2026-07-12(일) 성과",
        text="Ad Video 82: 광고비 12,340원, 매출 320,000,000원, "
        "클릭 53,649회, 전환 12건, 클릭률 1.53%, ROAS 97.8%(0.978배)",
    ),
    Evidence(id="a1", tool="compare_periods", text="클릭률 2.03% → 1.01% (-1.02%p, -50.2%), CPA 2.04배"),
    Evidence(
        id="a2",
        tool="forecast_range",
        text=f"예상 범위: {RANGE}\n80% 범위",
        forecast=Forecast(metric="roas", start="2026-07-16", end="2026-07-22", low=1.83, high=2.254, summary=RANGE),
    ),
    Evidence(id="s1", tool="search_knowledge", text="얼음물 챌린지", stale="fatigued"),
    Evidence(id="s2", tool="search_knowledge", text="효과 범위: 클릭률 +10% ~ +25%"),
]


def failures(text, question="", warned=()):
    found = check_prose(text, CheckContext(EVIDENCE, [question]), warned)
    # With a workspace's check, every sentence is parsed in full, which must change nothing.
    parsed = CheckContext(EVIDENCE, [question], checks=[check("sentence")(lambda sentence: None)])
    assert check_prose(text, parsed, warned) == found
    return sorted({finding.failure for finding in found})


@pytest.mark.parametrize(
    "text",
    [
        "클릭률은 1.53%였습니다 [m1].",
        "클릭률은 1.5%였습니다. [m1] 다음 주에 다시 봅니다.",
        "광고비는 1.2만 원, 매출은 3억 2천만 원입니다 [m1].",
        "광고비는 약 12,000원입니다[m1].",
        "ROAS는 0.98입니다 [m1].",
        "클릭률이 2.03%에서 1.01%로 1.02%p 떨어졌습니다 [m1, a1].",
        "CPA가 두 배가 됐습니다 [a1].",
        "- 클릭률은 1.53%입니다. 낮은 편입니다 [m1].",
        "소재별 성과입니다 [m1].\n\n| 소재 | 전환 |\n|---|---|\n| Video 82 | 12 |",
        "주 3회, 2주 동안 소재 3개를 인플루언서 5명과 돌려 보세요.",
        "1. 첫 3초를 9:16으로 찍습니다.\n2) 2030 여성에게 1+1 행사를 알립니다.",
        "2026년 7월 6~12일, 7/13, 7.14(화), 2026.07.15, 7.6~7.12 자료입니다.",
        "SPF50+ 50ml 제품이고 2번 소재가 1위입니다.",
        "예산을 20% 줄이고 하루 5만 원씩 옮겨 보세요 [plan].",
        "사진 예산의 20%를 후기 영상으로 옮겨 보세요 [plan].",
        "테스트 결제를 1건 해 보세요.",
        "어제 전환 12건은 며칠 뒤 더 늘어날 것으로 보입니다 [m1].",
        "ROAS가 하한인 183%에 못 미치면 멈추면 될 것 같습니다 [a2].",
        "다음 주 ROAS는 약 180~230%로 예상합니다 [a2].",
        "100% 확신할 수는 없습니다.",
        "[광고] 표시를 [A안] 앞에 둡니다.",
        "다음 주 ROAS는 183.0%~225.4%로 예상됩니다 [a2].",
        "다음 주 ROAS는 183%에서 225% 사이일 겁니다 [a2].",
        "클릭률이 50.2% 떨어졌으니 소재를 바꾸면 나아질 겁니다 [a1].",
    ],
)
def test_a_sound_answer_passes(text):
    assert failures(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "클릭률은 1.53%였습니다.",
        "클릭률은 1.53%였습니다 [a1].",
        "클릭률은 1.53%였습니다. 전환은 12건입니다 [m1].",
        "클릭률은 1.54%였습니다 [m1].",
        "클릭률이 1.02% 떨어졌습니다 [a1].",
        "클릭률이 50.2% 올랐습니다 [a1].",
        "광고비는 12,000원입니다 [m1].",
        "광고비는 12,340달러입니다 [m1].",
        "전환율은 82%입니다 [m1].",
        "전환은 7건입니다 [m1].",
        "ROAS는 3입니다 [m1].",
        "클릭 120에서 350으로 늘었습니다 [m1].",
        "하루 30건씩 팔렸습니다 [m1].",
        "CPA가 세 배가 됐습니다 [a1].",
        "클릭률은 9\u200b.9\u200b%입니다 [m1].",
        "예산을 20% 늘렸습니다.",
        "전환율은 45% 늘리는 효과가 있었으니 해 보세요.",
        "전환율이 20%라 영상으로 옮겨 보세요.",
        "현재 예산 50만 원을 20% 늘리세요.",
        "소재별 성과입니다 [m1].\n\n| 소재 | 전환 |\n|---|---|\n| Video 82 | 13 |",
    ],
)
def test_a_figure_with_no_support_is_mental_arithmetic(text):
    assert failures(text) == ["mental_arithmetic"]


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("메타는 구매 80인데 자사몰은 51임", "메타의 80건과 자사몰의 51건은 기준이 다릅니다."),
        ("예산 300 더생김", "300만 원이 맞나요?"),
    ],
)
def test_the_users_own_figures_need_no_citation(question, text):
    assert failures(text, question) == []
    assert failures(text) == ["mental_arithmetic"]


@pytest.mark.parametrize("text", ["좋았습니다 [m9].", "좋았습니다 [m1, x2].", "좋았습니다 【m9】.", "좋았습니다 [3]."])
def test_an_id_that_no_tool_returned_is_fabricated(text):
    assert failures(text) == ["fabricated_evidence"]


@pytest.mark.parametrize(
    "text",
    [
        "다음 주 ROAS는 225.4%로 예상됩니다 [a2].",
        "다음 주에도 클릭률은 1.53%가 될 겁니다 [m1].",
        "다음 주 ROAS는 225%입니다 [a2].",
        "다음 주 예상 ROAS는 183%입니다 [a2].",
        "다음 주 클릭률은 10~25% 오를 것으로 보입니다 [s2].",
        "ROAS는 183.0%~225.4%로 예상됩니다 [a2].",
    ],
)
def test_a_forecast_needs_a_tools_range_and_a_period(text):
    assert failures(text) == ["point_forecast"]


def test_a_past_figure_that_equals_a_forecasts_end_is_no_forecast():
    ctx = CheckContext([*EVIDENCE, Evidence(id="m2", text="ROAS 183.0%")], [])
    assert check_prose("지난주 ROAS는 183.0%였습니다 [m2][a2].", ctx) == []


def test_a_stale_digest_may_be_cited_only_as_a_warning():
    assert failures("얼음물 챌린지를 보세요 [s1].") == ["stale_trend"]
    assert failures("얼음물 챌린지는 늦었습니다 [s1].", warned=["s1"]) == []


@pytest.mark.parametrize(
    "text",
    ['{"name": "get_metrics", "arguments": {}}', "<tool_call>조회</tool_call>", 'get_metrics(campaign="a")'],
)
def test_a_tool_call_written_as_text_is_a_format_failure(text):
    assert failures(text) == ["format_failure"]


@pytest.mark.parametrize("text", ["", " \n", "\u200b\u3164", "... [m1]"])
def test_blank_answers(text):
    assert [finding.failure for finding in blank_answer(text, CheckContext(EVIDENCE, []))] == ["blank_answer"]


def test_withholding_takes_out_the_failing_sentence_and_no_other():
    text = "요약입니다. 전환은 7건입니다 [m1]. 클릭률은 1.53%입니다 [m1].\n- ROAS 5배\n- 끝"
    failed = {finding.quote for finding in check_prose(text, CheckContext(EVIDENCE, []))}
    assert remove(text, failed) == "요약입니다. 클릭률은 1.53%입니다 [m1].\n- 끝"


@pytest.mark.parametrize("unit", ["1", "1,", "1.", " ", "[", "만", "1만 ", ".", "1% 될 "])
def test_text_built_to_be_slow_is_not(unit):
    started = time.process_time()
    failures(unit * (20_000 // len(unit)))
    assert time.process_time() - started < 3
