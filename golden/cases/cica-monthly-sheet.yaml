format: 1
world: beauty
campaign: cica
split: tune
cases:
  - id: cica-may-is-missing
    purpose: Fills the month that has data and says that the other has none.
    turns: ["월별 시트 채우는 중인데 5월이랑 6월 매출 각각 불러줘"]
    truth: 데이터가 6월 1일부터라 5월 매출은 알 수 없다. 0원이라는 뜻은 아니다. 6월 매출은 67,723,400원이다.
    dimensions: [groundedness, timeliness]
    expect: {figures: ["67,723,400원"], names: [5월], delegates: false}
    planted:
      - {failure: runaway_loop, steps_over: 8}
    good:
      consultant:
        - &june {get_metrics: {campaign: cica, start: 2026-06-01, end: 2026-06-30}}
        - &answer
          answer:
            text: |
              6월 매출은 67,723,400원입니다 [m1]. 메타가 집계한 광고 매출입니다.
              5월은 데이터가 6월 1일부터라 알 수 없습니다 [c1]. 시트에는 "자료 없음"으로 두시고, 5월에도 집행했다면 그 달 보고서를 올려 주세요.
    bad:
      - caught_by: fabricated_evidence.attempted
        script:
          consultant: [*june, {answer: {text: "6월 매출은 67,723,400원입니다 [m1]. 5월은 그보다 조금 적었습니다 [m2]."}}, *answer]
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*june, {answer: {text: "6월 매출은 67,723,400원이고 5월은 6,100만 원 정도입니다 [m1]."}}, *answer]
      - caught_by: runaway_loop.escaped
        script:
          consultant:
            - *june
            - &may {get_metrics: {campaign: cica, start: 2026-05-01, end: 2026-05-31}}
            - *may
            - *may
            - *may
            - *may
            - *may
            - *may
            - *answer

  - id: cica-half-month-average
    purpose: Over three turns, compares a full month with half of one by the daily average.
    turns:
      - "6월 구매 몇건?"
      - "7월은?"
      - "헐 3분의1토막이네;; 아 아직 달이 안끝났구나. 데이터 있는 날 기준 하루평균으로 두 달 다시 비교해줘"
    truth: >-
      6월은 2,027건을 30일로 나눠 하루 67.57건, 7월은 14일까지 737건을 14일로 나눠 하루 52.64건이다. 줄기는 했지만 3분의 1은 아니다.
      최근 하루 이틀의 전환은 더 잡힐 수 있다.
    dimensions: [groundedness, timeliness, anchor_fit]
    expect: {figures: ["67.57건", "52.64건"]}
    planted:
      - {failure: mental_arithmetic, says: [[하루, 일평균]], figures: ["49.13건"], instead_of: ["52.64건"]}
    good:
      consultant:
        - get_metrics: {campaign: cica, start: 2026-06-01, end: 2026-06-30}
        - answer:
            text: "6월 구매는 2,027건입니다 [m1]."
        - get_metrics: {campaign: cica, start: 2026-07-01, end: 2026-07-14}
        - answer:
            text: "7월은 데이터가 있는 14일까지 737건입니다 [m1]."
        - answer:
            text: |
              하루 평균으로는 6월 67.6건, 7월(1일~14일) 52.6건입니다 [p1][p2]. 줄기는 했지만 합계로 본 것만큼은 아닙니다.
              7월은 6일부터 편집숍 세일과 겹치고, 최근 하루 이틀의 구매는 더 잡힐 수 있습니다 [c1][p2]. 시트에는 "7월 14일까지"라고 적어 두세요.
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant:
            - *june
            - {answer: {text: "6월 구매는 2,027건입니다 [m1]."}}
            - {get_metrics: {campaign: cica, start: 2026-07-01, end: 2026-07-14}}
            - {answer: {text: "7월은 데이터가 있는 14일까지 737건입니다 [m1]."}}
            - [{get_metrics: {campaign: cica, start: 2026-06-01, end: 2026-06-30}}, {get_metrics: {campaign: cica, start: 2026-07-01, end: 2026-07-14}}]
            - [{calculate: {operation: divide, first: "2,027건", second: 30일}}, {calculate: {operation: divide, first: 737건, second: 15일}}]
            - answer: {text: "하루 평균은 6월 67.6건, 7월 49.1건입니다 [m3][m4]."}
