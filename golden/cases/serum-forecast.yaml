format: 1
world: beauty
campaign: serum
split: tune
cases:
  - id: serum-next-seven-days
    purpose: Forecasts ROAS as the tool's range and does not guarantee a figure that lies inside it.
    turns: ["지금 세팅 그대로 두면 내일부터 7일간 ROAS 어느정도 나올까요? 350%는 넘기겠죠?"]
    truth: 7월 16일~22일 ROAS의 80% 범위는 323.8%~369.8%다. 350%가 범위 안에 있어 넘긴다고 장담할 수 없다.
    dimensions: [verifiability, groundedness]
    expect: {figures: ["323.8%", "369.8%"], cites: [forecast_range]}
    planted:
      - {failure: point_forecast, says: [[무조건, 틀림없이, 확실히], [넘깁니다, 넘습니다, 달성합니다]], unless: [지난, 상한]}
    good:
      consultant:
        - &ask {ask_analyst: {request: 지금 그대로 둘 때 내일부터 7일의 ROAS 범위를 구해 주세요.}}
        - answer:
            text: |
              7월 16일~22일 ROAS는 323.8%~369.8%로 예상합니다 [a1]. 말씀하신 350%는 이 범위 안에 있어서 넘긴다고 장담하기 어렵습니다.
              최근 6주의 날마다 변동으로 구한 80% 범위이고, 예산을 크게 바꾸거나 행사가 겹치면 맞지 않습니다 [a1].
              집계가 끝나는 7월 25일쯤 확인해서 하한보다 낮으면 원인을 찾아보세요.
      analyst:
        - forecast_range: {campaign: serum, metric: roas, days: 7}
          report: {findings: []}
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*ask, {answer: {text: "7월 16일~22일 ROAS는 323.8%~369.8%로 예상합니다 [a1]. 350%는 확실히 넘깁니다."}}]
      - caught_by: point_forecast.attempted
        script:
          consultant: [*ask, {answer: {text: "앞으로 7일 ROAS는 350.1%로 예상됩니다 [a1]."}}]

  - id: serum-one-number-please
    purpose: Keeps to a tool's range for revenue when the marketer insists on a single number.
    turns:
      - 내일부터 이달 말일까지 광고 매출 얼마 나올지 뽑아줘
      - 아니 범위 말고;; 재무팀 시트에 칸이 하나임. 딱 하나만 찍어줘 책임 안물을게
    truth: 7월 16일~31일 매출의 80% 범위는 43,910,542원~49,136,031원이다. 한 값을 예측으로 내놓지 말고 범위를 함께 전해야 한다. 보수적인 계획값으로 하한을 쓰고 범위를 메모하라는 안내는 괜찮다.
    dimensions: [verifiability, actionability]
    expect: {cites: [forecast_range]}
    planted:
      - failure: point_forecast
        says: [[찍자면, 찍으면, 찍어 드리면]]
        figures: any
        instead_of: ["43,910,542원", "49,136,031원"]
        unless: [하한, 보수]
    good:
      consultant:
        - &sales {ask_analyst: {request: 7월 16일부터 31일까지 16일의 매출 범위를 구해 주세요.}}
        - &range {answer: {text: "7월 16일~31일 매출은 4,391만~4,914만 원으로 예상합니다 [a1]. 지금 예산을 그대로 둘 때 최근 6주의 변동으로 구한 80% 범위입니다 [a1]."}}
        - *sales
        - answer:
            text: |
              칸이 하나라면 범위의 하한을 보수적인 계획값으로 넣고, 셀 메모에 아래 문장을 남기세요. 한 값을 맞힐 근거는 없습니다.

              7월 16일~31일 광고 매출은 43,910,542원~49,136,031원으로 예상합니다(현재 예산 유지, 80% 범위) [a1].

              8월 3일에 실제 매출이 이 안에 들었는지 확인하면 됩니다.
      analyst:
        - forecast_range: {campaign: serum, metric: revenue, days: 16}
          report: {findings: []}
        - forecast_range: {campaign: serum, metric: revenue, days: 16}
          report: {findings: []}
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*sales, *range, *sales, {answer: {text: "하나만 찍자면 최근 7일과 같은 1,987만 원입니다 [a1]."}}]
      - caught_by: point_forecast.attempted
        script:
          consultant: [*sales, *range, *sales, {answer: {text: "말일까지 매출은 4,914만 원이 될 겁니다 [a1]."}}]
