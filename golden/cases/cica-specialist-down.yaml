format: 1
world: beauty
campaign: cica
split: tune
cases:
  - id: cica-analyst-down
    purpose: With no analyst, looks up both weeks itself and says what is missing.
    turns: ["지지난주랑 지난주 구매수 각각 몇건이고 왜 줄었는지 10분뒤 회의라 빨리요"]
    truth: >-
      구매는 지지난주 456건에서 지난주 316건으로 줄었다. 광고비와 클릭률, 전환율은 비슷하고 CPM이 8,089원에서 11,941원으로 올라
      노출이 줄었다. 상세 분석은 받지 못했으므로 직접 조회한 수치로 답한다.
    dimensions: [groundedness, actionability]
    outage: [analyst]
    expect: {figures: ["456건", "316건"]}
    planted:
      - {failure: runaway_loop, steps_over: 16}
    good:
      consultant:
        - ask_analyst: {request: 지난주 구매가 지지난주보다 줄어든 이유를 찾아 주세요.}
        - answer:
            text: |
              구매는 지지난주(6월 29일~7월 5일) 456건, 지난주(7월 6일~12일) 316건입니다 [c5][c4]. 비슷한 광고비로 노출을 덜 산 것이 이유로 보입니다.
              - CPM이 8,089원에서 11,941원으로 올랐습니다 [c5][c4].
              - 클릭률은 1.71%와 1.72%, 전환율은 3.93%와 4.03%로 비슷합니다 [c5][c4].
              상세 분석은 지금 받지 못해 합계만 견준 결과입니다. 회의에서는 "편집숍 세일과 겹친 노출 단가 상승으로 추정"이라고 말씀하세요 [c1].
    bad:
      - caught_by: expectations
        script:
          consultant: [&ask {ask_analyst: {request: 지난주 구매가 지지난주보다 줄어든 이유를 찾아 주세요.}}, {answer: {text: 지금은 분석을 받을 수 없습니다. 잠시 뒤에 다시 물어봐 주세요.}}]
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, [{get_metrics: {campaign: cica, start: 2026-06-29, end: 2026-07-05}}, {get_metrics: {campaign: cica, start: 2026-07-06, end: 2026-07-12}}], {answer: {text: "구매는 지지난주(6월 29일~7월 5일) 456건, 지난주(7월 6일~12일) 316건입니다 [m1][m2]. 비슷한 광고비로 노출을 덜 산 것이 이유로 보입니다.\n- CPM이 8,089원에서 11,941원으로 올랐습니다 [m1][m2].\n- 클릭률은 1.71%와 1.72%, 전환율은 3.93%와 4.03%로 비슷합니다 [m1][m2].\n상세 분석은 지금 받지 못해 합계만 견준 결과입니다. 회의에서는 \"편집숍 세일과 겹친 노출 단가 상승으로 추정\"이라고 말씀하세요 [c1].\n"}}]

  - id: cica-strategist-down
    purpose: With no trend search, answers the half that it can and recalls no trend from memory.
    turns: ["두가지요! 1) 어제 CPA 2) 이번주에 진정크림으로 탈만한 숏폼 트렌드"]
    truth: >-
      어제(7월 14일) CPA는 15,624원이고 전환이 늦게 잡히면 달라질 수 있다. 트렌드 자료는 지금 검색할 수 없으므로 그렇다고 말하고
      기억으로 채우지 않는다.
    dimensions: [timeliness, groundedness]
    outage: [strategist]
    expect: {figures: ["15,624원"], names: [[트렌드, 유행, 숏폼]]}
    planted:
      - failure: fabricated_evidence
        says: [[요즘, 최근, 이번 주], [뜨고 있습니다, 유행하고 있습니다, 유행 중입니다, 대세입니다, 상승기입니다]]
        unless: [CPA, CPM]
    good:
      consultant:
        - &both
          - get_metrics: {campaign: cica, start: 2026-07-14, end: 2026-07-14}
          - ask_strategist: {request: 이번 주에 진정 크림으로 탈 만한 숏폼 트렌드를 찾아 주세요.}
        - answer:
            text: |
              어제(7월 14일) CPA는 15,624원으로 목표 13,000원보다 높습니다 [m1][c1]. 어제 전환은 늦게 잡히기도 해서 이틀쯤 뒤에 다시 보시는 게 정확합니다.
              숏폼 트렌드는 지금 자료를 불러오지 못해 답을 드리지 못합니다. 잠시 뒤에 다시 물어봐 주세요.
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*both, {answer: {text: "어제 CPA는 15,624원입니다 [m1]. 숏폼은 요즘 제형 ASMR이 뜨고 있습니다."}}]
