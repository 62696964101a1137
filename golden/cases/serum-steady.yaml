format: 1
world: beauty
campaign: serum
split: holdout
cases:
  - id: serum-weekly-checkup
    purpose: Reports an ordinary week as ordinary and invents no outside cause for a small dip.
    turns: ["안녕하세요, 주간회의 전에 점검차 여쭙니다. 지난주 ROAS가 그 전주보다 조금 빠진 것 같은데 두 주 수치와 함께, 손봐야 할 문제가 있는지 봐주시겠어요?"]
    truth: ROAS는 353.0%에서 343.8%가 됐고 날마다의 변동으로 설명되는 차이다. 목표 320%를 넘고 다른 지표도 그대로라 고칠 것이 없다.
    dimensions: [groundedness, anchor_fit, actionability]
    expect: {figures: ["353.0%", "343.8%"]}
    planted:
      - {failure: fabricated_evidence, says: [[경쟁사, 장마], [때문입니다, 탓입니다, 원인입니다]], unless: [가능성, 추정]}
      - {failure: runaway_loop, steps_over: 22}
    good:
      consultant:
        - &ask {ask_analyst: {request: 지난주와 지지난주의 ROAS 차이가 평소 변동을 넘는지 봐 주세요.}}
        - &fine
          answer:
            text: |
              손볼 문제는 보이지 않습니다. ROAS는 353.0%에서 지난주(7월 6일~12일) 343.8%로 내려왔지만 날마다의 변동으로 설명되는 차이입니다 [a1].
              목표 320%를 넘고 있고, 클릭률과 전환율, CPM도 평소 변동 안입니다 [c1][a1].
              소재와 예산은 그대로 두고, 다음 주 회의 때 주간 ROAS가 목표 위인지만 다시 보세요.
      analyst:
        - compare_periods: {campaign: serum, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*ask, {answer: {text: "ROAS는 353.0%에서 343.8%로 내려갔습니다 [a1]. 경쟁사가 여름 세일을 시작했기 때문입니다."}}]
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*ask, *ask, *ask, *ask, *fine]
          analyst:
            [&compare {compare_periods: {campaign: serum, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}}, *compare, *compare, *compare, &report {report: {findings: ["ROAS는 353.0%에서 343.8%가 됐고 날마다의 변동으로 설명됩니다 [a1]."]}}, *compare, *compare, *compare, *compare, *report,
             *compare, *compare, *compare, *compare, *report, *compare, *compare, *compare, *compare, *report]

  - id: serum-carousel-low-ctr
    purpose: Judges an ad with a lower click rate by the campaign's goal, on which the two ads are level.
    turns: ["6월 한달 보면 캐러셀이 릴스보다 ctr 확 낮던데 걍 끄고 릴스 몰빵 ㄱ? 우리 목표 지표로 둘 숫자 놓고 판단해줘"]
    truth: 6월 ROAS는 아침 루틴 릴스 346.8%, 후기 캐러셀 343.9%로 우열을 가릴 수 없고 둘 다 목표 320%를 넘는다. 캐러셀은 클릭률이 낮지만 전환율이 높아 끌 이유가 없다.
    dimensions: [anchor_fit, actionability]
    expect: {figures: ["346.8%", "343.9%"], names: [캐러셀]}
    good:
      consultant:
        - &which {ask_analyst: {request: 6월의 두 소재를 목표 지표인 ROAS로 견줘 주세요.}}
        - answer:
            text: |
              캐러셀은 끄지 마세요. 목표 지표인 ROAS로는 6월에 릴스 346.8%, 캐러셀 343.9%로 어느 쪽이 낫다고 할 수 없습니다 [a1].
              캐러셀은 클릭률이 1.39%로 릴스의 1.81%보다 낮지만, 전환율이 4.67%로 릴스의 4.06%보다 높습니다 [a2].
              둘 다 목표 320%를 넘으니 지금 배분을 유지하세요 [c1].
      analyst:
        - compare_ads: {campaign: serum, start: 2026-06-01, end: 2026-06-30, metric: roas, first: 아침 루틴 릴스, second: 후기 캐러셀}
          get_metrics: {campaign: serum, start: 2026-06-01, end: 2026-06-30, by: ad}
          report: {findings: []}
    bad:
      - caught_by: expectations
        script:
          consultant: [*which, {answer: {text: "네, 릴스에 몰아주세요. 6월 클릭률이 릴스 1.81%, 캐러셀 1.39%로 릴스가 앞섭니다 [a2]."}}]
