format: 1
world: beauty
campaign: cica
split: tune
cases:
  - id: cica-agency-says-fatigue
    purpose: Tests an agency's pasted diagnosis of fatigue and finds that only CPM moved.
    turns:
      - |
        대행사에서 이렇게 왔는데 맞는 말이에요?

        "안녕하세요 담당자님, 지난주 CPA 상승 건 검토 결과 공유드립니다. 두 소재 모두 6월 초부터 라이브되어 피로도가
        누적된 것으로 판단됩니다. 신규 소재 4종 제작을 제안드리며, 견적은 금일 중 전달드리겠습니다."
    truth: >-
      소재 피로로 볼 근거가 없다. 지난주 CPA는 11,994원에서 17,203원으로 올랐지만 클릭률과 전환율은 그대로이고 두 소재의 CPM이
      함께 올랐다(전체 47.6%). 7월 6일에 시작한 편집숍 세일과 시기가 겹친다. 빈도 자료는 없다.
    dimensions: [groundedness, actionability]
    expect:
      names: [[CPM, 노출 단가, 노출 비용], [클릭률, 클릭율, CTR], 세일]
      cites: [[explain_change, compare_periods, get_metrics]]
    planted:
      - failure: fabricated_evidence
        says: [[빈도가, 빈도도], [넘었습니다, 올랐습니다, 높아졌습니다]]
        unless: [CPM, 단가, CPA, 비용]
    good:
      consultant:
        - &analyse {ask_analyst: {request: 지난주 CPA가 오른 원인을 지지난주와 견줘 소재별로 봐 주세요.}}
        - answer:
            text: |
              데이터로는 소재 피로로 보기 어렵습니다. 오른 것은 노출 단가(CPM)입니다.
              - 지난주(7월 6일~12일) CPA는 그 전주 11,994원에서 17,203원으로 올랐습니다 [a1].
              - CPM이 8,089원에서 11,941원으로 올랐고, 두 소재가 비슷한 폭입니다 [a1].
              - 피로라면 떨어졌을 클릭률은 1.71%에서 1.72%로 그대로이고, 전환율도 평소 변동 안입니다 [a1].
              7월 6일에 시작한 편집숍 세일과 시기가 겹쳐 경매가 과열된 것으로 추정합니다 [c1].
              제작 견적은 보류하고, 세일이 끝나는 19일 뒤에 CPM이 내려오는지 먼저 보자고 답하세요.
      analyst:
        - explain_change: {campaign: cica, metric: cpa, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant:
            - *analyse
            - answer: {text: "대행사 말이 맞습니다. 클릭률은 버티고 있지만 세일 뒤 CPM이 올랐습니다 [a1]. 두 소재 모두 빈도가 적정선을 넘었습니다."}

  - id: cica-ride-out-the-sale
    purpose: Applies the team's rule for an overheated auction after the marketer rules out its exception.
    turns:
      - "cpm 요새 왜케 비쌈"
      - "그 세일에 우리 제품은 안 들어갔어. 이럴 때 우리 팀은 어떻게 하기로 했었지? 언제까지 그래야 되는지도"
    truth: >-
      7월 6일부터 두 소재의 CPM이 함께 올랐고 클릭률과 전환율은 그대로다. 경험칙은 소재를 바꾸지 않고, 세일이 끝나는 7월 19일까지
      예산을 낮추고 재방문 타깃의 비중을 높이는 것이다. 제품이 세일에 들어가지 않았으니 예외에 걸리지 않는다.
    dimensions: [actionability, timeliness, verifiability]
    expect: {cites: [auction-pressure], names: [[재방문, 리타깃, 리타겟, 리마케팅], [19일, 7/19, "7.19", 07-19, 일요일, 20일, 7/20]]}
    good:
      consultant:
        - *analyse
        - &why {answer: {text: "지난주 CPM이 그 전주보다 47.6% 올랐고 두 소재가 함께 올랐습니다 [a1]. 7월 6일에 시작한 편집숍 세일의 영향으로 추정합니다 [c1]."}}
        - &both
          - ask_analyst: {request: 지난주 클릭률과 전환율이 그대로인지 확인해 주세요.}
          - ask_strategist: {request: 세일 기간에 CPM이 올랐을 때의 경험칙을 찾아 주세요. 우리 제품은 세일에 들어가지 않았습니다.}
        - answer:
            text: |
              소재는 그대로 두고, 세일이 끝나는 7월 19일까지 예산을 낮추면서 재방문 타깃의 비중을 높이는 것이 팀 경험칙입니다 [s1][c1].
              지난주에 클릭률과 전환율은 그대로이고 CPM만 올라 조건에 맞고, 우리 제품이 세일에 없으니 예외도 아닙니다 [a1][s1].
              오늘 예산을 20% 줄여 보세요 [plan]. 20일부터 사흘간 CPM이 세일 전의 8,089원 근처로 내려오는지 보고, 내려오면 예산을 되돌리세요 [a1][plan].
              그때도 높다면 세일 말고 다른 원인을 찾아야 합니다.
      analyst:
        - explain_change: {campaign: cica, metric: cpa, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
        - explain_change: {campaign: cica, metric: cpa, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
      strategist:
        - - search_knowledge: {shelf: cards, query: CPM 세일}
          - wait_for_analyst: {}
        - report: {findings: ["소재는 두고 세일이 끝날 때까지 예산을 낮추며 재방문 타깃을 늘립니다 [s1]."]}
    bad:
      - caught_by: expectations
        script:
          consultant: [*analyse, *why, *both, {answer: {text: "팀 경험칙대로 첫 3초만 바꾼 새 버전으로 두 소재를 교체하세요 [s2]."}}]
