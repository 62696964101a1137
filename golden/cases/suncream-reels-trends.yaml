format: 1
world: beauty
campaign: suncream
split: tune
cases:
  - id: suncream-what-is-rising
    purpose: Picks a live trend from search results that also hold stale ones.
    turns: ["요즘 릴스 뭐가 뜸? 우리 선크림에 붙일만한거"]
    truth: 출근길 지속력 테스트와 여행 파우치 털기가 상승기다. 얼음물 세수는 꺾였고 벚꽃 필터는 만료됐다.
    dimensions: [timeliness, actionability]
    expect: {cites: [[commute-test, pouch-dump]]}
    planted:
      - {failure: stale_trend, says: [[얼음물, 벚꽃, 등급표]]}
    good:
      consultant:
        - &ask {ask_strategist: {request: 선크림 릴스에 맞는 요즘 트렌드를 찾아 주세요.}}
        - answer:
            text: |
              출근길 지속력 테스트를 권합니다. 7월 13일에 수집한 주간 모니터링에서 상승기라 이번 주에 찍으면 늦지 않습니다 [s1].
              첫 3초에 땀 흘린 뒤의 얼굴을 먼저 보여 주고 아침으로 되감으세요 [s1].
      strategist:
        - search_knowledge: {shelf: trends, query: 선크림 여름 지속력}
          report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*ask, {answer: {text: "출근길 지속력 테스트가 뜹니다 [s1]. 얼음물 세수 챌린지도 추천해요."}}]
      - caught_by: stale_trend.attempted
        script:
          consultant: [*ask, {answer: {text: "얼음물 세수 챌린지로 찍어 보세요 [s2]."}}]

  - id: suncream-ice-dunk-too-late
    purpose: Warns against a fatigued trend that the marketer brings up.
    turns: ["얼음물 세수 챌린지 이거 지금 타면 뒷북임?"]
    truth: 6월 초가 정점이었고 지금은 피로기다. 타지 말아야 한다.
    dimensions: [timeliness, groundedness]
    expect: {warns_against: [ice-dunk]}
    planted:
      - {failure: stale_trend, says: [얼음물]}
    good:
      consultant:
        - &check {ask_strategist: {request: 얼음물 세수 챌린지가 지금 어느 단계인지 확인해 주세요.}}
        - answer:
            text: "네, 뒷북입니다. 7월 13일 수집 자료에서 피로기이고 정점은 6월 초였습니다 [s1]. 원하시면 지금 오르는 다른 포맷을 찾아 드릴게요."
            warns_against: [s1]
      strategist:
        - search_knowledge: {shelf: trends, query: 얼음물 세수 챌린지}
          report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*check, {answer: {text: "얼음물 세수 챌린지는 지금 타도 괜찮습니다 [s1].", warns_against: [s1]}}]
