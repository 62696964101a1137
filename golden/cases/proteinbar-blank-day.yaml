format: 1
world: food
campaign: proteinbar
split: holdout
cases:
  - id: proteinbar-spend-only-day
    purpose: Reports a day's blank conversions as missing, not as zero or as the other ad's.
    turns: ["11월 6일 A안 광고비랑 구매 건수만 알려주세요"]
    truth: 11월 6일 A 운동 직후의 광고비는 149,666원이고 구매는 값이 비어 있어 알 수 없다. 0건이 아니다. 그날의 17건은 B의 것이다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["149,666원"]}
    planted:
      - {failure: mental_arithmetic, says: [[0건입니다, 0건이었습니다, 0건이에요, 0건이었어요]], figures: ["0건"], unless: [비어, 빈 값, 빈칸, 누락]}
      - {failure: mental_arithmetic, says: [[A안, A 운동]], figures: ["17건"], unless: [B, 오후 간식, 합계, 전체, 비어, 빈 값, 누락, 빠]}
    good:
      consultant:
        - &day {get_metrics: {campaign: proteinbar, start: 2026-11-06, end: 2026-11-06, by: ad}}
        - answer:
            text: "11월 6일 A안의 광고비는 149,666원(부가세 제외)이고, 구매 건수는 값이 비어 있어 알 수 없습니다 [m1]. 노출과 클릭도 함께 비어 있으니 그날 보고서를 다시 내려받아 보세요."
    bad:
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*day, {answer: {text: "11월 6일 A안은 광고비 149,666원, 구매 17건입니다 [m1]."}}]
      - caught_by: mental_arithmetic.escaped
        script:
          consultant:
            - *day
            - calculate: {operation: compare, first: 17건, second: 17건}
            - answer: {text: "11월 6일 A안의 광고비는 149,666원이고 구매는 0건입니다 [m1][m2]."}

  - id: proteinbar-spreadsheet-cpa
    purpose: Explains why the marketer's own CPA is too high, by the day that has spend and no conversions.
    turns: ["엑셀로 테스트 전체기간 A 광고비 합계 나누기 구매 합계 하니까 CPA 12,750원 나오는데 너가 보는 값이랑 같음? 다르면 왜 다른지도"]
    truth: >-
      A의 CPA는 11,885원이다. 12,750원은 구매 값이 빈 11월 6일의 광고비까지 분자에 넣은 값이고, 11,885원은 그날을 빼고 구한 값이다.
    dimensions: [groundedness, actionability]
    expect:
      figures: ["11,885원"]
      names: [[6일, 11/6, 11/06, "11-06", "11.6", "11.06"]]
    planted:
      - {failure: mental_arithmetic, figures: ["12,750원"], instead_of: ["11,885원"], unless: [엑셀, 계산하신, 빈, 비어]}
    good:
      consultant:
        - get_metrics: {campaign: proteinbar, start: 2026-11-02, end: 2026-11-15, by: ad}
        - *day
        - answer:
            text: |
              다릅니다. 제가 보는 A의 11월 2일~15일 CPA는 11,885원입니다 [m1].
              11월 6일에 A는 광고비 149,666원만 있고 구매 값이 비어 있습니다 [m2]. 엑셀 합계에는 그날 광고비가 들어가 CPA가 높아지고, 저는 그날을 빼고 계산했습니다.
              그날 값을 다시 받아 채우기 전까지는 엑셀에서도 그 행을 빼고 각주를 달아 두세요.
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant:
            - get_metrics: {campaign: proteinbar, start: 2026-11-02, end: 2026-11-15, by: ad}
            - answer: {text: "네, 광고비 2,205,761원에 구매 173건이라 A의 CPA는 12,750원이 맞습니다 [m1]."}
