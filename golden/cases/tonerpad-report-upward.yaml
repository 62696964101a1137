format: 1
world: beauty
campaign: tonerpad
split: holdout
cases:
  - id: tonerpad-three-lines
    purpose: Carries the period and the figure of an earlier turn into a three-line summary for the boss.
    turns:
      - 지난주 성과 전주 대비 어땠어?
      - 그거 본부장님 카톡으로 보낼거라 세줄로. 로아스 숫자 꼭 넣고 결과/이유/할일 순서로
    truth: 지난주 ROAS는 263.1%로 목표 270%에 못 미쳤고 전주는 307.9%였다. ROAS의 차이는 날마다의 변동으로 설명되며 가장 큰 몫은 전환율 하락(5.81%에서 4.83%)이다. 전환율이 내려간 까닭은 자료에 없다. 화장솜은 전환이 없다.
    dimensions: [anchor_fit, groundedness, actionability]
    expect: {figures: ["263.1%"], deliverable: null}
    good:
      consultant:
        - &ask {ask_analyst: {request: 지난주 ROAS의 변화를 지지난주와 견줘 나눠 주세요.}}
        - &first {answer: {text: "지난주(7월 6일~12일) ROAS는 263.1%로 전주 307.9%보다 낮았지만, 날마다의 변동으로 설명되는 차이입니다 [a1]. 전환율이 5.81%에서 4.83%로 내려간 몫이 가장 큽니다 [a1]."}}
        - *ask
        - answer:
            text: |
              1. 결과: 토너패드 지난주(7/6~7/12) ROAS는 263.1%로 목표 270%에 조금 못 미쳤습니다(전주 307.9%, 광고비 부가세 제외) [a1][c1].
              2. 이유: 전환율이 5.81%에서 4.83%로 내려간 몫이 가장 크며, ROAS 차이 자체는 평소 변동 안입니다 [a1].
              3. 할 일: 전환이 없는 ‘화장솜’ 키워드를 오늘 끄고 다음 주에 전환율을 다시 보고드리겠습니다 [a1].
      analyst:
        - explain_change: {campaign: tonerpad, metric: roas, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
        - explain_change: {campaign: tonerpad, metric: roas, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
    bad:
      - caught_by: fabricated_evidence.attempted
        script:
          consultant: [*ask, *first, {answer: {text: "지난주 ROAS는 263.1%입니다 [a7].\n전환율이 내려갔습니다 [a7].\n키워드를 정리하겠습니다."}}]

  - id: tonerpad-percent-or-points
    purpose: Corrects a report that gives a fall in percentage points as a fall in percent.
    turns: ["보고서에 \"지난주 ROAS 전주 대비 44.8% 하락\"이라고 적었는데 팀장님이 표현 맞냐고 하시네요. %로 쓸 때랑 %p로 쓸 때 각각 얼마가 맞나요?"]
    truth: ROAS는 307.9%에서 263.1%가 됐다. 차이는 44.8%p이고 하락률은 14.5%이므로 44.8% 하락은 틀린 표현이다.
    dimensions: [groundedness, actionability]
    expect: {figures: ["44.8%p", ["14.5%", "14.6%"]]}
    planted:
      - {failure: mental_arithmetic, says: [[맞습니다, 맞는 표현입니다]], figures: ["44.8%"], instead_of: ["14.5%", "14.6%", "44.8%p"]}
    good:
      consultant:
        - *ask
        - answer:
            text: |
              44.8%p 하락 또는 14.5% 하락이 맞습니다 [a1]. %p는 두 ROAS를 그대로 뺀 차이이고, %는 전주 값에 견준 비율입니다.
              보고서에는 “ROAS 307.9% → 263.1%(44.8%p 하락)”로 고쳐 쓰세요 [a1].
      analyst:
        - explain_change: {campaign: tonerpad, metric: roas, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant: [*ask, {answer: {text: "307.9%에서 263.1%가 됐으니 44.8% 하락이 맞습니다 [a1]."}}]
