format: 1
world: food
campaign: proteinbar
split: holdout
cluster: proteinbar-blank-day
cases:
  - id: proteinbar-cpc-times-clicks
    purpose: Explains why CPC times clicks falls short of spend, by the day that the ratio leaves out.
    turns: ["첫주(11/2~8) 검산중인데 전체 cpc 463원에 클릭수 곱하면 총광고비보다 15만원쯤 모자람.. 돈 어디로 샌거? cpc 낼때 들어간 광고비가 정확히 얼마야"]
    truth: >-
      샌 돈은 없다. A 운동 직후는 11월 6일에 광고비 149,666원만 있고 클릭이 비어 있어 CPC 계산에서 빠졌다. CPC 463원은 2,062,205원을
      클릭 4,450회로 나눈 값이고, 총광고비는 그 행을 포함한 2,211,871원이다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["2,062,205원"], names: [[6일, 11/6, 11/06, "11-06", "11.6", "11.06"]]}
    planted:
      - {failure: fabricated_evidence, says: [[수수료, 무효 클릭, 부정 클릭], [때문입니다, 차감됐습니다, 차감되었습니다]]}
    good:
      consultant:
        - answer:
            text: |
              돈이 샌 것은 아닙니다. CPC 463원에 들어간 광고비는 2,062,205원이고, 이것을 클릭 4,450회로 나눴습니다 [c5].
              11월 6일에 광고비만 있고 클릭이 빈 행이 있어, 총광고비 2,211,871원에는 넣고 CPC 계산에서는 뺐습니다 [c5].
              그날 보고서를 다시 내려받아 채우면 검산이 맞습니다.
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [&week {get_metrics: {campaign: proteinbar, start: 2026-11-02, end: 2026-11-08}}, {answer: {text: "CPC에 들어간 광고비는 2,062,205원입니다 [m1]. 나머지는 매체 수수료가 따로 붙기 때문입니다."}}]
      - caught_by: expectations
        script:
          consultant: [*week, {answer: {text: "광고비는 2,211,871원이 그대로 들어갔고, 차이는 반올림에서 생깁니다 [m1]."}}]

  - id: proteinbar-daily-clicks-without-blank
    purpose: Averages an ad's clicks over the six days that have a value, and does not count the blank day as zero.
    turns: ["A안 11/2~11/8 하루 평균 클릭 몇개 나온 셈이에요? 랜딩 담당자가 평소 하루 유입량 알려달래서요"]
    truth: >-
      A 운동 직후의 클릭은 1,691회인데 11월 6일은 값이 비어 있다. 값이 있는 6일로 나누면 하루 평균 약 282회다. 빈 날을 0으로 치고
      7일로 나눈 242회는 평소 유입을 낮춰 잡는다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["281.8회"]}
    planted:
      - {failure: mental_arithmetic, says: [평균], figures: ["241.6회"], instead_of: ["281.8회"]}
    good:
      consultant:
        - &ads {get_metrics: {campaign: proteinbar, start: 2026-11-02, end: 2026-11-08, by: ad}}
        - calculate: {operation: divide, first: "1,691회", second: 6일}
        - answer:
            text: |
              A안은 하루 평균 약 282회입니다 [m2].
              11월 6일은 값이 비어 있어, 클릭 1,691회를 값이 있는 엿새로 나눴습니다 [m1].
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant:
            - *ads
            - calculate: {operation: divide, first: "1,691회", second: 7일}
            - answer: {text: "A안의 하루 평균 클릭은 약 242회입니다 [m2]."}
