"""A scripted consultant whose writer hands over the deliverable that the question names."""

SLIDES = [
    {"role": "intro", "text": "봄인데 왜\n더 당길까요?", "body": "환절기 보습, 순서만 바꿔 보세요"},
    {"role": "body", "text": "물기가 남았을 때 바르세요", "body": "씻고 나서 마르기 전에 얇게 펴 바릅니다."},
    {"role": "close", "text": "오늘 밤부터 해 보세요"},
]
WORKS = {
    "카드뉴스": {"kind": "card_news", "card_news": {"slides": SLIDES}, "ad_copy": ["당기는 봄, 순서를 바꿔요\n#보습"]},
    "카피": {"kind": "copy", "placement": "naver_title", "ad_copy": ["촉촉한 봄 크림", "당김 없는 아침 <b>"]},
    "브리프": {
        "kind": "brief",
        "brief": {
            "audience": "환절기에 피부가 당기는 직장인",
            "message": "씻고 바로 바르는 크림",
            "must": ["**첫 3초**에 제형을 보여 주세요 [c1].", "자연광에서 찍어 주세요."],
            "avoid": ["아토피 치료 같은 의학적 표현"],
        },
    },
    "실험": {
        "kind": "experiment_plan",
        "plan": {
            "change": "릴스의 첫 장면",
            "arms": ["지금의 제품 컷", "바르는 손"],
            "metric": "cpa",
            "period": "다음 주 월요일부터",
            "success": "구매당 비용이 낮은 쪽을 남깁니다.",
            "stop": "품절되면 함께 멈춥니다.",
        },
    },
    "검토": {"kind": "review", "reviewed": ["항염 크림", "촉촉한 크림"], "ad_copy": ["편안하게 진정하는 크림"]},
}


def writer(request):
    if "deliver" in request.tools:
        word = next(word for word in WORKS if word in request.question.partition("## 마케터의 말")[2])
        return {"deliver": WORKS[word] | {"title": f"봄 보습 {word}", "evidence": ["c1"], "notes": ["내부 메모"]}}
    if request.after_tool:
        return {"answer": {"text": "아래에 붙였습니다.", "attach": ["d1"] * ("attach에 d1" in request.text)}}
    return {"ask_writer": {"request": "써 주세요"}}
