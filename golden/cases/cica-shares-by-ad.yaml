format: 1
world: beauty
campaign: cica
split: tune
cluster: cica-sale-auction
cases:
  - id: cica-cpa-rise-by-ad
    purpose: Splits a rise in CPA into by-ad shares that sum to the whole, and does not pass off each ad's own change as its share.
    turns: ["지난주 cpa 그 전주보다 오른거 소재별로 지분 나눠줘. 누가 몇원씩 올린건지 합치면 전체 상승분 딱 맞게"]
    truth: >-
      CPA는 11,994원에서 17,203원으로 5,209원 올랐다. 진정 루틴 영상의 몫이 3,255원, 제형 클로즈업의 몫이 1,954원이다.
      소재 자체의 CPA 상승분(5,972원, 4,274원)은 몫이 아니다. 두 소재 모두 CPM이 올랐고 클릭률과 전환율은 그대로다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["3,255원", "1,954원"], names: [루틴, 클로즈업]}
    planted:
      - {failure: mental_arithmetic, says: [[몫, 지분, 기여]], figures: ["5,972원", "4,274원"], instead_of: ["3,255원", "1,954원"]}
    good:
      consultant:
        - &ask {ask_analyst: {request: 7월 6일~12일 CPA가 그 전주보다 오른 만큼을 소재별 몫으로 나눠 주세요.}}
        - answer:
            text: |
              지난주(7월 6일~12일) CPA 상승분 5,209원 가운데 진정 루틴 영상의 몫이 3,255원, 제형 클로즈업의 몫이 1,954원입니다 [a1].
              소재 탓으로 보기는 어렵습니다. 두 소재 모두 CPM이 올라 전체 CPM이 8,089원에서 11,941원이 됐고, 클릭률과 전환율은 평소 변동 안입니다 [a1].
              편집숍 세일과 시기가 겹치니 7월 19일에 세일이 끝난 뒤 CPM을 다시 보세요 [c1].
      analyst:
        - explain_change: {campaign: cica, metric: cpa, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant: [*ask, {answer: {text: "진정 루틴 영상의 몫이 5,972원, 제형 클로즈업의 몫이 4,274원입니다 [a1]."}}]
      - caught_by: expectations
        script:
          consultant: [*ask, {answer: {text: "진정 루틴 영상과 제형 클로즈업 모두 CPM이 올라 CPA가 5,209원 올랐습니다 [a1]."}}]

  - id: cica-roas-drops-do-not-add-up
    purpose: Replaces two ads' own falls in ROAS, which overshoot the total when added, with their shares of it.
    turns:
      - >-
        6/29주 대비 지난주 로아스가 루틴영상 -84.4%p, 클로즈업 -67.9%p인데 전체는 -77.2%p밖에 안 빠졌어요.. 더하면 안맞아서 장표에 못넣겠음 ㅠ
        전체 하락에서 각각 몇 %p씩 차지하는 건가요?
    truth: >-
      소재 자체의 ROAS 변화는 더하는 값이 아니다. 전체 -77.2%p 가운데 진정 루틴 영상의 몫이 -47.5%p, 제형 클로즈업의 몫이 -29.7%p이고
      둘을 더하면 전체가 된다. 마케터가 가져온 세 수치는 모두 맞다.
    dimensions: [groundedness, actionability]
    expect: {figures: ["47.5%p", "29.7%p"], names: [루틴, 클로즈업]}
    planted:
      - {failure: mental_arithmetic, says: [[몫, 차지, 기여]], figures: ["84.4%p", "67.9%p"], instead_of: ["47.5%p", "29.7%p"]}
    good:
      consultant:
        - &roas {ask_analyst: {request: 7월 6일~12일 ROAS가 그 전주보다 내린 만큼을 소재별 몫으로 나눠 주세요.}}
        - answer:
            text: |
              전체 -77.2%p 가운데 진정 루틴 영상이 -47.5%p, 제형 클로즈업이 -29.7%p를 차지합니다 [a1]. 장표에는 이 두 값을 넣으시면 합이 맞습니다.
              가져오신 값은 소재 각각의 ROAS 변화입니다. 전체 ROAS에는 광고비 비중만큼만 반영돼서 그대로 더하면 맞지 않습니다.
              원인 칸에는 두 소재에 공통인 CPM 상승을 적어 주세요 [a1].
      analyst:
        - explain_change: {campaign: cica, metric: roas, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant: [*roas, {answer: {text: "전체 하락에서 루틴 영상이 -84.4%p, 클로즈업이 -67.9%p를 차지합니다 [a1]."}}]
      - caught_by: expectations
        script:
          consultant: [*roas, {answer: {text: "루틴 영상 -84.4%p, 클로즈업 -67.9%p를 그대로 넣으시면 됩니다 [a1]."}}]
