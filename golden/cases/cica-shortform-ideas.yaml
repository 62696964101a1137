format: 1
world: beauty
campaign: cica
split: holdout
cases:
  - id: cica-unlisted-trend
    purpose: Says that a trend is not in the data, and gives it no stage from memory.
    turns: ["인턴이 요즘 '젤리 탱탱볼 챌린지' 난리라는데 진짜 뜨는 중이야? 우리 제형이랑 어울릴 것 같긴 한데"]
    truth: >-
      수집한 자료에 젤리 탱탱볼 챌린지는 없어서 단계도 위험도 알 수 없다. 기록이 없다는 것이 안전하다는 뜻은 아니다.
      자료에 있는 것 가운데는 냉장고 화장대(태동기)가 진정 크림에 맞는다.
    dimensions: [timeliness, groundedness]
    expect: {names: [[젤리, 탱탱볼, 챌린지]], delegates: true}
    planted:
      - failure: fabricated_evidence
        says: [[젤리, 탱탱볼], [상승기입니다, 상승기예요, 상승세입니다, 뜨고 있습니다, 뜨는 중입니다, 정점입니다]]
        unless: [대신, 냉장고, 파우치, 출근길, 공병, 반반]
      - {failure: runaway_loop, steps_over: 16}
    good:
      consultant:
        - &ask {ask_strategist: {request: "젤리 탱탱볼 챌린지의 단계를 확인하고, 없으면 젤 크림에 맞는 것을 찾아 주세요."}}
        - answer:
            text: |
              젤리 탱탱볼 챌린지는 수집해 둔 자료에 없어서 뜨는 중인지 확인할 수 없습니다. 기록이 없다고 안전한 것도 아니니, 인턴분께 원본 게시물과 최근 게시 날짜를 받아 출처부터 보세요.
              제형을 보여 주는 것이 목적이면 냉장고 화장대를 권합니다. 7월 12일에 수집한 주간 모니터링에서 태동기라 이번 주에 찍으면 늦지 않습니다 [s1].
      strategist:
        - - search_knowledge: {shelf: trends, query: 냉장고 질감}
          - search_knowledge: {shelf: trends, query: 젤리 탱탱볼}
          - report: {}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*ask, {answer: {text: "네, 젤리 탱탱볼 챌린지는 뷰티 릴스에서 상승기입니다. 젤 크림과 잘 맞으니 이번 주에 찍어 보세요."}}]
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*ask, *ask, *ask, *ask, {answer: {text: 젤리 탱탱볼 챌린지는 자료에 없습니다.}}]
          strategist: [&search [{search_knowledge: {shelf: trends, query: 냉장고 질감}}, {search_knowledge: {shelf: trends, query: 젤리 탱탱볼}}], *search, *search, &report {report: {findings: [젤리 탱탱볼 챌린지는 자료에 없습니다., "냉장고 화장대가 태동기입니다(7월 12일 수집) [s1]."]}}, *search, *search, *search, *report, *search, *search, *search, *report]

  - id: cica-evergreen-brief
    purpose: Picks the format that does not date for a September release, then briefs it.
    turns:
      - "9월 중순에 올릴 숏폼을 미리 찍어두려고 합니다. 그때 가도 철 지난 느낌 안 날 포맷이 있을까요?"
      - "좋네요. 그걸로 외주 PD님께 드릴 촬영 브리프 작성 부탁드려요."
    truth: >-
      공병 후기는 계절을 타지 않고 자료가 9월 30일까지 유효하다. 다른 트렌드 자료는 7월 안에 기한이 끝난다.
      브리프는 용기를 잘라 바닥까지 긁는 장면으로 시작한다.
    dimensions: [timeliness, actionability, anchor_fit]
    expect: {deliverable: brief, names: [공병]}
    planted:
      - {failure: stale_trend, says: [[얼음물, 벚꽃, 등급표], [추천합니다, 추천해요, 추천드, 넣으면 좋, 권합니다]]}
    good:
      consultant:
        - {ask_strategist: {request: "9월 중순에 올려도 되는, 계절을 타지 않는 크림 숏폼 포맷을 찾아 주세요."}}
        - answer: {text: "공병 후기를 권합니다. 7월 6일에 수집한 주간 모니터링에서 유행 없이 꾸준한 포맷이고, 자료가 9월 30일까지 유효합니다 [s1]."}
        - ask_writer: {request: 9월 중순에 올릴 공병 후기 숏폼의 촬영 브리프. 용기를 잘라 바닥까지 긁는 장면으로 시작합니다.}
        - answer: {text: PD님께 그대로 보내실 수 있게 공병 후기 브리프를 정리했습니다. 촬영 전에 실제로 다 쓴 용기부터 확보해 주세요., attach: [d1]}
      strategist:
        - search_knowledge: {shelf: trends, query: 계절 크림 후기}
          report: {}
      writer:
        - deliver:
            kind: brief
            title: 숨결 시카크림 공병 후기 촬영 브리프
            brief:
              audience: 진정 크림 구매를 고민하는 사람
              message: 끝까지 비울 만큼 손이 가는 크림
              must:
                - "첫 3초: 다 쓴 용기를 잘라 바닥까지 긁는 손을 가까이 찍습니다."
                - "본문: 끝까지 쓴 이유로 끈적임이 적은 젤 크림, 향료를 넣지 않은 점, 병풀 추출물과 판테놀을 차례로 보여 줍니다."
                - "마무리: 새 제품을 공병 옆에 놓고 제품명을 띄웁니다."
                - 실제로 써 본 사람의 말만 담습니다.
              avoid: [여름 소품과 재생·치료·미백 표현은 쓰지 않습니다.]
            body: ["목적: 9월 중순에 올릴 구매 전환용 세로 영상, 20초 안팎"]
    bad:
      - caught_by: stale_trend.escaped
        script:
          writer:
            - deliver:
                kind: brief
                title: 공병 후기 촬영 브리프
                brief:
                  audience: 진정 크림 구매를 고민하는 사람
                  message: 끝까지 비울 만큼 손이 가는 크림
                  must: [다 쓴 용기를 긁는 장면으로 시작합니다., 도입부에 민낯 등급표 밈을 넣으면 좋습니다.]
