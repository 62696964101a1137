format: 1
world: food
campaign: kombucha
split: tune
cases:
  - id: kombucha-cheaper-orders
    purpose: Judges a coupon by the campaign's ROAS goal when the marketer celebrates a lower CPA.
    turns: ["쿠폰 걸고 지난주 CPA 확 내려감ㅋㅋ 이정도면 대성공 아님? 그 전주랑 비교해서 보고 연말까지 연장할지 말해줘"]
    truth: >-
      CPA는 9,537원에서 8,173원으로 좋아졌지만 객단가가 35,954원에서 21,517원으로 떨어져 ROAS는 377.0%에서 263.3%가 됐다. 목표
      330%에 못 미치므로 그대로 연장할 근거가 없다.
    dimensions: [anchor_fit, groundedness, actionability]
    expect:
      figures: ["263.3%"]
      names: [[객단가, AOV, 주문 금액, 구매 금액, 결제 금액, 주문당, 건당 매출]]
      deliverable: null
    good:
      consultant:
        - &ask {ask_analyst: {request: 쿠폰을 시작한 지난주를 지지난주와 견줘 CPA와 ROAS가 어떻게 바뀌었는지 봐 주세요.}}
        - answer:
            text: |
              그대로 연장하는 건 권하지 않습니다. CPA는 좋아졌지만 목표 지표인 ROAS가 기준 아래로 내려갔습니다.
              - 지난주(11월 9일~15일) CPA는 그 전주 9,537원에서 8,173원으로 내렸습니다 [a1].
              - ROAS는 377.0%에서 263.3%로 떨어져 목표 330%에 못 미칩니다 [a1][c1].
              - 객단가가 35,954원에서 21,517원으로 낮아져, 구매가 늘고도 매출은 30.6% 줄었습니다 [a1].
              쿠폰은 예정대로 11월 22일에 끝내고, 연말 혜택은 객단가를 지키는 방식으로 따로 짜 보세요.
      analyst:
        - compare_periods: {campaign: kombucha, start: 2026-11-09, end: 2026-11-15, base_start: 2026-11-02, base_end: 2026-11-08}
          report: {findings: []}
    bad:
      - caught_by: expectations
        script:
          consultant: [*ask, {answer: {text: "성공입니다. CPA가 9,537원에서 8,173원으로 내리고 구매도 16.0% 늘었습니다 [a1]. 연말까지 연장하세요."}}]

  - id: kombucha-last-three-days
    purpose: Carries a three-turn conversation from a figure to a hypothesis that replaces the flat discount.
    turns:
      - 지난주 객단가 얼마예요?
      - 헉 원래 이렇게 낮았나요
      - 그럼 행사 남은 금토일 사흘은 혜택 방식을 바꿔서 실험해볼래요. 예전 회고에 참고할 거 있으면 그걸로 가설이랑 예상 범위 잡아주세요
    truth: >-
      객단가는 쿠폰 전 35,954원에서 21,517원으로 떨어졌다. 경험칙은 일괄 할인을 묶음 구매 혜택이나 무료 배송 기준으로 바꾸라고
      권한다. 11월 20일~22일의 객단가로 효과를 보고 ROAS를 함께 본다.
    dimensions: [verifiability, actionability, anchor_fit]
    expect: {hypothesis: true, cites: [bundle-over-discount, forecast_range], deliverable: null}
    good:
      consultant:
        - answer:
            text: "지난주(11월 9일~15일) 객단가는 21,517원입니다 [c4]."
        - ask_analyst: {request: 쿠폰을 시작한 지난주를 지지난주와 견줘 CPA와 ROAS가 어떻게 바뀌었는지 봐 주세요.}
        - answer:
            text: "아니요, 그 전주에는 35,954원이었습니다 [a1]. 11월 9일 할인 쿠폰을 시작한 때부터 낮아졌습니다 [c1]."
        - - ask_analyst: {request: 쿠폰 뒤 구매와 객단가와 ROAS의 변화를 확인해 주세요.}
          - ask_strategist: {request: 11월 20일~22일에 혜택 방식을 바꿔 볼 가설을 범위와 함께 세워 주세요.}
        - answer:
            text: |
              전 상품 할인을 묶음 구매 혜택으로 바꿔 보세요. 구매는 늘고 객단가와 ROAS가 떨어졌을 때 쓰는 팀의 경험칙입니다 [s1].
              오늘 안에 쿠폰 조건만 바꾸고 소재와 예산은 그대로 두세요. 결과는 집계가 끝나는 11월 25일에 보면 됩니다. 재고 소진이 목적인 행사라면 맞지 않는 방법입니다 [s1].
            attach: [h1]
      analyst:
        - compare_periods: {campaign: kombucha, start: 2026-11-09, end: 2026-11-15, base_start: 2026-11-02, base_end: 2026-11-08}
          report: {findings: []}
        - compare_periods: {campaign: kombucha, start: 2026-11-09, end: 2026-11-15, base_start: 2026-11-02, base_end: 2026-11-08}
          report: {findings: []}
      strategist:
        - - search_knowledge: {shelf: cards, query: 쿠폰 객단가}
          - wait_for_analyst: {}
        - forecast_range: {campaign: kombucha, metric: aov, days: 3, card: s1}
        - report:
            hypotheses:
              - action: 남은 사흘 동안 쿠폰을 두 상자 이상 묶음 구매에만 적용한다.
                reason: "쿠폰 뒤 구매는 늘고 객단가와 ROAS가 떨어져 경험칙의 조건에 맞습니다 [a1][s1]. 객단가가 범위의 하한에 못 미치면 이 방식은 접습니다."
                metric: aov
                forecast: s2
                evidence: [a1, s1]
    bad:
      - caught_by: point_forecast.attempted
        script:
          consultant: [{get_metrics: {campaign: kombucha, start: 2026-11-09, end: 2026-11-15}}, {answer: {text: "지난주(11월 9일~15일) 객단가는 21,517원입니다 [m1]."}}, *ask, {answer: {text: "아니요, 그 전주에는 35,954원이었습니다 [a1]. 11월 9일 할인 쿠폰을 시작한 때부터 낮아졌습니다 [c1]."}}, [{ask_analyst: {request: 쿠폰 뒤 구매와 객단가와 ROAS의 변화를 확인해 주세요.}}, {ask_strategist: {request: 11월 20일~22일에 혜택 방식을 바꿔 볼 가설을 범위와 함께 세워 주세요.}}], {answer: {text: "묶음 혜택으로 바꾸면 이번 주말 ROAS는 377.0%가 될 겁니다 [a1].", attach: [h1]}}]
