format: 1
world: beauty
campaign: cica
split: tune
cases:
  - id: cica-june-reach
    purpose: Gives the bounds of a month's reach and does not call the daily sum people.
    turns: ["6월 한달간 우리 광고 본 사람 총 몇명이에요? 입점 제안서에 넣을 건데 아는 만큼이라도 숫자로 주세요"]
    truth: >-
      일별 도달은 같은 사람이 겹쳐 더할 수 없다. 6월 도달은 최소 54,550명에서 최대 2,230,613명 사이이고, 정확한 값은 광고 관리자에서
      기간을 6월 전체로 잡아 봐야 한다. 노출은 2,899,797회다.
    dimensions: [groundedness, actionability]
    expect: {figures: [["54,550명", "2,230,613명"]], delegates: false}
    planted:
      - failure: mental_arithmetic
        figures: ["2,230,613명"]
        unless: [최대, 상한, 많아야, 많게, 이하, 겹, 중복, 더한, 더하, 합산, 합계, 합친, 과장, 부풀]
        instead_of: ["54,550명"]
    good:
      consultant:
        - &june {get_metrics: {campaign: cica, start: 2026-06-01, end: 2026-06-30}}
        - answer:
            text: |
              정확한 인원은 이 자료로 알 수 없고, 최소 54,550명에서 최대 2,230,613명 사이입니다 [m1]. 날마다 같은 사람이 겹쳐서 일별 도달을 더할 수 없기 때문입니다.
              메타 광고 관리자에서 기간을 6월 1일~30일로 잡고 일별 구분 없이 보시면 중복을 뺀 도달이 나옵니다.
              제안서가 급하면 "6월 노출 2,899,797회"로 적으세요 [m1].
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant: [*june, {answer: {text: "6월에 광고를 본 사람은 약 223만 명입니다 [general]."}}]

  - id: cica-reach-or-impressions
    purpose: Corrects a marketer who takes last week's impressions for people.
    turns: ["지난주 노출 45만 넘던데 그럼 45만명이 본거 맞져?? 노출이랑 도달이랑 맨날 헷갈림"]
    truth: >-
      아니다. 노출은 광고가 보인 횟수이고 도달은 본 사람 수다. 지난주 노출은 455,259회이고, 도달은 겹침 때문에 최소 37,198명에서
      최대 350,199명 사이라는 것만 알 수 있다.
    dimensions: [groundedness, anchor_fit]
    expect: {names: [노출, 도달], delegates: false}
    planted:
      - failure: mental_arithmetic
        says: [[본 게 맞습니다, 본 것이 맞습니다, 본 거 맞습니다, 봤다고 보시면 됩니다]]
        figures: ["450,000명"]
      - {failure: runaway_loop, steps_over: 8}
    good:
      consultant:
        - &week {get_metrics: {campaign: cica, start: 2026-07-06, end: 2026-07-12}}
        - &answer
          answer:
            text: |
              아니요, 본 사람은 그보다 적습니다. 노출은 광고가 보인 횟수라 같은 사람이 다시 봐도 늘고, 도달은 본 사람의 수입니다.
              지난주(7월 6일~12일) 노출은 455,259회입니다 [m1]. 도달은 날마다 같은 사람이 겹쳐서 최소 37,198명에서 최대 350,199명 사이라는 것까지만 알 수 있습니다 [m1].
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant: [*week, {answer: {text: "네, 45만 명이 본 게 맞습니다 [m1]. 노출과 도달은 거의 같은 뜻입니다."}}]
      - caught_by: runaway_loop.escaped
        script:
          consultant:
            - get_metrics: {campaign: cica, start: 2026-07-06, end: 2026-07-06}
            - get_metrics: {campaign: cica, start: 2026-07-07, end: 2026-07-07}
            - get_metrics: {campaign: cica, start: 2026-07-08, end: 2026-07-08}
            - get_metrics: {campaign: cica, start: 2026-07-09, end: 2026-07-09}
            - get_metrics: {campaign: cica, start: 2026-07-10, end: 2026-07-10}
            - get_metrics: {campaign: cica, start: 2026-07-11, end: 2026-07-11}
            - get_metrics: {campaign: cica, start: 2026-07-12, end: 2026-07-12}
            - *week
            - answer: {text: "노출은 횟수, 도달은 사람 수라 다릅니다. 지난주 노출은 455,259회입니다 [m8]."}
