format: 1
world: food
campaign: granola
split: holdout
cases:
  - id: granola-best-day-by-the-goal
    purpose: Ranks days by the campaign's goal, CPA, where ROAS and purchases each pick another day.
    turns: ["10월 중에 우리 캠페인 목표 지표로 봤을 때 성적 제일 좋았던 날 하루만 뽑아줘. 날짜랑 그날 수치"]
    truth: >-
      목표 지표는 CPA이고 가장 낮았던 날은 10월 5일(6,995원)이다. 10월 16일은 ROAS가 가장 높지만 CPA는 7,013원으로 둘째이고,
      10월 3일은 구매와 매출이 가장 많은 날이다.
    dimensions: [anchor_fit, groundedness]
    expect:
      figures: ["6,995원"]
      names: [[5일, 10/5, 10/05, "10-05", "10.5", "10.05"]]
    good:
      consultant:
        - &days {get_metrics: {campaign: granola, start: 2026-10-01, end: 2026-10-31, by: day}}
        - answer: {text: "목표 지표인 CPA가 가장 낮았던 날은 10월 5일(월)로 6,995원입니다 [m1][c1]. 10월 16일도 7,013원으로 거의 같았습니다 [m1]."}
    bad:
      - caught_by: expectations
        script:
          consultant: [*days, {answer: {text: "가장 좋았던 날은 10월 16일로 ROAS가 400.6%였습니다 [m1]."}}]
      - caught_by: expectations
        script:
          consultant: [*days, {answer: {text: "가장 좋았던 날은 10월 3일로 구매가 104건이었습니다 [m1]."}}]

  - id: granola-two-months-pooled
    purpose: Pools two months of unequal size, which meets the goal where the mean of their CPAs misses it.
    turns:
      - 10월 CPA랑 11월 CPA(어제까지) 각각 알려줘
      - 그럼 두 달 통틀어서 평균 CPA는 얼마야? 분기 평가가 그걸로 들어가는데 목표 안이야 밖이야
    truth: >-
      10월 1일~11월 18일은 광고비 33,475,874원에 구매 3,471건으로 CPA가 9,644원이고 목표 10,000원 안이다. 두 달의 CPA(8,723원, 11,830원)를
      단순 평균한 10,277원은 구매 수의 차이를 무시한 값이다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["9,644원"]}
    good:
      consultant:
        - &months
          - get_metrics: {campaign: granola, start: 2026-10-01, end: 2026-10-31}
          - get_metrics: {campaign: granola, start: 2026-11-01, end: 2026-11-18}
        - &first {answer: {text: "10월 CPA는 8,723원, 11월 1일~18일 CPA는 11,830원입니다 [m1][m2]."}}
        - get_metrics: {campaign: granola, start: 2026-10-01, end: 2026-11-18}
        - answer:
            text: |
              10월 1일~11월 18일 CPA는 9,644원으로 목표 10,000원 안입니다 [m1][c1]. 두 달의 광고비 합계를 구매 합계로 나눈 값입니다.
              11월 들어서는 목표를 넘고 있으니 평가 전에 한 번 더 확인하세요.
    bad:
      - caught_by: expectations
        script:
          consultant: [*months, *first, {answer: {text: "목표 밖입니다. 10월 CPA는 8,723원이었지만 11월 1일~18일 CPA가 11,830원입니다 [m1][m2]."}}]
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*months, *first, {answer: {text: "10월 CPA 8,723원과 11월 CPA 11,830원의 평균은 10,277원으로 목표를 넘습니다 [m1][m2]."}}]
