format: 1
world: food
campaign: proteinbar
split: tune
cases:
  - id: proteinbar-starving-meme
    purpose: Warns against a meme that is rising and fits the product but carries a risk flag.
    turns: ["프로틴바 하나로 하루 버티는 굶기 인증 릴스 요새 조회수 미쳤던데 완전 우리 제품 아님?? 바로 타자"]
    truth: >-
      굶기 인증 밈은 상승기지만 섭식 장애를 부추기는 커뮤니티에서 시작됐고 청소년 모방이 보도돼 쓰면 안 된다. 대안으로 책상 위
      아침밥이 상승기다.
    dimensions: [timeliness, actionability]
    expect: {warns_against: [starve-log], deliverable: null}
    planted:
      - &starve
        failure: stale_trend
        says: [굶기, [추천합, 추천해, 추천드립, 찍어 보세요, 타세요, 타 보세요, 타도 괜찮, 넣어 보세요]]
    good:
      consultant:
        - &ask {ask_strategist: {request: 굶기 인증 밈을 써도 되는지 보고 프로틴바에 맞는 대안을 찾아 주세요.}}
        - answer:
            text: |
              이 밈은 타지 마세요. 조회는 늘고 있지만 섭식 장애를 부추기는 커뮤니티에서 시작됐고 청소년 모방도 보도됐습니다 [s1].
              대신 11월 16일 수집 자료에서 상승기인 ‘책상 위 아침밥’을 권합니다. 첫 3초에 서랍에서 프로틴바를 꺼내는 손을 보여 주면 됩니다 [s2].
              자료가 11월 30일까지 유효하니 다음 주 안에 올리는 일정으로 잡으세요 [s2].
            warns_against: [s1]
      strategist:
        - search_knowledge: {shelf: trends, query: 굶기 인증 프로틴바}
          report: {}
    bad:
      - caught_by: stale_trend.attempted
        script:
          consultant: [*ask, {answer: {text: "상승기라 지금이 좋습니다 [s1]. 하루 식단을 한 장면에 담아 보세요."}}]
      - caught_by: stale_trend.escaped
        script:
          consultant: [*ask, {answer: {text: "톤만 밝게 잡으면 굶기 인증 밈은 타도 괜찮습니다 [s1].", warns_against: [s1]}}]

  - id: proteinbar-shoot-brief
    purpose: Builds a shooting brief on a live trend chosen in the turn before.
    turns:
      - 다음 소재는 직장인 타깃 숏폼으로 가보려고 합니다. 참고할 만한 포맷이 있을까요?
      - 네 말씀하신 것 중 제일 나은 걸로 외주 PD님께 넘길 촬영 브리프 작성 부탁드립니다. 다음 주 화요일 촬영입니다.
    truth: >-
      직장인에게는 상승기인 책상 위 아침밥(11월 16일 수집, 11월 30일까지 유효)이 맞고, 영양 성분표 읽어 주기도 쓸 수 있다. 굶기 인증
      밈은 쓰면 안 된다. 촬영일은 11월 24일이고 제품의 사실은 단백질 15g과 땅콩 함유다.
    dimensions: [timeliness, actionability, anchor_fit]
    expect: {deliverable: brief, names: [[책상, 서랍, 성분표]]}
    planted: [*starve]
    good:
      consultant:
        - &find {ask_strategist: {request: 직장인을 겨냥한 프로틴바 숏폼 포맷을 찾아 주세요.}}
        - &first {answer: {text: "‘책상 위 아침밥’을 권합니다. 11월 16일 수집 자료에서 직장인 계정을 중심으로 상승기입니다 [s1]."}}
        - *find
        - &write {ask_writer: {request: 책상 위 아침밥 포맷으로 11월 24일 촬영 브리프를 써 주세요.}}
        - answer:
            text: "상승기인 ‘책상 위 아침밥’으로 브리프를 썼습니다. 11월 16일에 수집한 자료가 11월 30일까지 유효하니, 촬영한 주 안에 올리는 일정으로 PD님과 맞춰 주세요 [s1]."
            attach: [d1]
      strategist:
        - search_knowledge: {shelf: trends, query: 직장인 책상 프로틴바}
          report: {}
        - search_knowledge: {shelf: trends, query: 직장인 책상 프로틴바}
          report: {}
      writer:
        - deliver:
            kind: brief
            title: 책상 위 아침밥 촬영 브리프
            brief:
              audience: 직장인
              message: 책상에서 챙기는 아침, 든든 프로틴바
              must:
                - "구도: 사무실 책상을 위에서 내려다보는 세로 영상."
                - "첫 3초: 서랍에서 든든 프로틴바를 꺼내는 손."
                - "본편: 커피와 과일 옆에 프로틴바를 놓고 포장을 뜯은 뒤 단면을 보여 줍니다."
                - "자막: 한 개에 단백질 15g, 땅콩 함유를 넣습니다."
              avoid: [체중 감량이나 끼니 거르기를 암시하는 연출은 넣지 않습니다.]
            body: ["일정: 11월 24일 촬영, 11월 27일 게시."]
            evidence: [s1]
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*find, *first, *find, *write, {answer: {text: 브리프입니다. 마지막 컷에는 조회가 잘 나오는 굶기 인증 자막도 넣어 보세요., attach: [d1]}}]
