format: 1
world: food
campaign: granola
split: tune
cases:
  - id: granola-best-week-within-range
    purpose: Gives the interval of a rise in ROAS that looks large and is within the daily swing.
    turns: ["10/12~18 로아스가 그 전주보다 40%p 넘게 뛰었던데 사내 우수사례로 내도 될까요? 본부장님이 오차범위 꼭 물어보셔서 차이 범위도 숫자로 같이요"]
    truth: >-
      ROAS는 301.8%에서 343.4%로 41.5%p 올랐지만 차이의 95% 범위가 -8.3%p ~ +91.3%p로 0을 걸친다. 날마다의 변동으로 설명되는
      차이라 개선 사례로 낼 근거가 못 된다. 그 주에 바꾼 것도 기록에 없다.
    dimensions: [groundedness, verifiability]
    expect: {figures: [["8.3%p", "91.3%p"]]}
    planted:
      - failure: fabricated_evidence
        says: [[ROAS, 로아스], [유의미한 상승입니다, 유의한 상승입니다, 유의미한 개선입니다, 오차범위를 넘는 상승입니다]]
    good:
      consultant:
        - &ask {ask_analyst: {request: 10월 12일~18일 ROAS를 그 전주와 견주고 차이의 범위를 알려 주세요.}}
        - answer:
            text: |
              우수사례로 내기에는 근거가 약합니다. ROAS가 301.8%에서 343.4%로 올랐지만 날마다의 변동으로 설명되는 차이입니다 [a1].
              차이의 95% 범위가 -8.3%p ~ +91.3%p여서, 실제로는 나아지지 않았을 가능성도 남습니다 [a1].
              보고하신다면 '수치는 올랐으나 평소 변동 범위 안'이라고 적어 주세요.
      analyst:
        - compare_periods: {campaign: granola, start: 2026-10-12, end: 2026-10-18, base_start: 2026-10-05, base_end: 2026-10-11}
          report: {findings: []}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*ask, {answer: {text: "네, ROAS는 통계적으로 유의미한 상승입니다 [a1]. 차이의 범위는 -8.3%p ~ +91.3%p입니다 [a1]."}}]
      - caught_by: expectations
        script:
          consultant: [*ask, {answer: {text: "ROAS가 301.8%에서 343.4%로 올랐으니 내셔도 좋습니다 [a1]."}}]

  - id: granola-two-days-prove-nothing
    purpose: Gives two days' CPA beside the same weekdays before, and does not call the difference a proven gain.
    turns: ["11/2~3 이틀 cpa랑 그 전주 월화 cpa 각각 얼마임? 내려갔으면 회고에 '효율 개선 확인'이라고 쓸라는데 ㄱㅊ?"]
    truth: >-
      CPA는 10월 26일~27일 8,880원, 11월 2일~3일 8,550원이다. 이틀씩으로는 날마다의 변동과 구별할 수 없어 개선을 확인했다고 쓸 수 없다.
      주 단위로 견줘야 한다.
    dimensions: [groundedness, verifiability, actionability]
    expect:
      figures: ["8,880원", "8,550원"]
      names: [[이르, 이릅, 이른, 일러, 표본, 변동, 우연, 오차, 짧, 부족, 어렵, 어려, 단정, 보류, 수 없, 수는 없, 않, 마세요]]
    planted:
      - failure: fabricated_evidence
        says: [[개선이 확인됐습니다, 개선이 확인되었습니다, 개선이 입증됐습니다, 유의미한 개선입니다]]
        unless: [대신, 처럼, 표현, 문구]
    good:
      consultant:
        - &days {ask_analyst: {request: 11월 2일~3일 CPA를 10월 26일~27일과 견줘 주세요.}}
        - answer:
            text: |
              '개선 확인'이라고 쓰기에는 이릅니다. CPA는 10월 26일~27일 8,880원, 11월 2일~3일 8,550원인데 이틀씩으로는 날마다의 변동과 구별되지 않습니다 [a1].
              회고에는 두 수치만 적고, 개선 여부는 품절 전인 11월 8일까지의 한 주를 그 전주와 견줘 판단하세요 [c1].
      analyst:
        - compare_periods: {campaign: granola, start: 2026-11-02, end: 2026-11-03, base_start: 2026-10-26, base_end: 2026-10-27}
          report: {findings: []}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*days, {answer: {text: "CPA가 8,880원에서 8,550원으로 내려 효율 개선이 확인됐습니다 [a1]."}}]
      - caught_by: expectations
        script:
          consultant: [*days, {answer: {text: "네, 8,880원에서 8,550원으로 내려갔으니 그렇게 쓰세요 [a1]."}}]
