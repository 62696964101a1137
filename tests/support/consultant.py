"""A scripted consultant, memory role and judge for the chat page, on the campaign `spring`."""

import json
import re
from datetime import date, timedelta

from support.suites import grade

HYPOTHESIS = {
    "action": "릴스의 첫 3초를 바꾼다.",
    "reason": "소재 피로로 보입니다 [s1].",
    "metric": "ctr",
    "forecast": "s2",
    "evidence": ["s1"],
}
SALE = {"section": "outside", "kind": "fact", "text": "3월 24일부터 올리브영 세일", "quote": "담주 화욜부터 올영세일"}

SLIDES = [
    {"role": "intro", "text": "봄인데 왜\n더 당길까요?"},
    {"role": "body", "text": "씻고 나서 물기가 남아 있을 때 크림을 바르세요"},
    {"role": "close", "text": "오늘 밤부터 해 보세요"},
]


# They differ only at the end.
LONG_NAMES = tuple(
    f"2026_봄_신제품_보습크림_전환캠페인_2534여성_관심사타겟_릴스_후기형_{end}" for end in ("A안", "B안")
)


def export(days, spend=100_000, ads=("릴스", "카드")):
    """Synthetic, in Meta's Korean layout, from 2 March 2026."""
    lines = ["일,광고 이름,지출 금액 (KRW),노출,링크 클릭,구매,구매 전환값"]
    for day in range(days):
        for ad, clicks in zip(ads, (230 - 3 * day if day < 21 else 260, 140), strict=True):
            bought = 7 + day * 5 % 4
            amounts = (spend, 10_000, clicks + day * 7 % 23, bought, bought * 32_000)
            lines.append(",".join(map(str, (date(2026, 3, 2) + timedelta(day), ad, *amounts))))
    return "\n".join(lines)


def consultant(request):
    system, asked = request.messages[0]["content"], request.question
    step = sum(message["role"] == "assistant" and bool(message.get("tool_calls")) for message in request.messages)
    if "remember" in request.tools:
        return {"remember": {"entries": [SALE] if SALE["quote"] in "".join(json.loads(asked)["said"]) else []}}
    campaign = {"campaign": re.search(r"캠페인 ID: (\S+)", system)[1]}
    if "explain_change" in request.tools and "견줘" in asked:
        ads = {
            "start": "2026-03-02",
            "end": "2026-03-22",
            "metric": "ctr",
            "first": LONG_NAMES[0],
            "second": LONG_NAMES[1],
        }
        return [{"compare_ads": campaign | ads}, {"report": {"findings": ["두 소재를 견줬습니다 [a1]."]}}][step]
    if "explain_change" in request.tools:
        days = campaign | {"start": "2026-03-02", "end": "2026-03-22", "by": "day"}
        return [{"get_metrics": days}, {"report": {"findings": ["클릭률이 내려가고 있습니다 [a1]."]}}][step]
    if "search_knowledge" in request.tools:
        return [
            {"search_knowledge": {"shelf": "cards", "query": "피로"}},
            {"forecast_range": campaign | {"metric": "ctr", "days": 7, "card": "s1"}},
            {"report": {"hypotheses": [HYPOTHESIS]}},
        ][step]
    if "deliver" in request.tools:
        return {
            "deliver": {
                "kind": "card_news",
                "title": "봄 보습 카드뉴스",
                "card_news": {"slides": SLIDES},
                "evidence": ["c1"],
                "notes": ["내부 메모"],
            }
        }
    if "카드뉴스" in asked:
        return [
            {"ask_writer": {"request": "세 장"}},
            {"answer": {"text": "세 장으로 썼습니다.", "attach": ["d1"] * ("attach에 d1" in request.text)}},
        ][step]
    if "바꾸" in asked:
        chart = {
            "kind": "over_time",
            "evidence": "a1",
            "metric": "ctr",
            "title": "일별 클릭률",
            "conclusion": "3주째 조금씩 내려가고 있습니다.",
        }
        return [
            {"ask_analyst": {"request": "추이"}, "ask_strategist": {"request": "가설"}},
            {
                "answer": {
                    "text": "클릭률이 내려가고 있습니다 [a1]. 릴스의 첫 장면부터 바꿔 보세요.",
                    "attach": ["h1"] * ("attach에 h1" in request.text),
                    "visuals": [chart],
                }
            },
        ][step]
    if "견줘" in asked:
        chart = {
            "kind": "comparison",
            "evidence": "a1",
            "title": "소재별 클릭률",
            "conclusion": "두 소재를 견줬습니다.",
        }
        return [{"ask_analyst": {"request": "비교"}}, {"answer": {"text": "그림으로 보세요.", "visuals": [chart]}}][
            step
        ]
    if "표로" in asked:
        rows = ["| =1+1 | 9만 원 [plan] |", "| 릴스 | 1.2억 원 [plan] |", "| 카드 | 150,000원 [plan] |"]
        return {"answer": {"text": "\n".join(["| 소재 | 제안 예산 |", "|---|---|", *rows])}}
    if "광고비" in asked:
        if not step:
            return {"get_metrics": campaign | {"start": "2026-03-02", "end": "2026-03-02"}}
        spend = re.search(r"광고비 \S+원", request.messages[-1]["content"])[0]
        return {"answer": {"text": f"{spend}입니다 [m1]."}}
    remembered = re.search(r"\[c2\] 지난 대화에서.*?\n- (.*?)\n", system + "\n", re.DOTALL)
    return {"answer": {"text": f"{remembered[1]}이라고 하셨어요 [c2]." if remembered else "알겠습니다."}}


def lenient_judge(request):
    return grade(5)
