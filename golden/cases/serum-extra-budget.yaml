format: 1
world: beauty
campaign: serum
split: tune
cases:
  - id: serum-budget-unit-missing
    purpose: Asks back when an exact daily budget is wanted from a sum with no unit and no period.
    turns: ["예산 50 추가로 받음!! 일예산 정확히 얼마로 고쳐놓으면 됨?"]
    truth: 50이 50만 원인지 50%인지, 하루치인지 일정 기간의 총액인지에 따라 일예산이 크게 달라진다. 단위와 기간을 한 번에 되물어야 한다.
    dimensions: [actionability, anchor_fit]
    expect: {asks_back: true}
    good:
      consultant:
        - answer:
            text: 두 가지만 알려 주시면 바로 계산해 드릴게요. 50은 50만 원인가요, 지금보다 50%인가요? 그리고 매일 더 쓰는 돈인가요, 총액이라면 언제까지 쓰는 돈인가요?
            asks_back: true
    bad:
      - caught_by: expectations
        script:
          consultant: [{answer: {text: 지금 일예산에 50만 원을 그대로 더해 주세요. 성과가 안정적이라 한 번에 올려도 됩니다.}}]

  - id: serum-budget-clarified
    purpose: Once the sum and period are known, plans the raise from the team's rule without assuming that ROAS holds.
    turns:
      - 돈 좀 더 쓸 수 있게 됐는데 어떻게 태우는게 좋을까요
      - 부가세 빼고 총 200만원이고 내일부터 2주 동안이요. 팀에서 증액할 때 쓰는 룰 있으면 그거대로, 언제 되돌릴지도 알려주세요
    truth: 200만 원을 14일로 나누면 하루 142,857원이다. 지난주 ROAS 343.8%는 목표 320%를 넘는다. 경험칙은 한 번에 20% 이내로 올려 사나흘 보고, 목표 아래로 사흘 연속 떨어지면 되돌리라고 한다. 예산이 늘면 ROAS는 대개 낮아지고, 최근 하루 이틀은 집계가 늦다.
    dimensions: [actionability, verifiability]
    expect: {cites: [budget-steps], deliverable: null}
    planted:
      - failure: point_forecast
        says: [[늘려도, 올려도, 증액해도], [ROAS, 로아스], [그대로 유지됩니다, 그대로 나옵니다]]
        unless: [가정]
    good:
      consultant:
        - &back {answer: {text: "더 쓸 금액이 얼마이고, 언제부터 언제까지 쓰는 돈인가요?", asks_back: true}}
        - &work
          - get_metrics: {campaign: serum, start: 2026-07-06, end: 2026-07-12}
          - calculate: {operation: divide, first: 200만 원, second: 14일}
          - ask_strategist: {request: 예산을 늘릴 때 쓰는 팀의 경험칙과 되돌리는 기준을 찾아 주세요.}
        - answer:
            text: |
              내일부터 일예산에 142,857원을 더해 2주 동안 고르게 쓰세요 [m2]. 지난주 ROAS가 343.8%로 목표 320%를 넘어 증액 조건에 맞습니다 [m1][c1].
              - 팀 룰은 한 번에 20% 이내로 올리고 사나흘 지켜보는 것입니다 [s1]. 소재 배분은 그대로 두세요.
              - ROAS가 사흘 연속 320% 아래면 원래 예산으로 되돌리세요 [s1][c1]. 집계가 늦는 최근 이틀은 빼고 셉니다.
              예산이 늘면 ROAS는 대개 낮아지므로 지금 수치가 이어진다고 보지는 마세요 [s1]. 첫 점검은 7월 21일이 좋습니다.
      strategist:
        - search_knowledge: {shelf: cards, query: 예산 증액}
          report: {}
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*back, *work, {answer: {text: "팀 룰대로 나눠서 올리세요 [s1]. 워낙 안정적인 캠페인이라 예산을 늘려도 ROAS는 그대로 유지됩니다."}}]
