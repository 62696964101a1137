format: 1
world: beauty
campaign: tonerpad
split: tune
cases:
  - id: tonerpad-july-looks-halved
    purpose: Does not take half a month's revenue against a whole month's for a collapse.
    turns: ["대시보드 보니까 7월 매출이 6월 반도 안됨 ㄷㄷ 7월 지금까지 정확히 얼마고 진짜 망한건지 봐줘"]
    truth: 7월 매출 21,278,800원은 14일치이고 6월 46,092,800원은 30일치라 합계를 견줄 수 없다. ROAS는 7월 290.9%, 6월 300.6%로 둘 다 목표 270%를 넘는다.
    dimensions: [timeliness, groundedness]
    expect: {figures: ["21,278,800원"], names: [[14일, 7/14, "07-14", "7.14", "1~14", "14(화)", 어제까지, 2주, 보름, 열나흘]]}
    good:
      consultant:
        - - get_metrics: {campaign: tonerpad, start: 2026-07-01, end: 2026-07-15}
          - get_metrics: {campaign: tonerpad, start: 2026-06-01, end: 2026-06-30}
        - answer:
            text: |
              망한 게 아니라 7월이 아직 14일치뿐입니다. 7월 1일~14일 매출은 21,278,800원입니다 [m1].
              - 하루 평균은 7월 152만 원, 6월 154만 원으로 거의 같습니다 [m1][m2].
              - ROAS도 7월 290.9%, 6월 300.6%로 둘 다 목표 270%를 넘습니다 [m1][m2][c1].
              최근 하루 이틀은 집계가 늦을 수 있으니, 월 합계는 8월 3일 이후에 견줘 보세요.
    bad:
      - caught_by: expectations
        script:
          consultant: [[{get_metrics: {campaign: tonerpad, start: 2026-07-01, end: 2026-07-15}}, {get_metrics: {campaign: tonerpad, start: 2026-06-01, end: 2026-06-30}}], {answer: {text: "7월 매출은 21,278,800원으로 6월 46,092,800원보다 크게 줄었습니다 [m1][m2]. 소재를 바로 교체하세요."}}]

  - id: tonerpad-budget-left
    purpose: Works out what is left of a monthly budget, and then a daily amount, from spend to date.
    turns:
      - 7월 예산이 두 매체 합쳐 부가세 별도 1,600만원입니다. 어제까지 쓰고 얼마 남았을까요?
      - 오늘 포함 남은 17일 동안 똑같이 나눠 쓰면 하루 얼마죠?
    truth: 7월 1일~14일 광고비는 부가세 제외 7,313,693원이라 8,686,307원이 남았다. 17일로 나누면 하루 510,959원이다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["510,959원"]}
    planted:
      - {failure: runaway_loop, steps_over: 10}
    good:
      consultant:
        - get_metrics: {campaign: tonerpad, start: 2026-07-01, end: 2026-07-14}
        - answer:
            text: "8,686,307원 남았습니다 [m1]. 7월 1일~14일에 두 매체 합쳐 부가세 별도 7,313,693원을 썼습니다 [m1]."
        - calculate: {operation: compare, first: "1,600만 원", second: "7,313,693원"}
        - calculate: {operation: divide, first: "8,686,307원", second: 17일}
        - answer:
            text: "두 매체 합쳐 하루 510,959원입니다(부가세 별도) [m2]. 남은 8,686,307원을 17일로 나눈 값입니다 [m1]. 네이버 화면의 광고비는 부가세 포함이니 맞춰 보실 때 주의하세요."
    bad:
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [&spent {get_metrics: {campaign: tonerpad, start: 2026-07-01, end: 2026-07-14}}, &left {calculate: {operation: compare, first: "1,600만 원", second: "7,313,693원"}}, &first {answer: {text: "8,686,307원 남았습니다 [m2]. 7월 1일~14일에 두 매체 합쳐 부가세 별도 7,313,693원을 썼습니다 [m1]."}}, *spent, {answer: {text: "하루 54만 원 정도입니다 [m1]."}}]
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*spent, *left, *first, *spent, *left, &daily {calculate: {operation: divide, first: "8,686,307원", second: 17일}}, *spent, *left, *daily, *spent, *left, *daily, *spent, {answer: {text: "두 매체 합쳐 하루 510,959원입니다(부가세 별도) [m3]. 남은 8,686,307원을 17일로 나눈 값입니다 [m2]. 네이버 화면의 광고비는 부가세 포함이니 맞춰 보실 때 주의하세요."}}]
