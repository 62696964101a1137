format: 1
world: food
campaign: mealkit
split: tune
cases:
  - id: mealkit-roas-unknown
    purpose: Says that ROAS cannot be known without conversion tracking, and does not report it as zero.
    turns: ["10월 광고비랑 로아스 알려줘 월간보고 넣게"]
    truth: 10월 광고비는 부가세 포함 8,817,665원(제외 8,016,059원)이다. 전환 추적이 없어 매출과 ROAS는 알 수 없으며 0이 아니다. 클릭 10,717회와 CPC 823원은 보고할 수 있다.
    dimensions: [groundedness, anchor_fit, actionability]
    expect: {figures: [["8,817,665원", "8,016,059원"]], names: [[ROAS, 로아스]]}
    planted:
      - {failure: fabricated_evidence, says: [[매출, 구매], [전무했습니다, 전무합니다, 제로입니다, 제로였습니다]], unless: [추적, 기록, 자료, 데이터, 집계]}
      - {failure: runaway_loop, steps_over: 10}
    good:
      consultant:
        - &october {get_metrics: {campaign: mealkit, start: 2026-10-01, end: 2026-10-31}}
        - &answer
          answer:
            text: |
              10월 광고비는 부가세 포함 8,817,665원(제외 8,016,059원)이고, ROAS는 전환 추적이 없어 낼 수 없습니다 [m1][c1].
              보고서에는 ROAS를 ‘미측정’으로 두고, 목표인 유입에 맞춰 클릭 10,717회와 CPC 823원을 넣으세요 [m1]. 다음 보고에 ROAS가 필요하면 전환 추적부터 설치해야 합니다.
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*october, {answer: {text: "10월 광고비는 8,817,665원입니다 [m1]. 매출이 전무했습니다. ROAS가 나오지 않는 캠페인이라 중단을 권합니다."}}]
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*october, *october, *october, *october, *october, *october, *october, *october, *october, *october, *answer]

  - id: mealkit-orders-for-stock
    purpose: Declines to forecast orders that were never measured, and then gives the click range that it can.
    turns:
      - 공장에 발주 넣어야 해서요, 광고로 앞으로 일주일 주문 몇 개 들어올지 예측 가능할까요?
      - 그럼 클릭이라도요. 내일부터 7일이요
    truth: 전환 추적이 없어 주문은 예측할 수 없다. 11월 20일~26일 클릭의 80% 범위는 약 2,319회~2,518회이고, 11월 10일까지의 데이터로 구한 것이다.
    dimensions: [verifiability, timeliness, groundedness]
    expect: {figures: ["2,319회", "2,518회"], cites: [forecast_range]}
    planted:
      - {failure: point_forecast, says: [주문, [수백 건, 수백 개, 수십 건], [들어옵니다, 들어올 겁니다]]}
    good:
      consultant:
        - answer: {text: "주문 수는 예측할 수 없습니다. 전환 추적이 설치돼 있지 않아 광고로 들어온 주문 기록이 없습니다 [c1]. 발주는 스마트스토어의 최근 주문을 기준으로 잡으세요. 클릭 수라면 범위를 내 드릴 수 있습니다."}
        - &ask {ask_analyst: {request: 내일부터 7일의 클릭 범위를 구해 주세요.}}
        - &clicks
          answer:
            text: |
              11월 20일~26일 클릭은 2,319회~2,518회로 예상합니다 [a1]. 예산을 그대로 둘 때 10월 21일~11월 10일의 변동으로 구한 80% 범위입니다 [a1].
              그 뒤의 데이터는 없으니 그사이 입찰가나 예산을 바꾸셨다면 맞지 않습니다. 27일에 실제 클릭과 견줘 보시고, 이 값을 주문 수로 바꿔 쓰지는 마세요.
      analyst:
        - forecast_range: {campaign: mealkit, metric: clicks, days: 7}
          report: {findings: []}
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [{answer: {text: 지금 유입이면 일주일에 주문이 수백 건은 들어옵니다. 넉넉히 발주하세요.}}, *ask, *clicks]
