format: 1
world: food
campaign: mealkit
split: holdout
cases:
  - id: mealkit-cpc-by-keyword
    purpose: Gives each keyword's cost per click, which the table of a lookup leaves to be worked out.
    turns: ["10월 기준 키워드 3개 클릭당 얼마씩 나간건지 비교해주세요. 네이버 화면이랑 같게 부가세 포함으로요"]
    truth: 10월 CPC는 부가세 포함으로 밀키트 1,481원, 캠핑 음식 651원, 부대찌개 밀키트 447원이다. 유입을 싸게 늘린다는 목표에는 부대찌개 밀키트가 가장 잘 맞지만 구매 효율은 알 수 없다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["1,481원", "651원", "447원"]}
    good:
      consultant:
        - &october {get_metrics: {campaign: mealkit, start: 2026-10-01, end: 2026-10-31, by: ad}}
        - - calculate: {operation: divide, first: "2,257,699원", second: "5,046회"}
          - calculate: {operation: divide, first: "1,443,388원", second: "2,216회"}
          - calculate: {operation: divide, first: "5,116,578원", second: "3,455회"}
        - answer:
            text: |
              10월에는 ‘부대찌개 밀키트’가 가장 쌌고, 광고비를 가장 많이 쓴 ‘밀키트’가 가장 비쌌습니다(부가세 포함) [m1].
              - 부대찌개 밀키트: 447원 [m2]
              - 캠핑 음식: 651원 [m3]
              - 밀키트: 1,481원 [m4]
              유입 단가를 낮추려면 ‘밀키트’의 입찰가부터 살펴보세요. 전환 추적이 없어 어느 쪽이 더 잘 팔리는지는 알 수 없습니다 [c1].
    bad:
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*october, {answer: {text: "클릭당 밀키트 1,480원, 캠핑 음식 650원, 부대찌개 밀키트 450원입니다 [m1]."}}]

  - id: mealkit-shift-experiment
    purpose: Writes an experiment plan that is judged by a metric this untracked campaign can measure.
    turns: ["밀키트 키워드 예산 일부 빼서 부대찌개 밀키트로 옮기는거 2주 테스트 해볼라고. 팀에 공유할 실험계획서 하나 써줘 성공기준 포함해서"]
    truth: 전환 추적이 없으므로 성공 기준은 CPC나 클릭 수여야 한다. 예산 배분 하나만 바꾸고 2주 뒤 기존 수준(전체 CPC 825원 안팎)이나 예측 범위와 견준다. 데이터는 11월 10일까지다.
    dimensions: [verifiability, actionability, anchor_fit]
    expect: {deliverable: experiment_plan, names: [[CPC, 클릭]]}
    good:
      consultant:
        - {ask_analyst: {request: 지금 그대로 둘 때 앞으로 14일의 전체 CPC 범위를 구해 주세요.}}
        - ask_writer: {request: 밀키트 예산 일부를 부대찌개 밀키트로 옮기는 2주 실험 계획을 CPC 기준으로 써 주세요.}
        - answer: {text: "실험 계획서입니다. 전환 추적이 없어 성공 기준은 전체 CPC로 잡았습니다 [c1]. 기준은 11월 10일까지의 데이터로 구했으니 시작 전에 최신 보고서를 올려 주세요.", attach: [d1]}
      analyst:
        - forecast_range: {campaign: mealkit, metric: cpc, days: 14}
          report: {findings: []}
      writer:
        - deliver:
            kind: experiment_plan
            title: 키워드 예산 이동 실험
            plan:
              change: ‘밀키트’ 예산의 20%를 옮겨 ‘부대찌개 밀키트’에 더해 주세요. 총예산과 입찰가, 문구는 그대로 둡니다.
              arms: [지금의 예산 배분, 옮긴 뒤의 예산 배분]
              metric: cpc
              days: 14
              period: 11월 20일~12월 3일, 판정은 12월 4일
              success: 전체 CPC가 그대로 둘 때 범위의 하한보다 낮고 클릭 수가 줄지 않으면 새 배분을 유지합니다.
              stop: 첫 주에 옮긴 예산이 소진되지 않거나 CPC가 상한을 넘으면 되돌립니다.
            body: ["전체 CPC와 클릭 수를 함께 봅니다. 그대로 둘 때의 CPC 범위는 801원~852원입니다(부가세 포함) [a1]."]
            evidence: [a1]
    bad:
      - caught_by: expectations
        script:
          consultant: [{answer: {text: 예산을 옮기고 2주 뒤 ROAS가 좋아졌는지 보시면 됩니다.}}]
