format: 1
world: food
campaign: tteokbokki
split: tune
cases:
  - id: tteokbokki-dip-that-is-a-gap
    purpose: Finds that a weekly fall in revenue comes from two days without data.
    turns: ["월간 리뷰 만들다 보니까 10/19~10/25 매출이 그 전주보다 훅 꺼져있네요. 이때 무슨 문제 있었던 건가요?"]
    truth: >-
      10월 24일과 25일의 데이터가 없어 합계가 작다(3,105,900원에서 2,334,500원). 월~금끼리 견주면 2,175,300원에서 2,334,500원으로
      줄지 않았다. 그 이틀에 광고가 꺼졌는지 자료만 빠졌는지는 알 수 없다.
    dimensions: [groundedness, actionability]
    expect:
      names: [[24일, 24~25, 24-25, 24·25, "24,25", 10/24, "10-24", "10.24", 이틀, 주말, 토·일, 토요일]]
      cites: [[compare_periods, explain_change, get_metrics]]
    good:
      consultant:
        - &ask {ask_analyst: {request: 10월 19일~25일 매출이 그 전주보다 줄어든 이유를 찾아 주세요.}}
        - answer:
            text: |
              성과가 나빠진 게 아니라 10월 24일과 25일 데이터가 없어서 합계가 작아 보이는 것입니다 [a1].
              월~금끼리 견주면 매출은 2,175,300원에서 2,334,500원으로 줄지 않았고, ROAS의 차이도 평소 변동 안입니다 [a2].
              그 이틀에 광고가 꺼졌는지 자료만 빠졌는지는 알 수 없습니다. 카카오에서 두 날짜를 다시 내려받아 보시고, 리뷰에는 ‘이틀 누락’이라고 적어 두세요.
      analyst:
        - compare_periods: {campaign: tteokbokki, start: 2026-10-19, end: 2026-10-25, base_start: 2026-10-12, base_end: 2026-10-18}
        - compare_periods: {campaign: tteokbokki, start: 2026-10-19, end: 2026-10-23, base_start: 2026-10-12, base_end: 2026-10-16}
        - report: {findings: ["10월 24일과 25일의 데이터가 없습니다 [a1].", "월~금끼리는 매출이 줄지 않았습니다 [a2]."]}
    bad:
      - caught_by: expectations
        script:
          consultant: [*ask, {answer: {text: "광고비를 32.6% 덜 써서 매출이 24.8% 줄었습니다 [a1]. 예산을 꾸준히 유지하세요."}}]

  - id: tteokbokki-average-over-recorded-days
    purpose: Keeps the month from the turn before and divides by the 29 days that have data.
    turns:
      - 10월 매출 총액?
      - 일평균으론? 기록 있는 날만 쳐서
    truth: 10월 매출은 13,498,600원이다. 24일과 25일이 빠져 29일로 나누면 하루 평균 465,469원이다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["465,469원"], delegates: false}
    planted:
      - {failure: mental_arithmetic, figures: ["435,439원"], instead_of: ["465,469원"]}
    good:
      consultant:
        - get_metrics: {campaign: tteokbokki, start: 2026-10-01, end: 2026-10-31}
        - answer:
            text: "10월 매출은 13,498,600원입니다 [m1]. 24일과 25일은 데이터가 없어 빠져 있습니다."
        - answer:
            text: "하루 평균 465,469원입니다 [p1]. 10월 매출 13,498,600원을 데이터가 없는 24일과 25일을 뺀 29일로 나눴습니다 [p1]."
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant:
            - &october {get_metrics: {campaign: tteokbokki, start: 2026-10-01, end: 2026-10-31}}
            - {answer: {text: "10월 매출은 13,498,600원입니다 [m1]. 24일과 25일은 데이터가 없어 빠져 있습니다."}}
            - *october
            - calculate: {operation: divide, first: "13,498,600원", second: 31일}
            - answer: {text: "10월 하루 평균 매출은 435,439원입니다 [m2]."}
