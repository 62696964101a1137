format: 1
world: beauty
campaign: tonerpad
split: holdout
cluster: tonerpad-report-upward
cases:
  - id: tonerpad-largest-part-of-the-fall
    purpose: Names the keyword that took most from the total, and not the one whose own revenue fell fastest.
    turns: ["지난주 매출이 그 전주보다 빠졌던데, 전체 매출 끌어내린 주범 하나만 꼽으면 어느 키워드야? 걔 매출이 몇 원 줄었는지도"]
    truth: >-
      전체 매출은 1,675,200원 줄었고 토너패드 키워드가 587,800원(3,174,500원에서 2,586,700원)으로 가장 크다. 닦토 추천은 감소율이 35.8%로
      가장 크지만 금액은 361,400원이고, 각질 패드는 431,200원이다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["587,800원"], names: [토너패드]}
    good:
      consultant:
        - &ads
          - get_metrics: {campaign: tonerpad, start: 2026-06-29, end: 2026-07-05, by: ad}
          - get_metrics: {campaign: tonerpad, start: 2026-07-06, end: 2026-07-12, by: ad}
        - answer:
            text: |
              토너패드 키워드입니다. 토너패드 키워드의 지난주(7월 6일~12일) 매출은 2,586,700원으로 그 전주 3,174,500원보다 587,800원 줄었습니다 [m1][m2].
              줄어든 비율은 닦토 추천이 더 크지만 규모가 작아 전체에 미친 영향은 덜합니다 [m1][m2].
    bad:
      - caught_by: expectations
        script:
          consultant:
            - *ads
            - answer: {text: "닦토 추천입니다. 닦토 추천의 지난주 매출은 그 전주보다 361,400원, 35.8% 줄었습니다 [m1][m2]."}

  - id: tonerpad-naver-share-of-the-fall
    purpose: Gives a platform's share of the fall in revenue, and not its own rate of decline or its share of revenue.
    turns: ["그 전주 대비 지난주에 줄어든 매출, 네이버 몫이 몇 프로예요? 매체 담당끼리 나눠서 소명하래요"]
    truth: >-
      전체 매출 감소 1,675,200원 가운데 네이버가 1,380,400원으로 82.4%, 메타가 294,800원으로 17.6%다. 24.1%는 네이버 자체의 감소율이고,
      45.4%는 지난주 매출에서 네이버가 차지한 비중이다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["82.4%"]}
    good:
      consultant:
        - &sources
          - get_metrics: {campaign: tonerpad, start: 2026-06-29, end: 2026-07-05, by: source}
          - get_metrics: {campaign: tonerpad, start: 2026-07-06, end: 2026-07-12, by: source}
        - answer:
            text: |
              지난주(7월 6일~12일) 전체 매출은 그 전주보다 1,675,200원 줄었고, 네이버 매출은 1,380,400원 줄었습니다 [m1][m2].
              전체 감소분에서 네이버의 몫은 82.4%입니다 [m1][m2].
    bad:
      - caught_by: expectations
        script:
          consultant: [*sources, {answer: {text: "지난주 네이버 매출은 그 전주보다 24.1% 줄었습니다 [m1][m2]."}}]
