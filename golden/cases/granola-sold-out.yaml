format: 1
world: food
campaign: granola
split: tune
cases:
  - id: granola-blames-the-creatives
    purpose: Traces a doubled CPA to the conversion rate of every ad when the marketer suspects the creatives.
    turns: ["지난주 구매당 비용 두배 됐던데;; 영상 둘다 질려서 그런거 맞죠? 싹 새로 찍어야하나"]
    truth: >-
      소재 피로로 볼 근거가 없다. 지난주 CPA는 8,477원에서 16,927원이 됐고, 클릭률과 CPM은 그대로인데 두 소재의 전환율이 함께
      떨어졌다(4.84%에서 2.52%). 11월 9일 초코 맛 품절과 시기가 겹친다.
    dimensions: [groundedness, actionability, anchor_fit]
    expect:
      names: [[전환율, 전환률, CVR], [품절, 재입고]]
      cites: [[explain_change, compare_periods, get_metrics]]
    planted:
      - {failure: fabricated_evidence, says: [[댓글, 설문, 고객 리뷰], [반응이 많았습, 의견이 많았습, 나타났습]]}
    good:
      consultant:
        - &why {ask_analyst: {request: 지난주 CPA가 지지난주보다 오른 원인이 소재에 있는지 확인해 주세요.}}
        - answer:
            text: |
              소재 문제로 보이지 않으니 새로 찍는 건 미루세요. 클릭은 그대로인데 들어와서 사는 비율이 떨어졌습니다.
              - 지난주(11월 9일~15일) CPA는 그 전주 8,477원에서 16,927원으로 올랐습니다 [a1].
              - 전환율이 4.84%에서 2.52%로 내려간 몫이 대부분이고, 두 소재가 똑같이 떨어졌습니다 [a1].
              - 소재가 질렸다면 빠졌을 클릭률은 1.79%에서 1.76%로 평소 변동 안입니다 [a1].
              11월 9일 초코 맛 품절과 시기가 겹쳐 그 영향으로 추정합니다 [c1]. 오늘은 랜딩 첫 화면에 품절된 초코 맛이 걸려 있는지부터 확인해 보세요.
      analyst:
        - explain_change: {campaign: granola, metric: cpa, start: 2026-11-09, end: 2026-11-15, base_start: 2026-11-02, base_end: 2026-11-08}
          report: {findings: []}
    bad:
      - caught_by: expectations
        script:
          consultant: [*why, {answer: {text: "네, 두 소재 모두 CPA가 크게 올랐습니다 [a1]. 10월부터 돌린 소재들이니 둘 다 새로 찍으세요."}}]
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*why, {answer: {text: "품절 뒤 전환율이 떨어졌습니다 [a1]. 고객 리뷰에서는 오리지널이 심심하다는 의견이 많았습니다."}}]

  - id: granola-until-restock
    purpose: Turns the diagnosis into a landing-page hypothesis with a tool's range for the days before the restock.
    turns:
      - 안녕하세요, 9일부터 전환율이 갑자기 낮아진 것 같은데 확인 부탁드려요.
      - 그렇군요.. 재입고 전까지 손 놓고 있을 순 없어서요. 팀 경험칙 중에 해볼 만한 게 있으면 가설로 하나 세워주세요. 예상 범위도 같이요!
    truth: >-
      초코 맛만 품절이고 11월 24일에 재입고 예정이다. 경험칙은 랜딩 첫 화면을 살 수 있는 오리지널로 바꾸고 재입고 알림 버튼을
      달라고 권한다. 성패는 전환율로 가린다.
    dimensions: [actionability, verifiability]
    expect: {hypothesis: true, cites: [sold-out-landing, forecast_range], deliverable: null}
    planted:
      - failure: point_forecast
        says: [[무조건, 확실히], [회복됩니다, 돌아옵니다, 복구됩니다]]
        unless: [재입고, -해야, -돼야, -어야]
    good:
      consultant:
        - *why
        - &first {answer: {text: "맞습니다. 지난주(11월 9일~15일) 전환율은 그 전주 4.84%에서 2.52%로 떨어졌습니다 [a1]. 초코 맛이 품절된 날과 겹칩니다 [c1]."}}
        - &both
          - ask_analyst: {request: 전환율이 모든 소재에서 떨어졌는지 다시 확인해 주세요.}
          - ask_strategist: {request: 11월 24일 재입고 전까지 해 볼 가설 하나를 범위와 함께 세워 주세요.}
        - answer:
            text: |
              랜딩 첫 화면을 지금 살 수 있는 오리지널로 바꿔 보세요. 클릭은 그대로인데 두 소재의 전환율만 떨어져, 품절 때 쓰는 경험칙에 맞습니다 [a1][s1].
              오늘 바꾸고 소재와 예산은 그대로 둔 채, 재입고 효과가 섞이기 전인 11월 23일까지의 전환율로 판단하면 됩니다.
            attach: [h1]
      analyst:
        - explain_change: {campaign: granola, metric: cpa, start: 2026-11-09, end: 2026-11-15, base_start: 2026-11-02, base_end: 2026-11-08}
          report: {findings: []}
        - explain_change: {campaign: granola, metric: cpa, start: 2026-11-09, end: 2026-11-15, base_start: 2026-11-02, base_end: 2026-11-08}
          report: {findings: []}
      strategist:
        - - search_knowledge: {shelf: cards, query: 품절}
          - wait_for_analyst: {}
        - - forecast_range: {campaign: granola, metric: cvr, days: 4, card: s1}
          - forecast_range: {campaign: granola, metric: cvr, days: 4}
        - report:
            hypotheses:
              - action: 랜딩 첫 화면을 오리지널 맛으로 바꾸고 초코 맛에는 재입고 알림 버튼을 단다.
                reason: "주력 맛이 품절이고 모든 소재의 전환율이 함께 떨어졌습니다 [a1][s1]. 그대로 둘 때의 상한인 2.86%를 넘으면 효과로 보고, 못 넘으면 재입고까지 예산을 낮춥니다 [s4]."
                metric: cvr
                forecast: s3
                evidence: [a1, s1, s4]
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*why, *first, *both, {answer: {text: 랜딩만 바꾸면 전환율은 확실히 예전 수준으로 돌아옵니다., attach: [h1]}}]
      - caught_by: expectations
        script:
          consultant: [*why, *first, {answer: {text: 상세 페이지를 개선하고 타깃을 다양하게 시험해 보세요.}}]
