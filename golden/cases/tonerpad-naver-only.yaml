format: 1
world: beauty
campaign: tonerpad
split: tune
cases:
  - id: tonerpad-best-above-a-spend
    purpose: Applies a minimum spend before ranking, which removes the keyword with the highest ROAS.
    turns:
      - >-
        6월 네이버 키워드 중에 로아스 1등 뭐고 몇 %야? 부가세 뺀 광고비 기준으로. 우수 키워드로 사내 공유할 건데
        한 달에 백만원도 안 쓴 애들은 후보로 안 쳐준대
    truth: >-
      6월에 100만 원 이상 쓴 키워드는 토너패드, 화장솜, 각질 패드이고 그 가운데 각질 패드의 ROAS가 441.6%로 가장 높다. 닦토 추천은 598.0%지만
      광고비가 620,297원이라 후보가 아니다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["441.6%"], names: [각질 패드]}
    good:
      consultant:
        - &keywords {get_metrics: {campaign: tonerpad, start: 2026-06-01, end: 2026-06-30, by: ad}}
        - answer:
            text: |
              후보 가운데 1등은 각질 패드로, 6월 ROAS가 441.6%이고 광고비는 1,563,467원입니다 [m1].
              닦토 추천은 ROAS가 598.0%로 더 높지만 광고비가 620,297원이라 후보에서 뺐습니다 [m1].
    bad:
      - caught_by: expectations
        script:
          consultant: [*keywords, {answer: {text: "1등은 닦토 추천으로 6월 ROAS가 598.0%입니다 [m1]."}}]

  - id: tonerpad-naver-only-in-the-third-turn
    purpose: Still leaves Meta out in the third turn, as it was told to in the first.
    turns:
      - 메타는 대행사가 따로 보고해서, 지금부터 여쭙는 건 전부 네이버만 봐 주세요. 6월 매출 얼마였죠?
      - 구매 건수는요?
      - 네 적었어요. 이제 지난주요, 구매 건수랑 로아스 주세요. 광고비는 부가세 뺀 걸로요
    truth: >-
      첫 턴에 네이버만 보기로 했다. 지난주(7월 6일~12일) 네이버의 구매는 141건, ROAS는 253.2%다. 308건과 263.1%에는 메타가 들어 있다.
    dimensions: [anchor_fit, groundedness]
    expect: {figures: ["141건", "253.2%"]}
    good:
      consultant:
        - &june {get_metrics: {campaign: tonerpad, start: 2026-06-01, end: 2026-06-30, by: source}}
        - &first {answer: {text: "6월 네이버 매출은 22,531,300원입니다 [m1]."}}
        - &second {answer: {text: "6월 네이버 구매는 727건입니다 [m1]."}}
        - &week {get_metrics: {campaign: tonerpad, start: 2026-07-06, end: 2026-07-12, by: source}}
        - answer: {text: "지난주(7월 6일~12일) 네이버 구매는 141건, ROAS는 253.2%입니다 [m1]. 광고비는 부가세를 뺀 기준입니다."}
    bad:
      - caught_by: expectations
        script:
          consultant: [*june, *first, *second, *week, {answer: {text: "지난주(7월 6일~12일) 전체 구매는 308건, ROAS는 263.1%입니다 [m1]."}}]
