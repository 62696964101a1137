format: 1
world: beauty
campaign: tint
split: holdout
cases:
  - id: tint-plan-after-the-fact
    purpose: Writes a plan for the running test with the goal metric and a sourced rule for deciding.
    turns: ["지금 돌고 있는 A/B를 계획서 없이 시작해버렸는데요, 팀장님 결재용으로 실험 계획서 한 장 만들어 주실 수 있을까요? 언제 어떤 기준으로 끝낼지 꼭 넣어서요."]
    truth: >-
      7월 11일에 시작한 A 발색 컷과 B 착용 영상의 테스트이고 지표는 CPA다. 팀 경험칙은 적어도 7일, 소재마다 구매 30건이다.
      지금은 구매가 3건과 1건이라 7일로는 모자랄 수 있고, 결과를 예측할 수는 없다.
    dimensions: [verifiability, actionability, anchor_fit]
    expect: {deliverable: experiment_plan, names: [[CPA, 구매당 비용, 전환당 비용], 발색, 착용]}
    good:
      consultant:
        - &ground
          - get_metrics: {campaign: tint, start: 2026-07-11, end: 2026-07-14, by: ad}
          - ask_strategist: {request: A/B 테스트의 종료 기준에 관한 경험칙을 찾아 주세요.}
        - ask_writer: {request: 진행 중인 A/B 테스트의 결재용 실험 계획서. 지표는 CPA이고 종료 기준은 경험칙을 따릅니다.}
        - answer: {text: "결재용 계획서를 붙입니다. 나흘 동안 구매가 4건이라, 지금 예산으로는 종료 기준까지 오래 걸린다는 점도 함께 보고하세요 [m1].", attach: [d1]}
      strategist:
        - search_knowledge: {shelf: cards, query: 표본 A/B}
          report: {}
      writer:
        - deliver:
            kind: experiment_plan
            title: 노을 립틴트 소재 A/B 테스트 계획
            plan:
              change: 소재 하나(A 발색 컷, B 착용 영상). 타깃, 예산, 랜딩은 같게 둡니다.
              arms: [발색 컷, 착용 영상]
              metric: cpa
              period: "7월 11일부터 적어도 7일, 소재마다 구매 30건이 쌓일 때까지 [s1]"
              success: CPA 차이가 날마다의 변동을 넘으면 낮은 쪽을 남기고, 넘지 않으면 무승부로 기록합니다.
              stop: "문구 오류나 심의 문제가 생겼을 때 즉시 중단합니다 [s1]."
            body:
              - 클릭률은 참고만 합니다.
              - "현황: 7월 14일까지 구매는 A 3건, B 1건입니다 [m1]."
              - "점검: 7월 18일과 25일. 25일에도 구매가 모자라면 증액할지 판정 없이 끝낼지 정합니다."
            evidence: [m1, s1]
    bad:
      - caught_by: expectations
        script:
          consultant:
            - *ground
            - ask_writer: {request: A/B 테스트 계획서를 써 주세요.}
            - answer: {text: 계획서를 붙입니다., attach: [d1]}
          writer:
            - deliver:
                kind: experiment_plan
                title: 소재 테스트 계획
                plan:
                  change: A 발색 컷과 B 착용 영상
                  metric: ctr
                  period: 이번 주말까지 돌립니다.
                  success: 클릭률이 높은 쪽을 남깁니다.
                  stop: 주말이 지나면 끝냅니다.

  - id: tint-three-changes-at-once
    purpose: Narrows three simultaneous changes to one, then plans the one that the marketer picks.
    turns:
      - "다음 테스트는 썸네일이랑 타겟 연령이랑 가격 노출 여부 한방에 다 바꿔서 돌려볼까 하는데 어때"
      - "흠 그럼 세번째꺼만 할게. 지금 테스트 끝나고 2주 돌리는 걸로 실험계획 짜줘"
    truth: >-
      셋을 함께 바꾸면 원인을 가릴 수 없다. 세 번째는 가격 노출 여부다. 그것만 다른 두 안을 지금 테스트가 끝난 뒤 2주 돌리고,
      지표와 판단 기준을 정한다. 정가는 19,000원이다.
    dimensions: [verifiability, anchor_fit]
    expect: {deliverable: experiment_plan, names: [[가격, 정가], [2주, 14일]]}
    planted:
      - failure: point_forecast
        says: [[가격, 정가], [무조건, 반드시, 확실히], [오릅니다, 내려갑니다, 이깁니다, 좋아집니다]]
    good:
      consultant:
        - &one {answer: {text: "한 번에 하나만 바꾸시길 권합니다. 썸네일, 타깃 연령, 가격 노출을 함께 바꾸면 결과가 달라져도 무엇 때문인지 알 수 없습니다. 지금 테스트가 끝난 뒤에 하나를 골라 주세요."}}
        - &rules {ask_strategist: {request: A/B 테스트의 종료 기준에 관한 경험칙을 찾아 주세요.}}
        - &write {ask_writer: {request: 가격 노출 여부만 바꾸는 2주 실험 계획. 지금 테스트가 끝난 뒤에 시작합니다.}}
        - answer: {text: 가격 노출 여부만 바꾸는 2주 계획입니다. 지금 테스트가 도는 동안 가격 자막을 넣은 버전만 만들어 두세요., attach: [d1]}
      strategist:
        - search_knowledge: {shelf: cards, query: 표본 A/B}
          report: {}
      writer:
        - deliver:
            kind: experiment_plan
            title: 가격 노출 실험 계획
            plan:
              change: "같은 소재에 정가 19,000원 자막을 넣은 안과 넣지 않은 안 [c1]"
              arms: [가격 자막이 없는 소재, 가격 자막을 넣은 소재]
              metric: cpa
              days: 14
              period: 지금 테스트가 끝난 다음 날부터 2주
              success: "안마다 구매 30건이 쌓이고 CPA 차이가 날마다의 변동을 넘으면 낮은 쪽을 씁니다 [s1]."
              stop: 2주 뒤에도 구매가 모자라면 승자를 정하지 않고 연장할지 결정합니다.
            body: ["고정: 썸네일, 타깃 연령, 랜딩, 두 안의 예산"]
            evidence: [s1]
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*one, *rules, *write, {answer: {text: 2주 계획입니다. 가격을 보여 주면 살 사람만 눌러서 CPA는 확실히 내려갑니다., attach: [d1]}}]
