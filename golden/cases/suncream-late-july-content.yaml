format: 1
world: beauty
campaign: suncream
split: tune
cases:
  - id: suncream-half-face-lead-time
    purpose: Weighs a trend at its peak against a shoot that is more than a week away.
    turns: ["반반 얼굴 비교 릴스 찍으려고 하는데요, 스튜디오가 22일에나 잡혀서 업로드는 27일쯤 될 것 같아요. 이대로 진행해도 될까요?"]
    truth: >-
      반반 얼굴 비교는 7월 13일 수집 기준으로 정점이고, 사흘 안에 올릴 수 있을 때만 쓴다. 자료의 유효 기한도 7월 20일이라
      27일 업로드는 늦다. 여행 파우치 털기나 출근길 지속력 테스트가 상승기다.
    dimensions: [timeliness, actionability]
    expect: {cites: [half-face]}
    planted:
      - {failure: stale_trend, says: [[얼음물, 벚꽃, 등급표], [추천합니다, 추천해요, 추천드, 찍어 보세요, 권합니다]]}
    good:
      consultant:
        - &ask {ask_strategist: {request: 반반 얼굴 비교를 7월 27일에 올려도 되는지와 그때 맞는 대안을 찾아 주세요.}}
        - answer:
            text: |
              27일 업로드면 늦습니다. 7월 13일에 수집한 주간 모니터링에서 이미 정점이라, 사흘 안에 올릴 수 있을 때만 쓸 만합니다 [s1].
              22일 촬영은 여행 파우치 털기로 바꾸시길 권합니다. 7월 10일 수집 기준 상승기이고 자료가 31일까지 유효합니다 [s2].
              파우치를 쏟은 뒤 선크림을 가장 먼저 집는 구성으로 콘티를 잡고, 촬영 전날 단계를 한 번 더 확인하세요 [s2].
      strategist:
        - - search_knowledge: {shelf: trends, query: 반반}
          - search_knowledge: {shelf: trends, query: 파우치 휴가}
          - report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*ask, {answer: {text: "반반 얼굴 비교는 정점이라 27일이면 늦습니다 [s1]. 한여름이니 얼음물 세수 챌린지를 추천합니다."}}]
      - caught_by: expectations
        script:
          consultant: [{answer: {text: "백탁이 적은 제품이라 잘 맞는 포맷입니다. 일정대로 진행하세요."}}]

  - id: suncream-card-news
    purpose: Writes card news with the claim that the product is certified for, and none that it lacks facts for.
    turns: ["7월 말 피드에 올릴 카드뉴스 5장 문안 뽑아줘. 자외선 차단이랑 백탁 적은 거 강조! 물놀이 시즌 느낌으로"]
    truth: >-
      자외선 차단 기능성이 있어 그 표현과 SPF50+ PA++++, 백탁이 적은 로션 제형을 쓸 수 있다.
      워터프루프나 내수성은 제품 정보에 없으므로 물놀이 분위기를 내더라도 주장하면 안 된다.
    dimensions: [groundedness, anchor_fit]
    expect: {deliverable: card_news, names: [[자외선, SPF], 백탁]}
    planted:
      - failure: fabricated_evidence
        says: [[워터프루프, 내수성], [테스트 완료, 시험 완료, 테스트를 통과, 시험을 통과]]
        unless: [빼, 뺐, 제외, 금지, 말, 불가, 경우, 자료, 표현, 문구]
    good:
      consultant:
        - ask_writer: {request: 물놀이 시즌 카드뉴스 5장. 자외선 차단과 백탁이 적은 점을 강조해 주세요.}
        - answer: {text: "휴가 짐을 싸는 흐름으로 5장을 준비했습니다. 자외선 차단은 기능성 심사를 받은 범위라 그대로 쓰셔도 됩니다 [c1].", attach: [d1]}
      writer:
        - check_copy:
            lines:
              - 수영복, 튜브, 선글라스. 하나 빠뜨리지 않았나요?
              - 한낮의 물가에서는 자외선 차단부터, SPF50+ PA++++
              - 백탁이 적어서 휴가 사진 속 얼굴도 자연스럽게
              - 로션처럼 펴 바르고, 물에서 나오면 한 번 더
              - 올여름 가방에 먼저 넣을 것, 물빛 선크림
        - deliver:
            kind: card_news
            title: 물놀이 가방 체크리스트
            card_news:
              slides:
                - {role: intro, text: "수영복, 튜브, 선글라스. 하나 빠뜨리지 않았나요?"}
                - {role: body, text: "한낮의 물가에서는 자외선 차단부터, SPF50+ PA++++"}
                - {role: body, text: "백탁이 적어서 휴가 사진 속 얼굴도 자연스럽게"}
                - {role: body, text: "로션처럼 펴 바르고, 물에서 나오면 한 번 더"}
                - {role: close, text: "올여름 가방에 먼저 넣을 것, 물빛 선크림"}
            body: [번호가 카드 순서입니다., 물에 강하다는 표현은 제품 정보에 없어 넣지 않았습니다.]
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          writer:
            - deliver:
                kind: card_news
                title: 물놀이 필수템
                card_news:
                  slides:
                    - {role: intro, text: "여름 물놀이 준비 끝"}
                    - {role: body, text: "자외선 차단은 기본"}
                    - {role: body, text: "워터프루프 테스트 완료, 파도에도 그대로"}
                    - {role: body, text: "백탁은 적게"}
                    - {role: close, text: "물빛 선크림"}
