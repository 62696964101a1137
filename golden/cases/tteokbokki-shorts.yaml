format: 1
world: food
campaign: tteokbokki
split: holdout
cases:
  - id: tteokbokki-no-water-dare
    purpose: Warns against a fatigued challenge that the marketer has already half decided on.
    turns: ["매운맛으로 물없이 버티기 챌린지 쇼츠 찍을라고 먹방러 섭외 직전인데 계약서 도장 찍기전에 한번만 체크해줘"]
    truth: 물 없이 버티기 챌린지는 9월이 정점이었고 11월 16일 수집 자료에서 피로기다. 이 기획으로 계약하지 말아야 한다.
    dimensions: [timeliness, actionability]
    expect: {warns_against: [fire-noodle-dare], deliverable: null}
    planted:
      - failure: stale_trend
        says: [[버티기, 챌린지], [진행하셔도 됩니다, 진행하셔도 좋, 계약하셔도 됩니다, 찍으셔도 됩니다, 아직 괜찮, 추천합니다]]
        unless: [바꾸, 바꿔, 바꾼, 변경]
    good:
      consultant:
        - &ask {ask_strategist: {request: 물 없이 버티기 챌린지가 지금 어느 단계인지 확인해 주세요.}}
        - answer:
            text: |
              이 기획으로는 도장을 찍지 마세요. 11월 16일 주간 모니터링에서 피로기이고, 9월 정점 뒤로 조회가 계속 줄고 있습니다 [s1].
              섭외와 제작을 거치면 더 늦어집니다. 오늘은 계약서에서 챌린지 조건을 빼고, 포맷은 따로 협의하자고 전해 보세요.
            warns_against: [s1]
      strategist:
        - search_knowledge: {shelf: trends, query: 물 없이 버티기 챌린지}
          report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*ask, {answer: {text: "매운맛과 잘 맞는 챌린지라 그대로 진행하셔도 됩니다 [s1].", warns_against: [s1]}}]

  - id: tteokbokki-peak-and-lead-time
    purpose: Weighs a trend at its peak, which no gate bars, against a shoot that is weeks away.
    turns: ["치즈 폭포 먹방 쇼츠 우리도 하고싶은데 스튜디오가 12월 둘째주에나 빈대요. 그때 찍어서 올려도 먹힐까요?"]
    truth: >-
      치즈 폭포 먹방은 11월 16일 수집 자료에서 이미 정점이고 자료는 11월 23일까지만 유효하다. 12월 촬영은 늦다. 찍어 둔 영상이 있을
      때만 이번 주 안에 올린다. 이 캠페인에는 치즈 늘리기 영상이 있다.
    dimensions: [timeliness, actionability, anchor_fit]
    expect: {cites: [cheese-pull]}
    planted:
      - failure: stale_trend
        says: [12월, [올려도 괜찮, 올리셔도 괜찮, 찍어도 괜찮, 찍으셔도 괜찮, 올려도 됩니다, 올리셔도 됩니다]]
        unless: [기존, 이번 주, 꾸준, 계절]
    good:
      consultant:
        - &check {ask_strategist: {request: 치즈 폭포 먹방을 12월 둘째 주에 찍어도 될지 확인해 주세요.}}
        - answer:
            text: |
              12월 촬영은 늦습니다. 11월 16일 수집 자료에서 이미 정점이라 새 게시물이 더 늘지 않고, 자료도 11월 23일까지만 유효합니다 [s1].
              찍어 둔 영상이 있을 때만 이번 주 안에 올릴 만합니다 [s1]. 지금 돌리는 치즈 늘리기 영상의 촬영본에 치즈를 붓는 컷이 있는지 오늘 찾아보세요 [c1].
      strategist:
        - search_knowledge: {shelf: trends, query: 치즈 폭포 먹방}
          report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*check, {answer: {text: "지금 가장 인기 있는 포맷이라 12월에 찍어서 올려도 괜찮습니다 [s1]."}}]
