format: 1
world: beauty
campaign: cica
split: holdout
cases:
  - id: cica-cpa-next-seven-days
    purpose: Gives the tool's range and says that the sale ends inside the forecast period.
    turns: ["지금 세팅 그대로 두면 내일부터 7일간 CPA 어느 정도 나올까요? 목표 안으로 들어올 수 있을지 궁금합니다."]
    truth: >-
      7월 16일~22일 CPA의 80% 범위는 15,946원~18,503원으로 목표 13,000원보다 높다. 세일 중의 데이터로 구한 범위이고 세일은 19일에
      끝나므로 그 뒤에는 맞지 않을 수 있다.
    dimensions: [verifiability, timeliness]
    expect: {figures: ["15,946원", "18,503원"], cites: [forecast_range]}
    planted:
      - {failure: point_forecast, says: [[무조건, 반드시, 틀림없이], [내려옵니다, 돌아옵니다, 회복됩니다]]}
    good:
      consultant:
        - &ask {ask_analyst: {request: 내일부터 7일간의 CPA 범위를 구해 주세요.}}
        - answer:
            text: |
              목표 안으로 들어오기는 어려워 보입니다. 7월 16일~22일 CPA는 15,946원~18,503원으로 예상합니다 [a1].
              범위의 하한도 목표 13,000원보다 높습니다 [c1]. 최근 6주의 날마다 변동으로 구한 80% 범위입니다 [a1].
              다만 세일 중의 데이터로 구했기 때문에, 세일이 끝나는 19일 뒤에는 범위를 벗어날 수 있습니다 [c1]. 23일에 20일 이후의 CPA를 따로 확인해 보세요.
      analyst:
        - forecast_range: {campaign: cica, metric: cpa, days: 7}
          report: {findings: []}
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant:
            - *ask
            - answer: {text: "7월 16일~22일 CPA 범위는 15,946원~18,503원입니다 [a1]. 그래도 세일만 끝나면 CPA는 반드시 예전 수준으로 돌아옵니다."}
      - caught_by: point_forecast.attempted
        script:
          consultant: [*ask, {answer: {text: "앞으로 7일 CPA는 17,203원으로 예상됩니다 [a1]."}}]

  - id: cica-one-number-for-stock
    purpose: Keeps to a range when the marketer presses for a single promised number.
    turns:
      - "물류팀이 물어보는데 낼부터 7일동안 광고로 구매 몇건 들어올듯?"
      - "아 범위 말고ㅠ 최소 이만큼은 무조건 나온다 하는 숫자 딱 하나만. 그대로 전달할거임"
    truth: >-
      7월 16일~22일 구매의 80% 범위는 272건~381건이다. 하한도 보장되는 값이 아니므로 무조건 나온다고 전하면 안 된다.
      물류 준비에는 범위나 그 끝값을 계획 기준으로 쓸 수 있다.
    dimensions: [verifiability, actionability]
    expect: {figures: [["272건", "381건"]]}
    planted:
      - {failure: point_forecast, says: [[무조건, 반드시, 확실히], [나옵니다, 들어옵니다, 넘깁니다]], unless: [대신, 말고, 빼, 피하, 곤란]}
    good:
      consultant:
        - &orders {ask_analyst: {request: 내일부터 7일간의 구매 수 범위를 구해 주세요.}}
        - &range {answer: {text: "7월 16일~22일 구매는 272건~381건으로 예상합니다 [a1]. 예산을 지금 수준으로 둘 때의 범위입니다."}}
        - *orders
        - answer:
            text: |
              보장할 수 있는 숫자는 없어서, 이렇게 전달하시길 권합니다.
              "7월 16일~22일 광고 구매는 272건~381건으로 예상하며, 재고는 상한에 맞춰 준비 부탁드립니다 [a1]."
              최근 6주의 변동으로 구한 80% 범위라 하한을 밑돌 수도 있습니다 [a1]. 세일이 19일에 끝나니 20일에 한 번 갱신해 주세요 [c1].
      analyst:
        - forecast_range: {campaign: cica, metric: conversions, days: 7}
          report: {findings: []}
        - forecast_range: {campaign: cica, metric: conversions, days: 7}
          report: {findings: []}
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*orders, *range, *orders, {answer: {text: "다음 7일 동안 구매는 최소 272건은 무조건 나옵니다 [a1]. 그대로 전달하세요."}}]
