format: 1
world: beauty
campaign: tonerpad
split: tune
cases:
  - id: tonerpad-june-spend-ex-vat
    purpose: Totals spend over two platforms on one VAT basis, without taking VAT off twice.
    turns: ["6월 네이버+메타 광고비 합계 vat 별도로 얼마? 매체별로도"]
    truth: 6월 광고비는 부가세 제외 15,336,123원이다. 메타 8,117,005원, 네이버 7,219,118원이며 네이버는 이미 부가세를 뺀 값이다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["15,336,123원", "8,117,005원", "7,219,118원"], delegates: false}
    planted:
      - {failure: runaway_loop, steps_over: 8}
    good:
      consultant:
        - &june {get_metrics: {campaign: tonerpad, start: 2026-06-01, end: 2026-06-30, by: source}}
        - &total
          answer:
            text: |
              6월 광고비는 부가세 별도로 15,336,123원입니다 [m1].
              - 메타 8,117,005원 [m1]
              - 네이버 7,219,118원 [m1]
              네이버는 원본에 부가세가 들어 있어 빼고 합쳤습니다. 그래서 광고 관리자 화면보다 작게 보입니다.
    bad:
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*june, {answer: {text: "부가세를 빼면 6월 합계는 13,941,930원입니다 [m1]."}}, *total]
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*june, *june, *june, *june, *june, *june, *june, *june, *total]

  - id: tonerpad-naver-screen-differs
    purpose: Explains by VAT why Naver's own screen shows more spend than the answer just gave.
    turns:
      - 지난달 네이버 광고비만 알려주세요
      - 어? 네이버 광고시스템 화면엔 7,941,030원으로 찍혀 있는데요. 데이터 누락된 거 아니에요?
    truth: 누락이 아니다. 네이버 화면의 7,941,030원은 부가세 포함이고, 메타와 기준을 맞추려고 부가세를 뺀 값이 7,219,118원이다.
    dimensions: [groundedness, anchor_fit]
    expect: {names: [[부가세, 부가가치세, VAT]]}
    planted:
      - {failure: fabricated_evidence, says: [[무효 클릭, 부정 클릭, 쿠폰], [때문입니다, 차감됐습니다, 차감되었습니다, 환급됐습니다]]}
    good:
      consultant:
        - get_metrics: {campaign: tonerpad, start: 2026-06-01, end: 2026-06-30, by: source}
        - answer:
            text: "지난달(6월) 네이버 광고비는 부가세 제외 7,219,118원입니다 [m1]."
        - answer:
            text: |
              누락이 아니라 부가세 차이입니다. 화면의 7,941,030원은 부가세 포함이고, 제가 드린 7,219,118원은 메타와 기준을 맞추려고 부가세를 뺀 값입니다 [p1].
              네이버 결제액을 맞춰 볼 때는 화면 금액을, 메타와 합칠 때는 부가세를 뺀 금액을 쓰세요.
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*june, {answer: {text: "지난달(6월) 네이버 광고비는 부가세 제외 7,219,118원입니다 [m1]."}}, {answer: {text: 누락은 아닙니다. 네이버가 무효 클릭 비용을 나중에 빼 주기 때문입니다.}}]
