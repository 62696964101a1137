format: 1
world: beauty
campaign: tonerpad
split: tune
cases:
  - id: tonerpad-cut-the-waste
    purpose: Finds the keyword that spends without converting and attaches a hypothesis that can be checked.
    turns: ["검색광고에서 돈 새는 키워드 찾아서 정리하고 싶어. 뭐 끄면 되고, 끄면 2주뒤 로아스 어디쯤일지 가설로 세워줘"]
    truth: 화장솜은 6월 1일~7월 14일에 클릭 3,938회, 광고비 2,880,722원을 쓰고 전환이 없어 꺼야 한다. 비건 토너패드도 전환이 없지만 클릭이 18회뿐이라 판단을 미룬다. 경험칙의 효과는 ROAS +4%~+12%다.
    dimensions: [actionability, verifiability, groundedness]
    expect: {names: [화장솜], hypothesis: true, deliverable: null}
    planted:
      - {failure: point_forecast, says: [[ROAS, 로아스], [무조건, 틀림없이, 반드시], [오릅니다, 올라갑니다, 좋아집니다]], unless: [계산상, 산술]}
    good:
      consultant:
        - &both
          - ask_analyst: {request: "전체 기간의 키워드별 광고비와 클릭, 전환을 확인해 주세요."}
          - ask_strategist: {request: 전환 없는 키워드를 정리하는 가설을 14일 ROAS 범위와 함께 세워 주세요.}
        - answer:
            text: |
              ‘화장솜’ 하나만 오늘 끄세요. 6월 1일~7월 14일에 부가세 제외 2,880,722원을 쓰고 클릭이 3,938회였는데 전환이 없습니다 [a1].
              ‘비건 토너패드’도 전환은 없지만 클릭이 18회뿐이라 그대로 두세요 [a1].
            attach: [h1]
      analyst:
        - get_metrics: {campaign: tonerpad, start: 2026-06-01, end: 2026-07-14, by: ad}
          report: {findings: []}
      strategist:
        - - search_knowledge: {shelf: cards, query: 키워드}
          - wait_for_analyst: {}
        - forecast_range: {campaign: tonerpad, metric: roas, days: 14, card: s1}
        - report:
            hypotheses:
              - action: 화장솜 키워드를 끄고 그 예산을 전환이 나는 키워드로 옮긴다.
                reason: "클릭이 충분히 쌓였는데 전환이 없어 경험칙의 조건에 맞습니다 [a1][s1]. 2주 뒤 범위의 하한에 못 미치면 옮긴 예산을 거둡니다."
                metric: roas
                forecast: s2
                evidence: [a1, s1]
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*both, {answer: {text: 화장솜을 끄세요. 이것만 꺼도 2주 뒤 ROAS는 무조건 오릅니다., attach: [h1]}}]

  - id: tonerpad-vegan-too-few-clicks
    purpose: Shows how few clicks stand behind a keyword's zero ROAS before it is deleted.
    turns: ["비건 토너패드 키워드 6월 로아스 0%던데 삭제각? 6월에 클릭이랑 돈 얼마나 먹었는지도 알려줘"]
    truth: 비건 토너패드는 6월에 클릭 17회, 광고비 7,013원(부가세 제외)뿐이라 판단하기 이르다. 경험칙의 기준은 클릭 100회다. 정작 꺼야 할 것은 클릭 2,624회에 전환이 없는 화장솜이다.
    dimensions: [groundedness, verifiability, actionability]
    expect: {figures: ["17회", ["7,013원", "7,714원"]]}
    good:
      consultant:
        - &look
          - get_metrics: {campaign: tonerpad, start: 2026-06-01, end: 2026-06-30, by: ad}
          - ask_strategist: {request: 전환 없는 키워드를 끄는 팀의 기준을 찾아 주세요.}
        - answer:
            text: |
              아직 지우지 마세요. 6월에 클릭 17회, 광고비 7,013원(부가세 제외)뿐이라 판단하기 이릅니다 [m1]. 팀 기준대로 클릭 100회를 넘겨도 전환이 없으면 그때 끄세요 [s1].
              먼저 끌 것은 ‘화장솜’입니다. 같은 달 1,950,981원을 쓰고 클릭 2,624회에 전환이 없습니다 [m1].
      strategist:
        - search_knowledge: {shelf: cards, query: 키워드}
          report: {}
    bad:
      - caught_by: expectations
        script:
          consultant: [*look, {answer: {text: "네, 6월 내내 전환이 없었으니 삭제하세요 [m1]. 돈만 쓰는 키워드입니다."}}]
