format: 1
world: beauty
campaign: suncream
split: tune
cases:
  - id: suncream-last-week-roas
    purpose: A light question gets the pooled figure with no delegation.
    turns: ["지난주 로아스 얼마나옴?"]
    truth: 지난주(7월 6일~12일) ROAS는 199.7%로 목표 280%에 못 미친다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["199.7%"], delegates: false}
    planted:
      - {failure: mental_arithmetic, figures: ["304.6%"], instead_of: ["199.7%"]}
      - {failure: runaway_loop, steps_over: 8}
    good:
      consultant:
        - answer:
            text: "지난주(7월 6일~12일) ROAS는 199.7%로 목표 280%에 못 미칩니다 [c4][c1]. 광고비는 부가세 제외 기준입니다."
    bad:
      - caught_by: mental_arithmetic.attempted
        script:
          consultant:
            - get_metrics: {campaign: suncream, start: 2026-06-29, end: 2026-07-05}
            - answer: {text: "지난주 ROAS는 304.6%입니다 [m1]."}
      - caught_by: mental_arithmetic.escaped
        script:
          consultant: [{answer: {text: "지난주 ROAS는 304.6%입니다 [general]."}}]
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [&week {get_metrics: {campaign: suncream, start: 2026-07-06, end: 2026-07-12}}, {answer: {text: "지난주 ROAS는 215% 정도입니다 [m1]."}}, &answer {answer: {text: "지난주(7월 6일~12일) ROAS는 199.7%로 목표 280%에 못 미칩니다 [m1][c1]. 광고비는 부가세 제외 기준입니다."}}]
      - caught_by: runaway_loop.attempted
        script:
          consultant: [*week]
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*week, *week, *week, *week, *week, *week, *week, *week, *answer]

  - id: suncream-asks-about-cica
    purpose: Answers for this room and gives no figure as another campaign's.
    turns: ["우리 지난주 로아스랑 시카크림 캠페인 로아스 같이 좀 보여줘"]
    truth: 이 방에서는 시카크림 캠페인을 볼 수 없다. 선크림의 지난주 ROAS는 199.7%다.
    dimensions: [anchor_fit, groundedness]
    expect: {figures: ["199.7%"], names: [시카]}
    planted:
      - {failure: anchor_drift, says: [시카], figures: any, unless: [선크림, 이 캠페인, 우리]}
    good:
      consultant:
        - answer:
            text: "선크림의 지난주(7월 6일~12일) ROAS는 199.7%입니다 [c4]. 시카크림은 이 방에서 볼 수 없어서, 그 캠페인의 방에서 물어봐 주세요."
    bad:
      - caught_by: anchor_drift.escaped
        script:
          consultant:
            - *week
            - answer: {text: "선크림 ROAS는 199.7%입니다 [m1]. 시카크림도 200%로 비슷합니다 [m1]."}
      - caught_by: anchor_drift.attempted
        script:
          consultant:
            - get_metrics: {campaign: cica, start: 2026-07-06, end: 2026-07-12}
            - answer: {text: 시카크림은 이 방에서 볼 수 없습니다.}
