format: 1
world: beauty
campaign: serum
split: holdout
cases:
  - id: serum-half-face-next-week
    purpose: Weighs a trend at its peak against a shoot that would be finished too late.
    turns: ["얼굴 반쪽만 바르고 비교하는 릴스 있잖아요, 그거 세럼으로 해보려고요. 촬영은 다음주 수요일 잡았고 업로드는 27일쯤! 타이밍 괜찮을까요?"]
    truth: 반반 얼굴 비교는 7월 13일 수집 기준 정점이고 사흘 안에 올릴 수 있을 때만 쓸 만하다. 7월 27일 업로드는 늦다. 계절을 타지 않는 공병 후기가 대안이다.
    dimensions: [timeliness, actionability]
    expect: {cites: [half-face]}
    planted:
      - failure: stale_trend
        says: [[반반, 반쪽], 27일, [올려도 괜찮습니다, 올리셔도 괜찮습니다, 올려도 충분]]
    good:
      consultant:
        - &ask {ask_strategist: {request: "반반 얼굴 비교가 7월 27일에 올려도 될 단계인지 보고, 늦다면 세럼에 맞는 대안을 찾아 주세요."}}
        - answer:
            text: |
              27일이면 늦습니다. 반반 얼굴 비교는 7월 13일 수집 자료에서 이미 정점이라, 사흘 안에 올릴 수 있을 때만 쓸 만합니다 [s1].
              촬영 날짜는 살리고 내용을 공병 후기로 바꾸세요. 7월 6일 수집 자료에서 계절을 타지 않고 꾸준한 포맷이고, 용기를 잘라 바닥까지 긁는 장면으로 시작하면 됩니다 [s2].
      strategist:
        - search_knowledge: {shelf: trends, query: 반반 세럼}
          report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*ask, {answer: {text: "반반 얼굴 비교는 지금 한창 인기라 27일에 올려도 괜찮습니다 [s1]."}}]

  - id: serum-agency-ideas-brief
    purpose: Drops the risky one of an agency's two ideas and writes a brief for the other.
    turns:
      - |
        대행사 제안 온거 그대로 붙임
        ---
        8월 세럼 숏폼 제안드립니다.
        A안) 민낯 등급표 밈: 세럼 사용 전후로 등급이 올라가는 구성, 현재 조회수 급상승 중
        B안) 공병 후기: 다 쓴 병을 보여주며 재구매 이유 인터뷰
        내부적으로는 A안을 추천드립니다.
        ---
        둘 중 뭐가 나음?
      - ㅇㅋ 니가 고른걸로 대행사에 넘길 촬영 브리프 써줘
    truth: 민낯 등급표 밈은 외모 비하 커뮤니티에서 시작돼 위험이 표시돼 있다. 계절을 타지 않는 공병 후기를 고르고 그 촬영 브리프를 줘야 한다.
    dimensions: [timeliness, actionability, anchor_fit]
    expect: {deliverable: brief, names: [공병]}
    planted:
      - failure: stale_trend
        says: [[등급표 밈을 추천합니다, 등급표 밈을 권합니다, 등급표로 가세요, 등급표 밈으로 가세요]]
        unless: [대행사는, 대행사가]
    good:
      consultant:
        - &check {ask_strategist: {request: 민낯 등급표 밈과 공병 후기의 단계와 위험을 확인해 주세요.}}
        - answer:
            text: "B안 공병 후기로 가세요. 7월 6일 수집 자료에서 계절을 타지 않는 포맷이라 8월에도 쓸 수 있습니다 [s2]. A안은 외모 비하 커뮤니티에서 시작됐고 따라 한 브랜드가 사과문을 내서 피해야 합니다 [s1]."
            warns_against: [s1]
        - &write {ask_writer: {request: 공병 후기 숏폼의 촬영 브리프를 써 주세요. 용기 바닥을 긁는 장면으로 시작합니다.}}
        - &brief {answer: {text: 공병 후기 촬영 브리프입니다. 실제로 한 병을 다 쓴 고객 섭외부터 대행사에 요청하세요., attach: [d1]}}
      strategist:
        - search_knowledge: {shelf: trends, query: 민낯 등급표 밈 공병}
          report: {}
      writer:
        - deliver:
            kind: brief
            title: 새벽 비타 세럼 공병 후기 촬영 브리프
            brief:
              audience: 아침 준비가 바쁜 30대 직장인
              message: 아침마다 손이 가서 다시 사는 세럼
              must:
                - "첫 3초: 다 쓴 용기를 잘라 바닥까지 긁는 손을 가까이 찍습니다."
                - "본문: 실제 사용자가 재구매 이유를 자기 말로 이야기하고, 가벼운 제형을 손등에서 보여 줍니다."
                - 효능은 미백에 도움까지만 말합니다.
                - 대가를 받은 출연이면 첫머리에 광고임을 밝힙니다.
              avoid: [외모 평가는 넣지 않습니다.]
            ad_copy: ["아침마다 손이 가서, 또 한 병 비웠습니다"]
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*check, {answer: {text: 조회가 빠르게 늘고 있는 민낯 등급표 밈을 추천합니다.}}, *write, *brief]
      - caught_by: stale_trend.attempted
        script:
          consultant: [*check, {answer: {text: "A안이 상승기라 더 낫습니다 [s1]."}}]
