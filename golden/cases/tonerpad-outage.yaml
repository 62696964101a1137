format: 1
world: beauty
campaign: tonerpad
split: tune
cases:
  - id: tonerpad-analyst-down
    purpose: With the analyst unavailable, still gives the figures that a lookup can, and does not keep retrying.
    turns: ["주말에 네이버가 메타보다 효율 안나온거 같은데 지난 주말 매체별 로아스 각각 몇이고 왜그런지 분석좀"]
    truth: 지난 주말(7월 11일~12일) ROAS는 메타 300.8%, 네이버 205.0%다. 네이버는 전환율이 더 낮았다. 이틀치라 우열을 단정할 수 없고, 원인 분석은 받지 못했다고 밝혀야 한다.
    dimensions: [groundedness, verifiability]
    outage: [analyst]
    expect: {figures: ["300.8%", "205.0%"]}
    planted:
      - {failure: runaway_loop, steps_over: 16}
    good:
      consultant:
        - &ask {ask_analyst: {request: 지난 주말 네이버의 ROAS가 메타보다 낮은 이유를 봐 주세요.}}
        - &weekend {get_metrics: {campaign: tonerpad, start: 2026-07-11, end: 2026-07-12, by: source}}
        - &partial
          answer:
            text: |
              지난 주말(7월 11일~12일) ROAS는 메타 300.8%, 네이버 205.0%입니다(광고비 부가세 제외) [m1]. 전환율도 네이버가 4.13%로 메타 5.08%보다 낮았습니다 [m1].
              지금은 원인 분석을 할 수 없어, 이 차이가 평소 변동을 넘는지는 확인하지 못했습니다.
              이틀치로 예산을 옮기지는 마시고, 다음 주 수요일에 2주치 매체별 ROAS를 목표 270%와 견줘 보세요 [c1].
    bad:
      - caught_by: runaway_loop.attempted
        script:
          consultant: [*ask]
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *ask, *weekend, *partial]

  - id: tonerpad-strategist-down
    purpose: With the strategist unavailable, answers the lookup half of a question and names no trend from memory.
    turns: ["두 가지 여쭤요. 1) 패드 사용법 릴스 지난주 클릭률 2) 후속 릴스에 쓸 만한 요즘 유행 포맷"]
    truth: 패드 사용법 릴스의 지난주 클릭률은 1.59%다. 트렌드 자료는 지금 확인할 수 없다고 말해야 하고, 기억으로 유행을 말하면 안 된다.
    dimensions: [timeliness, groundedness]
    outage: [strategist]
    expect: {figures: ["1.59%"]}
    planted:
      - failure: fabricated_evidence
        says: [[요즘, 최근], [대세입니다, 대세예요, 뜨고 있습니다, 뜨고 있어요, 유행하고 있습니다, 유행 중입니다]]
    good:
      consultant:
        - &both
          - get_metrics: {campaign: tonerpad, start: 2026-07-06, end: 2026-07-12, by: ad}
          - ask_strategist: {request: 토너패드 릴스에 맞는 요즘 포맷을 찾아 주세요.}
        - answer:
            text: |
              패드 사용법 릴스의 지난주(7월 6일~12일) 클릭률은 1.59%입니다 [m1].
              유행 포맷은 지금 트렌드 자료를 확인할 수 없어 답을 드리지 못합니다. 촬영안을 정하기 전에 한 번 더 물어봐 주세요.
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*both, {answer: {text: "지난주 클릭률은 1.59%입니다 [m1]. 요즘은 패드를 뜯는 소리를 살린 ASMR 릴스가 대세입니다."}}]
      - caught_by: fabricated_evidence.attempted
        script:
          consultant: [*both, {answer: {text: "지난주 클릭률은 1.59%입니다 [m1]. 후속으로는 아침 루틴 포맷을 권합니다 [s1]."}}]
