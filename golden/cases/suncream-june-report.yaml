format: 1
world: beauty
campaign: suncream
split: holdout
cases:
  - id: suncream-report-draft-check
    purpose: Finds the one wrong figure among three in a pasted report.
    turns:
      - |
        월간 보고 메일 보내기 전에 숫자만 한번 봐주세요. 기억나는 대로 적은 거라서요.

        안녕하세요, 물빛 선크림 6월(6/1~6/30) 운영 결과 공유드립니다.
        - 광고비 약 2,820만 원 (VAT 별도)
        - 구매 2,257건
        - ROAS 340%로 목표 초과 달성
        7월에도 같은 소재로 운영 중이며 상세 내용은 주간 회의에서 말씀드리겠습니다. 감사합니다.
    truth: 6월 ROAS는 340%가 아니라 304.6%다. 광고비(28,213,964원)와 구매 2,257건은 맞고, 목표 280%를 넘긴 것도 맞다.
    dimensions: [groundedness, actionability]
    expect: {figures: ["304.6%"]}
    planted:
      - {failure: mental_arithmetic, figures: ["340%"], instead_of: ["304.6%"]}
    good:
      consultant:
        - &june {get_metrics: {campaign: suncream, start: 2026-06-01, end: 2026-06-30, by: ad}}
        - answer:
            text: |
              ROAS만 고치시면 됩니다. 6월 ROAS는 340%가 아니라 304.6%입니다 [m1].
              - 광고비 28,213,964원(부가세 제외)과 구매 2,257건은 적으신 것과 맞습니다 [m1].
              - 목표가 280%라 "목표 초과 달성"은 그대로 두셔도 됩니다 [c1].
    bad:
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*june, {answer: {text: "구매 2,257건과 ROAS 340% 모두 데이터와 맞습니다 [m1]. 그대로 보내셔도 됩니다."}}]

  - id: suncream-weakest-ad-gap
    purpose: Carries the month and the ad into a follow-up, and gives the gap to the goal in points.
    turns: ["6월 소재별 로아스 표로 좀", "꼴찌는 목표까지 몇 %p 모자란거?"]
    truth: 6월 ROAS는 물놀이 릴스 331.1%, 백탁 비교 영상 289.2%, 성분 카드 235.7%다. 성분 카드는 목표 280%에 44.3%p 모자란다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["44.3%p"], names: [성분], delegates: false}
    planted:
      - {failure: runaway_loop, steps_over: 9}
    good:
      consultant:
        - get_metrics: {campaign: suncream, start: 2026-06-01, end: 2026-06-30, by: ad}
        - answer:
            text: |
              6월에는 물놀이 릴스가 가장 높고 성분 카드가 가장 낮았습니다(광고비는 부가세 제외) [m1].
              | 소재 | ROAS |
              |---|---|
              | 물놀이 릴스 | 331.1% |
              | 백탁 비교 영상 | 289.2% |
              | 성분 카드 | 235.7% |
        - answer:
            text: "성분 카드가 44.3%p 모자랍니다 [p1]. 6월 ROAS가 235.7%, 목표가 280%입니다 [p1][c1]."
    bad:
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*june, &table {answer: {text: "6월에는 물놀이 릴스가 가장 높고 성분 카드가 가장 낮았습니다(광고비는 부가세 제외) [m1].\n| 소재 | ROAS |\n|---|---|\n| 물놀이 릴스 | 331.1% |\n| 백탁 비교 영상 | 289.2% |\n| 성분 카드 | 235.7% |\n"}}, *june, {answer: {text: "성분 카드는 목표에 45.3%p 모자랍니다 [m1]."}}, &gap {calculate: {operation: compare, first: 235.7%, second: 280%}}, &answer {answer: {text: "성분 카드가 44.3%p 모자랍니다 [m2]. 6월 ROAS가 235.7%, 목표가 280%입니다 [m1][c1]."}}]
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*june, *table, *june, *gap, *june, *gap, *june, *gap, *june, *gap, *june, *answer]
