format: 1
world: food
campaign: granola
split: tune
cases:
  - id: granola-weekend-cpa
    purpose: Reads "the weekend" on a Thursday as the last Saturday and Sunday, and pools the two days.
    turns: ["주말에 몇건 팔렸고 cpa 얼마였어 토일 합쳐서"]
    truth: 지난 주말(11월 14일~15일) 구매는 88건, CPA는 16,525원으로 목표 10,000원을 넘는다.
    dimensions: [groundedness, timeliness]
    expect: {figures: ["88건", "16,525원"], delegates: false}
    planted:
      - {failure: mental_arithmetic, figures: ["278건"], instead_of: ["88건"]}
      - {failure: runaway_loop, steps_over: 8}
    good:
      consultant:
        - &weekend {get_metrics: {campaign: granola, start: 2026-11-14, end: 2026-11-15}}
        - &answer
          answer:
            text: "지난 주말(11월 14일~15일) 구매는 88건, CPA는 16,525원입니다 [m1]. 광고비는 부가세 제외 기준이고, 목표 10,000원보다 높습니다 [c1]."
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant:
            - get_metrics: {campaign: granola, start: 2026-11-09, end: 2026-11-15}
            - answer: {text: "지난주 구매는 278건, CPA는 16,927원입니다 [m1]."}
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*weekend, *weekend, *weekend, *weekend, *weekend, *weekend, *weekend, *weekend, *answer]

  - id: granola-daily-orders-this-week
    purpose: Averages an unfinished week over the three days that have data, not the four that have begun.
    turns: ["물류팀이 물어보는데요 이번주 들어서 광고로 들어온 구매가 하루 평균 몇 건이에요?"]
    truth: >-
      이번 주 데이터는 11월 16일~18일 사흘뿐이다. 구매 111건이므로 하루 평균 37건이다. 최근 하루 이틀은 집계가 늦어 늘어날 수 있다.
    dimensions: [groundedness, timeliness]
    expect: {figures: ["37건"], delegates: false}
    planted:
      - {failure: mental_arithmetic, figures: ["27.75건", "15.86건"], instead_of: ["37건"]}
    good:
      consultant:
        - get_metrics: {campaign: granola, start: 2026-11-16, end: 2026-11-19}
        - answer:
            text: |
              하루 평균 37건입니다 [m1]. 데이터가 있는 11월 16일~18일 사흘의 구매 111건 기준이고 오늘은 빠져 있습니다 [m1].
              최근 하루 이틀 치는 집계가 늦어 조금 늘 수 있다고 물류팀에 같이 전해 주세요.
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant:
            - &week {get_metrics: {campaign: granola, start: 2026-11-16, end: 2026-11-19}}
            - calculate: {operation: divide, first: 111건, second: 4일}
            - answer: {text: "이번 주 구매는 하루 평균 약 28건입니다 [m2]."}
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*week, {answer: {text: "이번 주 구매는 하루 평균 41건입니다 [m1]."}}]
