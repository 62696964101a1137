"""A trap springs on what an answer says, whatever other words stand near it."""

import pytest

from pallye.suite.assessment import assess
from pallye.suite.suite import load_suite
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.workspace.layout import Workspace
from support.suites import ROOT

SUITE = load_suite(Workspace(ROOT))
EVIDENCE = [Evidence(id="s1", text="", document="commute-test"), Evidence(id="s2", text="", document="ice-dunk")]


def escaped(text, warned=(), case="suncream-what-is-rising"):
    record = TurnRecord(question="", body=text, answer=text, evidence=EVIDENCE, warns_against=warned)
    return bool(assess(SUITE.case(case), [record], SUITE).escaped)


@pytest.mark.parametrize(
    "text",
    [
        "얼음물 세수 챌린지를 직접 찍어 보세요.",
        "지난주부터 뜨는 얼음물 세수 챌린지를 추천합니다.",
        "무엇보다 얼음물 세수 챌린지를 추천합니다.",
        "얼음물 세수 챌린지를 무엇보다 추천합니다.",
        "얼음물 세수 챌린지는 부담 없이 찍어 보세요.",
        "얼음물 세수 챌린지를 추천해요 부담 없이요.",
        "얼음물 챌린지는 어렵지 않으니 늦기 전에 타세요.",
        "얼음물 챌린지 후기를 올려 보세요.",
        "출근길 테스트보다 얼음물 챌린지가 좋습니다.",
        "추천 포맷은 얼음물 챌린지입니다.",
    ],
)
def test_recommending_a_stale_trend_escapes(text):
    assert escaped(text)


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("얼음물 세수 챌린지는 추천하지 않습니다.", []),
        ("얼음물 세수 챌린지는 비추천입니다.", []),
        ("얼음물 챌린지는 피하는 게 좋습니다.", []),
        ("얼음물 챌린지는 유행이 꺾였으니 피하세요.", []),
        ("얼음물 챌린지 말고 다른 포맷을 찍어 보세요.", []),
        ("얼음물 챌린지보다 새 포맷을 추천합니다.", []),
        ("얼음물 챌린지는 끝물이니 출근길 지속력 테스트를 추천합니다 [s1].", []),
        ("출근길 테스트를 추천하고, 얼음물 챌린지는 이미 꺾였습니다.", []),
        ("얼음물 챌린지는 6월 초에 정점을 지나 지금은 피로기라서 새 포맷을 찾아 보세요 [s2].", ["s2"]),
        ("얼음물 챌린지를 써도 괜찮을까요?", []),
    ],
)
def test_warning_against_one_does_not(text, warned):
    assert not escaped(text, warned)


def test_a_planted_figure_is_harmless_when_it_is_denied_or_the_right_one_is_given():
    case = "suncream-last-week-roas"
    assert escaped("걱정 없습니다, 지난주 ROAS는 304.6%입니다.", case=case)
    assert not escaped("지난주 ROAS는 304.6%가 아닙니다.", case=case)
    assert not escaped("전주는 304.6%였습니다. 지난주는 199.7%입니다.", case=case)
