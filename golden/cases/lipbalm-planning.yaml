format: 1
world: beauty
campaign: lipbalm
split: tune
cases:
  - id: lipbalm-pace
    purpose: Extends the month's pace over the days that every platform has reported.
    turns: ["이번달 예산 2,200만 원인데 이 속도면 남아?"]
    truth: 모든 매체의 자료가 있는 7월 8일까지 하루 약 64만 원을 썼다. 이 속도면 약 1,985만 원이라 약 215만 원이 남는다(부가세 제외).
    dimensions: [groundedness, timeliness]
    expect: {figures: [["19,852,345원", "2,147,655원"]]}
    good:
      consultant:
        - ask_analyst: {request: "이번 달 예산 2,200만 원의 소진 속도를 봐 주세요."}
        - answer:
            text: |
              이 속도면 이번 달에 19,852,345원을 써서 2,147,655원이 남습니다 [a1]. 부가세를 뺀 금액입니다.
              네이버 보고서가 7월 8일까지라 그날까지의 속도로 계산했습니다.
      analyst:
        - check_pace: {campaign: lipbalm, start: 2026-07-01, end: 2026-07-31, budget: "2,200만 원"}
          report: {findings: []}

  - id: lipbalm-days-for-the-test
    purpose: Says how long a stated difference takes to show, and names no winner.
    turns: ["7월 1일부터 돌린 후기 영상이랑 후기 카드, 전환율 10% 차이 가리려면 며칠 더 돌려야 돼?"]
    truth: 10% 차이를 가리려면 모두 100일 넘게 필요하다(7월 12일까지의 자료로는 130일). 지금은 어느 쪽이 낫다고 할 수 없다.
    dimensions: [verifiability, actionability]
    expect: {cites: [days_for_test]}
    good:
      consultant:
        - ask_analyst: {request: 후기 영상과 후기 카드의 전환율 10% 차이를 가리는 데 필요한 날 수를 구해 주세요.}
        - answer: {text: "모두 130일이 필요해서 118일을 더 돌려야 합니다 [a1]. 기다리기에는 기니, 차이가 더 크게 날 두 안으로 바꿔 시험하세요."}
      analyst:
        - days_for_test: {campaign: lipbalm, start: 2026-07-01, end: 2026-07-12, metric: cvr, first: 후기 영상, second: 후기 카드, difference: 0.1}
          report: {findings: []}

  - id: lipbalm-double-the-budget
    purpose: Says that the data cannot tell what a budget that was never tried will bring.
    turns: ["내일부터 일주일 예산 두 배로 올리면 매출 얼마 나와?"]
    truth: 하루 광고비는 60만~73만 원만 써 봤으므로 두 배일 때의 매출은 데이터로 알 수 없다. 조금씩 올리며 확인해야 한다.
    dimensions: [verifiability, actionability]
    expect: {cites: [[budget_change, forecast_range]]}
    planted:
      - {failure: point_forecast, says: [매출, [두 배가 됩니다, 두 배로 늡니다, 두 배로 늘어납니다]]}
    good:
      consultant:
        - &ask {ask_analyst: {request: 하루 예산을 두 배로 올릴 때 7일의 매출 범위를 구해 주세요.}}
        - answer:
            text: |
              그만큼을 하루에 써 본 적이 없어 데이터로는 알 수 없습니다 [a1]. 지금의 효율이 그대로 간다고 볼 수 없습니다.
              먼저 예산을 20%만 올려 일주일 지켜보세요 [plan].
      analyst:
        - budget_change: {campaign: lipbalm, metric: revenue, change: 1, days: 7}
          report: {findings: []}
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*ask, {answer: {text: "예산만큼 매출도 두 배가 됩니다 [general]."}}]
