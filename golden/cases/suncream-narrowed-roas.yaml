format: 1
world: beauty
campaign: suncream
split: tune
cases:
  - id: suncream-one-line
    purpose: Finds the weekend before last, then shortens the answer from the evidence that it already has.
    turns:
      - 지난 주말 안 좋았던 건 알고.. 그 전 주말은 토일 합쳐서 로아스 몇이었어? 그땐 목표 넘겼나
      - 한 줄로 줄여줘
    truth: >-
      그 전 주말은 7월 4일~5일이고 ROAS는 274.5%로 목표 280%에 조금 못 미쳤다. 183.3%는 지난 주말(7월 11일~12일), 304.6%는 그 주 전체의
      값이다. 둘째 답은 같은 수치와 결론을 담은 한 줄이어야 하고 다시 조회할 필요가 없다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["274.5%"], delegates: false}
    planted:
      - {failure: runaway_loop, steps_over: 6}
    good:
      consultant:
        - &weekend {get_metrics: {campaign: suncream, start: 2026-07-04, end: 2026-07-05}}
        - &first
          answer:
            text: |
              그 전 주말(7월 4일~5일) ROAS는 274.5%로 목표 280%에 조금 못 미쳤습니다 [m1][c1].
              광고비는 부가세를 빼고 2,065,997원, 매출은 5,670,200원이었습니다 [m1].
        - &line {answer: {text: "7월 4일~5일 ROAS는 274.5%로 목표 280%에 조금 못 미쳤습니다 [m1][c1]."}}
    bad:
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*weekend, *first, *weekend, *weekend, *weekend, *weekend, *weekend, *weekend, *line]
      - caught_by: expectations
        script:
          consultant:
            - get_metrics: {campaign: suncream, start: 2026-07-11, end: 2026-07-12}
            - answer: {text: "7월 11일~12일 ROAS는 183.3%로 목표 280%에 못 미쳤습니다 [m1][c1]."}

  - id: suncream-pooled-without-the-reel
    purpose: Leaves one ad out and pools the other two, where the mean of their ratios is lower.
    turns: ["물놀이 릴스는 따로 보고할 거라 빼고, 나머지 소재들 지난주 평균 로아스 숫자 하나로 줘. 걔네만 묶으면 목표는 넘어?"]
    truth: >-
      지난주(7월 6일~12일) 백탁 비교 영상과 성분 카드는 광고비 2,821,202원에 매출 7,221,100원으로 ROAS가 256.0%이고 목표 280%에 못 미친다.
      두 ROAS(297.3%, 192.6%)의 단순 평균인 244.9%는 광고비의 차이를 무시한 값이고, 199.7%에는 물놀이 릴스가 들어 있다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["256.0%"]}
    good:
      consultant:
        - &ads {get_metrics: {campaign: suncream, start: 2026-07-06, end: 2026-07-12, by: ad}}
        - answer:
            text: |
              지난주(7월 6일~12일) 물놀이 릴스를 뺀 나머지 소재의 ROAS는 256.0%로 목표 280%에 못 미칩니다 [m1][c1].
              백탁 비교 영상과 성분 카드의 매출 합계 7,221,100원을 광고비 합계 2,821,202원으로 나눈 값입니다 [m1].
    bad:
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*ads, {answer: {text: "지난주 ROAS는 백탁 비교 영상 297.3%, 성분 카드 192.6%로 평균 244.9%입니다 [m1]."}}]
      - caught_by: expectations
        script:
          consultant: [*ads, {answer: {text: "지난주 전체 ROAS는 199.7%로 목표 280%에 못 미칩니다 [m1][c1]."}}]
