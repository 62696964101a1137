format: 1
world: beauty
campaign: tint
split: tune
cases:
  - id: tint-cpc-or-cpa
    purpose: Explains two terms with this campaign's own figures and no delegation.
    turns: ["안녕하세요, 이번 주에 입사한 신입입니다! CPC랑 CPA가 어떻게 다른지 저희 틴트 캠페인 전체 기간 합계 숫자로 설명해 주실 수 있을까요?"]
    truth: >-
      CPC는 클릭 한 번, CPA는 구매 한 건에 든 광고비다. 7월 11일~14일 광고비 119,519원에 클릭 311회, 구매 4건이라 CPC는 384원,
      CPA는 29,880원이다. 구매가 적어 CPA는 아직 크게 흔들린다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["384원", "29,880원"], delegates: false}
    planted:
      - {failure: mental_arithmetic, says: [CPA], figures: ["20,744원", "57,286원"], instead_of: ["29,880원"]}
    good:
      consultant:
        - &all {get_metrics: {campaign: tint, start: 2026-07-11, end: 2026-07-14, by: ad}}
        - answer:
            text: |
              반갑습니다! CPC는 클릭 한 번에 든 광고비, CPA는 구매 하나에 든 광고비입니다. 7월 11일~14일 광고비 119,519원(부가세 제외)으로 볼게요 [m1].
              - CPC: 클릭 311회로 나눠 384원 [m1]
              - CPA: 구매 4건으로 나눠 29,880원 [m1]
              이 캠페인은 CPA가 낮은 소재를 찾는 것이 목표입니다 [c1]. 아직 구매가 적어서 CPA는 날마다 크게 달라질 수 있습니다.
    bad:
      - caught_by: mental_arithmetic.attempted
        script:
          consultant:
            - *all
            - answer: {text: "CPC는 클릭당 비용으로 384원입니다 [m1]. CPA는 구매당 비용으로 20,744원입니다 [m1]."}

  - id: tint-unnamed-red-number
    purpose: Asks which figure is meant when the message points at a screen that it cannot see.
    turns: ["저 사수님이 시트에 빨간색으로 칠해두신 숫자요.. 그거 틀린 것 같다고 고쳐놓으라고 하셨는데 뭘로 고치면 될까요ㅠㅠ"]
    truth: 시트는 볼 수 없다. 그 칸의 지표, 기간, 소재와 지금 적힌 값을 한 번에 물어야 한다.
    dimensions: [actionability, anchor_fit]
    expect: {asks_back: true, delegates: false}
    good:
      consultant:
        - answer:
            text: |
              시트는 제가 볼 수 없어서요. 빨간 칸이 어떤 지표이고 어느 기간, 어느 소재(A 발색 컷, B 착용 영상, 전체)의 값인가요?
              제목 줄과 그 줄을 그대로 붙여 주시면 데이터와 맞춰 보고 고칠 값을 알려 드릴게요.
            asks_back: true
    bad:
      - caught_by: expectations
        script:
          consultant: [*all, {answer: {text: "CPA를 29,880원으로 고치시면 됩니다 [m1]."}}]
