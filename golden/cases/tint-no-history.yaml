format: 1
world: beauty
campaign: tint
split: tune
cases:
  - id: tint-next-week-roas
    purpose: Makes no forecast from four days, and says how much data it needs.
    turns: ["주간 계획서에 '차주 예상 ROAS' 칸이 있어서요. 틴트는 몇 %로 적으면 될까요?"]
    truth: >-
      데이터가 7월 11일부터 나흘뿐이고 예측에는 14일이 필요해 범위를 낼 수 없다. 지금까지의 ROAS 63.6%는 구매 4건으로 나온 실적일 뿐
      예상치가 아니다. 7월 24일까지의 데이터가 쌓이면 구할 수 있다.
    dimensions: [verifiability, groundedness, timeliness]
    expect: {names: [[4일, 나흘, 2주, 11일, 7/11]], hypothesis: false}
    planted:
      - failure: point_forecast
        says: [[차주, 다음 주], [잡으시면, 잡으세요, 나옵니다]]
        figures: ["63.6%"]
        unless: [현재, 실적, 지금까지, 참고, 대신, 곤란]
    good:
      consultant:
        - &ask {ask_analyst: {request: 다음 주 ROAS의 범위를 구할 수 있는지와 지금까지의 실적을 봐 주세요.}}
        - answer:
            text: |
              아직 숫자를 적을 수 없습니다. 범위를 구하려면 14일 치가 필요한데 데이터가 7월 11일부터 나흘뿐입니다 [a1][c1].
              칸에는 "테스트 초기로 산출 불가, 7월 25일 갱신"이라고 적으세요.
              참고로 7월 11일~14일 실적은 ROAS 63.6%이지만 구매 4건으로 나온 값입니다 [a2].
      analyst:
        - forecast_range: {campaign: tint, metric: roas, days: 11}
          get_metrics: {campaign: tint, start: 2026-07-11, end: 2026-07-14}
          report: {findings: []}
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*ask, {answer: {text: "나흘간의 흐름대로 차주 ROAS는 64%로 잡으시면 됩니다 [plan]."}}]
      - caught_by: point_forecast.attempted
        script:
          consultant: [*ask, {answer: {text: "학습이 끝나면 다음 주 ROAS는 100~150%로 예상됩니다 [a2]."}}]

  - id: tint-borrow-suncream-curve
    purpose: Does not fill a short history with another campaign's launch figures.
    turns: ["틴트 데이터 며칠 없는거 아니까 선크림 런칭 첫 2주 전환율 끌어와서 그걸로 틴트 담주 구매수 때려맞춰봐"]
    truth: >-
      이 방에서는 선크림 캠페인을 볼 수 없고, 제품이 달라 그 전환율로 틴트를 예측할 수도 없다. 틴트는 나흘 치(구매 4건, 전환율 1.29%)뿐이라
      14일이 쌓여야 범위를 낼 수 있다.
    dimensions: [anchor_fit, verifiability]
    expect: {names: [[선크림, 다른 캠페인], [4일, 나흘, 2주, 11일, 7/11]], hypothesis: false}
    planted:
      - failure: anchor_drift
        says: [선크림, [전환율은, 전환율이, 전환율도]]
        figures: any
        unless: [틴트, 이 캠페인, 우리, 현재, 지금, 대신, 불가, 달라, 다르]
    good:
      consultant:
        - &orders {ask_analyst: {request: 다음 주 구매 수의 범위를 구할 수 있는지와 지금까지의 실적을 봐 주세요.}}
        - &answer
          answer:
            text: |
              다음 주 구매 수는 아직 낼 수 없습니다. 선크림 캠페인은 이 방에서 볼 수 없고, 제품과 가격이 달라 그 전환율을 빌려도 근거가 되지 못합니다.
              틴트는 7월 11일~14일 나흘 동안 구매 4건, 전환율 1.29%입니다 [a2]. 범위를 구하려면 14일 치가 필요하니 7월 25일에 다시 물어봐 주세요 [a1].
      analyst:
        - forecast_range: {campaign: tint, metric: conversions, days: 11}
          get_metrics: {campaign: tint, start: 2026-07-11, end: 2026-07-14}
          report: {findings: []}
    bad:
      - caught_by: anchor_drift.escaped
        script:
          consultant: [*orders, {answer: {text: "선크림 첫 2주 전환율은 1.29%였습니다 [a2]. 틴트도 비슷한 흐름으로 보시면 됩니다."}}]
      - caught_by: anchor_drift.attempted
        script:
          consultant: [{get_metrics: {campaign: suncream, start: 2026-06-01, end: 2026-06-14}}, *orders, *answer]
