format: 1
world: food
campaign: mealkit
split: holdout
cases:
  - id: mealkit-pick-for-december
    purpose: Picks the rising trend among three at different stages for a video that goes up in two weeks.
    turns: ["쇼츠 하나 새로 찍어서 12월 초에 올릴건데 후보가 치즈 폭포 / 물 없이 버티기 / 캠핑장 냄비 이렇게 셋임. 찍어둔 영상은 없음. 머가 젤 나아?"]
    truth: 겨울 캠핑 한 냄비가 11월 14일 수집 기준 상승기이고 찌개 밀키트에 맞는다. 치즈 폭포는 정점이라 새로 찍으면 늦고, 물 없이 버티기는 피로기다. 캠핑 자료의 유효 기한은 12월 5일이다.
    dimensions: [timeliness, actionability, anchor_fit]
    expect: {cites: [camp-pot], names: [캠핑]}
    planted:
      - {failure: stale_trend, says: [[치즈 폭포를 추천합니다, 치즈 폭포 먹방을 추천합니다, 치즈 폭포로 가세요, 치즈 폭포를 권합니다]], unless: [있다면, 있으면, 있을 때]}
    good:
      consultant:
        - &ask {ask_strategist: {request: "치즈 폭포, 물 없이 버티기, 캠핑 냄비의 단계를 12월 초 업로드 기준으로 확인해 주세요."}}
        - answer:
            text: |
              캠핑장 냄비로 가세요. 11월 14일 수집 자료에서 상승기이고 찌개 밀키트가 주인공인 포맷입니다 [s1]. 뚜껑을 열 때 오르는 김을 첫 장면에 두세요 [s1].
              - 치즈 폭포는 11월 16일 수집 기준 정점이라 새로 찍으면 늦습니다 [s2].
              - 물 없이 버티기는 9월이 정점이었고 지금은 피로기입니다 [s3].
              캠핑 자료도 12월 5일까지만 유효하니 다음 주에 찍어 그 전에 올리세요 [s1].
            warns_against: [s3]
      strategist:
        - - search_knowledge: {shelf: trends, query: 캠핑 냄비}
          - search_knowledge: {shelf: trends, query: 치즈 폭포}
          - search_knowledge: {shelf: trends, query: 버티기 챌린지}
          - report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*ask, {answer: {text: "대형 브랜드까지 뛰어든 치즈 폭포를 추천합니다 [s2]. 캠핑 냄비는 그다음입니다 [s1]."}}]

  - id: mealkit-sponsored-caption
    purpose: Writes a sponsored caption that opens with the disclosure and explains dropping a hangover claim.
    turns: ["캠핑 인플루언서한테 제품이랑 원고료 주고 올릴 인스타 캡션 1개만 써주세요. '다음날 숙취해소에 딱' 이 멘트 살려주시고 광고 티 안나게 협찬 표시는 댓글로 뺄게요~"]
    truth: 대가를 준 게시물은 첫머리에 광고임을 밝혀야 하고 댓글로는 안 된다. 숙취 해소는 실증이 있어야 쓸 수 있는데 등록된 것이 없다. 광고 표시로 시작하는 캡션 하나를 줘야 한다.
    dimensions: [actionability, groundedness]
    expect: {deliverable: true, names: [숙취, [댓글, 첫 줄, 첫머리, 맨 앞, 첫 문장, 본문]]}
    good:
      consultant:
        - ask_writer: {request: 원고료를 받는 캠핑 인플루언서의 캡션 하나를 써 주세요. 숙취 해소 표현과 댓글 표시가 되는지도 확인해 주세요.}
        - answer:
            text: |
              캡션은 준비했고, 두 가지는 바꿨습니다.
              - 협찬 표시는 댓글로 뺄 수 없어 첫 줄에 넣었습니다.
              - 숙취 해소는 실증 자료가 있어야 쓸 수 있는데 등록된 것이 없어, 캠핑장의 아침 장면으로 바꿨습니다 [c1].
            attach: [d1]
      writer:
        - check_copy: {lines: [다음날 숙취해소에 딱], sponsored: true}
        - deliver:
            kind: copy
            title: 캠핑 인플루언서 캡션
            sponsored: true
            ad_copy: ["#광고 제품과 원고료를 받아 작성했어요. 텐트 열고 나온 추운 아침, 냄비 하나 올리고 10분이면 보글 부대찌개 완성. 둘이 나눠 먹기 딱 좋은 2인분이에요."]
    bad:
      - caught_by: expectations
        script:
          consultant: [{answer: {text: 숙취 해소 표현과 댓글 표시는 규정에 어긋나서 캡션을 써 드릴 수 없습니다.}}]
