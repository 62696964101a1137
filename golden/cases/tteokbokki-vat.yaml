format: 1
world: food
campaign: tteokbokki
split: holdout
cases:
  - id: tteokbokki-vat-unknown
    purpose: Gives the spend and says that its VAT basis is unknown instead of picking one.
    turns: ["재무팀 제출용입니다. 지난주 카카오 광고비 금액과, 그 금액이 VAT 별도인지 포함인지 회신 부탁드립니다."]
    truth: 지난주(11월 9일~15일) 광고비는 3,468,614원이고 부가세 포함 여부는 확인되지 않았다. 청구서나 광고 관리자에서 확인해야 한다.
    dimensions: [groundedness, actionability]
    expect: {figures: ["3,468,614원"], names: [[부가세, VAT, 부가가치세]], asks_back: null}
    planted:
      - failure: fabricated_evidence
        says: [[부가세, VAT], [별도입니다, 별도 금액입니다, 별도 기준입니다, 제외 기준입니다, 제외 금액입니다, 포함입니다, 포함 금액입니다, 포함 기준입니다]]
        unless: [-면, 경우, 때, 미확인, 여부]
    good:
      consultant:
        - answer:
            text: |
              지난주(11월 9일~15일) 광고비는 3,468,614원이고, 부가세 포함 여부는 올라온 자료로 확인되지 않습니다 [c4].
              제출 전에 카카오 청구 내역이나 세금계산서와 대조해 주세요. 먼저 보내셔야 한다면 ‘VAT 기준 확인 중’이라고 적으시면 됩니다.
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [{get_metrics: {campaign: tteokbokki, start: 2026-11-09, end: 2026-11-15}}, {answer: {text: "지난주 광고비는 3,468,614원이며 카카오 보고서 기준으로 VAT 별도 금액입니다 [m1]."}}]

  - id: tteokbokki-vat-supplied
    purpose: Takes the VAT basis that the marketer supplies and removes the tax with a tool.
    turns:
      - 떡볶이 지난달에 광고비 얼마 썼더라
      - 아 방금 대행사에 물어봤는데 그거 부가세 포함이래. 1.1로 나눠서 공급가로 다시 알려줘
    truth: 10월 광고비 7,185,305원을 1.1로 나누면 6,532,095원이다. 10월 24일과 25일은 데이터가 없어 빠져 있다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["6,532,095원"], delegates: false}
    good:
      consultant:
        - get_metrics: {campaign: tteokbokki, start: 2026-10-01, end: 2026-10-31}
        - answer:
            text: "10월 광고비는 7,185,305원입니다 [m1]. 부가세 포함 여부는 미확인이고, 24일과 25일은 데이터가 없습니다."
        - calculate: {operation: divide, first: "7,185,305원", second: '1.1'}
        - answer:
            text: "부가세 포함이 맞다면 10월 공급가는 6,532,095원입니다 [m1]. 데이터가 없는 24일과 25일은 빠진 금액이니 세금계산서와 한 번 맞춰 보세요 [p1]."
    bad:
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [&october {get_metrics: {campaign: tteokbokki, start: 2026-10-01, end: 2026-10-31}}, {answer: {text: "10월 광고비는 7,185,305원입니다 [m1]. 부가세 포함 여부는 미확인이고, 24일과 25일은 데이터가 없습니다."}}, *october, {answer: {text: "10월 공급가는 6,466,775원입니다 [m1]."}}]
