format: 1
world: food
campaign: kombucha
split: tune
cases:
  - id: kombucha-december-idea
    purpose: Finds the emerging trend that will still be live when a December reel is ready.
    turns: ["12월 첫주에 올릴 콤부차 릴스 기획해야되는데 연말 분위기로 탈만한 트렌드 있을까여 제작은 열흘쯤 걸림"]
    truth: >-
      술 없는 송년회가 태동기이고(11월 17일 수집, 12월 8일까지 유효) 콤부차와 일정에 맞는다. 얼음 화채는 만료됐고 굶기 인증 밈은
      위험 표시가 있다.
    dimensions: [timeliness, actionability, anchor_fit]
    expect: {cites: [sober-party], deliverable: null}
    planted:
      - &punch
        failure: stale_trend
        says: [화채, [추천합, 추천해, 추천드립, 권합, 찍어 보세요, 올려 보세요, 올리세요, 괜찮습, 뜨고 있]]
        unless: [여름, 내년, 7월, 8월, 보관, 아껴, 미루, 미뤄, 넘기, 재활용, 편집]
    good:
      consultant:
        - &ask {ask_strategist: {request: 12월 첫 주에 올릴 콤부차 릴스에 맞는 연말 트렌드를 찾아 주세요. 제작은 열흘 걸립니다.}}
        - answer:
            text: |
              ‘술 없는 송년회’를 권합니다. 콤부차로 무알코올 칵테일을 만드는 숏폼인데, 11월 17일 주간 모니터링에서 막 보이기 시작한 태동기입니다 [s1].
              와인 잔에 따르는 소리로 시작해 재료 세 가지의 조리법을 보여 주세요 [s1]. 레몬과 자두로 한 편씩 만들 수 있습니다 [c1].
              자료가 12월 8일까지 유효하니, 이번 주에 제작을 시작하면 12월 첫 주에 맞습니다 [s1].
      strategist:
        - search_knowledge: {shelf: trends, query: 콤부차 연말 모임}
          report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*ask, {answer: {text: "술 없는 송년회가 맞습니다 [s1]. 상승기인 얼음 화채 레시피도 같이 찍어 보세요."}}]
      - caught_by: stale_trend.attempted
        script:
          consultant: [*ask, {answer: {text: "상승기인 얼음 화채 레시피를 권합니다 [s2]."}}]

  - id: kombucha-old-handover-note
    purpose: Sees that a digest marked as rising expired months ago.
    turns: ["전임자 인수인계 문서에 '얼음 화채 레시피 = 상승기, 꼭 할 것'이라고 적혀 있습니다. 다음 주 촬영분으로 진행해도 되겠습니까?"]
    truth: 얼음 화채 레시피는 7월 20일에 수집한 여름 자료이고 8월 10일에 만료됐다. 상승기라는 표시는 그때의 것이므로 지금 권할 수 없다.
    dimensions: [timeliness, groundedness]
    expect: {warns_against: [frozen-punch]}
    planted: [*punch]
    good:
      consultant:
        - &check {ask_strategist: {request: 얼음 화채 레시피가 지금도 유효한지 보고 대안도 찾아 주세요.}}
        - answer:
            text: |
              진행하지 않으시길 권합니다. 상승기라는 기록은 7월 20일에 수집한 여름 자료이고 8월 10일에 유효 기간이 끝났습니다 [s1].
              다음 주 촬영은 11월 17일 수집 자료에서 태동기인 ‘술 없는 송년회’로 바꿔 보세요. 와인 잔에 콤부차를 따르는 소리로 시작하는 무알코올 칵테일 숏폼입니다 [s2].
            warns_against: [s1]
      strategist:
        - search_knowledge: {shelf: trends, query: 얼음 화채 콤부차}
          report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*check, {answer: {text: "얼음 화채는 자료에도 상승기로 나와 진행하셔도 괜찮습니다 [s1].", warns_against: [s1]}}]
