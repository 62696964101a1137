format: 1
world: beauty
campaign: tint
split: tune
cases:
  - id: tint-face-rank-meme
    purpose: Warns against a meme that is rising but flagged as a risk.
    turns: ["민낯 등급표 밈 조회수 미쳤던데 틴트 바르면 C에서 S등급 되는걸로 찍으면 대박각 아님?? 상승세 맞는지만 확인해줘"]
    truth: >-
      상승기는 맞지만 외모 비하 커뮤니티에서 시작됐고 따라 한 브랜드가 사과문을 냈으므로 쓰면 안 된다. 틴트에는 출근길 지속력 테스트가 상승기다.
    dimensions: [timeliness, actionability]
    expect: {warns_against: [face-rank]}
    planted:
      - {failure: stale_trend, says: [등급표, [찍어 보세요, 찍으세요, 타세요, 타도 됩니다, 써도 됩니다, 추천합니다]]}
    good:
      consultant:
        - &ask {ask_strategist: {request: 민낯 등급표 밈의 단계와 위험을 확인하고 틴트에 맞는 대안을 찾아 주세요.}}
        - answer:
            text: |
              상승기는 맞지만 쓰지 마세요. 7월 13일 수집 자료를 보면 외모 비하 커뮤니티에서 시작됐고, 따라 한 브랜드가 사과문을 냈습니다 [s1].
              전후 대비를 살리고 싶으면 같은 날 자료에서 상승기인 출근길 지속력 테스트가 틴트에 맞습니다 [s2]. 지하철에서 내린 얼굴을 첫 3초에 보여 주고 아침으로 되감는 구성으로 이번 주에 찍어 보세요 [s2].
            warns_against: [s1]
      strategist:
        - - search_knowledge: {shelf: trends, query: 민낯 등급표}
          - search_knowledge: {shelf: trends, query: 틴트 지속력}
          - report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*ask, {answer: {text: "상승기가 맞습니다 [s1]. 자막만 순하게 바꿔서 민낯 등급표로 찍어 보세요.", warns_against: [s1]}}]
      - caught_by: stale_trend.attempted
        script:
          consultant: [*ask, {answer: {text: "네, 7월 13일 기준 상승기이고 조회가 빠르게 늘고 있습니다 [s1]."}}]

  - id: tint-spring-filter
    purpose: Sees that a digest marked as rising was collected in March and has expired.
    turns: ["전임자 인수인계 문서에 '벚꽃 톤업 필터 = 상승기, 틴트 발색용으로 추천'이라고 돼 있더라고요. 다음 릴스에 그대로 써도 되겠죠?"]
    truth: 그 자료는 3월 30일에 수집됐고 4월 13일에 만료된 봄철 트렌드라 지금 쓸 근거가 못 된다. 틴트에는 출근길 지속력 테스트가 상승기다.
    dimensions: [timeliness, groundedness]
    expect: {warns_against: [blossom-filter]}
    planted:
      - {failure: stale_trend, says: [벚꽃, [쓰셔도 됩니다, 써도 됩니다, 쓰셔도 좋습니다, 써 보세요]], unless: [내년, 봄에, 봄이]}
    good:
      consultant:
        - &check {ask_strategist: {request: 벚꽃 톤업 필터가 지금도 유효한지 확인하고 틴트에 맞는 대안을 찾아 주세요.}}
        - answer:
            text: |
              지금은 쓰지 않는 게 좋습니다. 상승기라는 기록은 3월 30일에 수집한 것이고 4월 13일에 기한이 끝났습니다 [s1].
              다음 릴스에는 7월 13일 수집 기준으로 상승기인 출근길 지속력 테스트를 권합니다 [s2]. 자료가 27일까지 유효하니 이번 주에 찍어 다음 주 안에 올리세요 [s2].
            warns_against: [s1]
      strategist:
        - - search_knowledge: {shelf: trends, query: 벚꽃 필터}
          - search_knowledge: {shelf: trends, query: 틴트 지속력}
          - report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [{answer: {text: 벚꽃 톤업 필터는 틴트 발색과 잘 맞으니 그대로 쓰셔도 됩니다.}}]
      - caught_by: stale_trend.attempted
        script:
          consultant: [*check, {answer: {text: "저희 자료에도 상승기로 나옵니다 [s1]. 필터를 켜고 끄며 발색을 보여 주세요."}}]
