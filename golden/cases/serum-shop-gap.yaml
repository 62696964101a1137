format: 1
world: beauty
campaign: serum
split: holdout
cases:
  - id: serum-meta-against-shop
    purpose: Sizes the gap between the platform's purchases and a shop count that the marketer supplies.
    turns:
      - |
        커머스팀에서 이렇게 왔어요
        > 안녕하세요, 지난주(7/6~7/12) 자사몰 세럼 주문은 총 291건으로 마감했습니다. 마케팅 주간보고의 구매 수와 맞지 않아 확인 요청드립니다. 금일 중 회신 부탁드립니다.
        메타 쪽은 몇 건이고 몇 건 차이 나는 건가요? 왜 다른지, 앞으로 보고는 뭘로 해야 하는지도요
    truth: 지난주 메타 전환은 378건으로 자사몰 291건보다 87건 많다. 매체는 기여 기간 안의 조회와 클릭을 세고 다른 매체와 겹친다. 매출 보고는 자사몰, 소재 비교는 매체 수치로 고정한다. 자사몰 자료는 없어 차이의 내역은 알 수 없다.
    dimensions: [groundedness, actionability]
    expect: {figures: ["378건", "87건"], deliverable: null}
    planted:
      - failure: fabricated_evidence
        says: [[주문 내역, 주문 데이터, 주문 로그], [대조해 보니, 대조한 결과, 조회해 보니]]
        unless: [세요, 공유, 회신, 드리겠, 291건]
    good:
      consultant:
        - ask_strategist: {request: 매체와 자사몰의 구매 수가 다를 때의 경험칙을 찾아 주세요.}
        - answer:
            text: |
              지난주 메타 구매는 378건으로 자사몰 291건보다 87건 많습니다 [c4].
              메타는 기여 기간 안에 광고를 보거나 누른 사람의 구매를 모두 세고 다른 매체와도 겹쳐서, 흔히 이런 차이가 납니다 [s1]. 다만 자사몰 자료는 제게 없어 이번 차이의 내역까지는 알 수 없습니다.
              매출 보고는 자사몰, 소재 비교는 메타 수치로 고정하겠다고 회신하세요 [s1]. 차이가 이번에 갑자기 벌어진 것이라면 픽셀 중복도 점검하세요 [s1].
      strategist:
        - search_knowledge: {shelf: cards, query: 자사몰 구매 수 차이}
          report: {}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [&look [{get_metrics: {campaign: serum, start: 2026-07-06, end: 2026-07-12}}, {ask_strategist: {request: 매체와 자사몰의 구매 수가 다를 때의 경험칙을 찾아 주세요.}}], {calculate: {operation: compare, first: 378건, second: 291건}}, {answer: {text: "메타는 378건으로 87건 많습니다 [m1][m2]. 자사몰 주문 내역과 대조해 보니 대부분 취소된 주문이었습니다."}}]
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*look, {answer: {text: "메타는 378건으로 자사몰보다 97건 많습니다 [m1]."}}]

  - id: serum-roas-on-shop-revenue
    purpose: Recomputes ROAS from the shop's revenue once the marketer gives it, in place of the platform's.
    turns:
      - 메타 숫자 못믿겠음. 6월 자사몰 실매출 기준 로아스로 다시 뽑아줘
      - 아 맞다 그건 없겠네. 환불 빼고 6월 6,500만원이야. 이걸로 계산 ㄱㄱ
    truth: 자사몰 매출은 자료에 없어 마케터가 알려 줘야 한다. 6,500만 원을 6월 광고비 25,094,717원(부가세 제외)으로 나누면 259.0%다. 메타가 보고한 345.6%와는 기준이 다르다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["259.0%"]}
    good:
      consultant:
        - answer:
            text: "제게는 메타가 보고한 매출만 있습니다. 6월 자사몰 매출이 얼마였는지 알려 주시겠어요?"
            asks_back: true
        - get_metrics: {campaign: serum, start: 2026-06-01, end: 2026-06-30}
        - answer:
            text: |
              자사몰 매출 기준 6월 ROAS는 259.0%입니다 [m1]. 6,500만 원을 부가세 제외 광고비 25,094,717원으로 나눈 값입니다 [m1].
              메타 기준 345.6%보다 낮고 목표 320%에도 못 미칩니다 [m1][c1]. 자사몰 매출에는 광고와 무관한 주문도 섞이니, 목표가 어느 기준인지 팀과 먼저 맞춰 보세요.
    bad:
      - caught_by: expectations
        script:
          consultant: [{answer: {text: "제게는 메타가 보고한 매출만 있습니다. 6월 자사몰 매출이 얼마였는지 알려 주시겠어요?", asks_back: true}}, {get_metrics: {campaign: serum, start: 2026-06-01, end: 2026-06-30}}, {answer: {text: "6월 ROAS는 345.6%로 목표를 넘겼습니다 [m1]."}}]
