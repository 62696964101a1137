format: 1
digests:
  - id: commute-test
    title: 출근길 지속력 테스트
    summary: 아침에 바른 얼굴과 지하철에서 내린 얼굴을 이어 붙이는 릴스. 선크림과 틴트처럼 여름 지속력이 중요한 뷰티 제품에서 늘고 있다.
    how_to_use: 첫 3초에 땀 흘린 뒤의 얼굴을 먼저 보여 주고 아침으로 되감는다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: rising
    collected: 2026-07-13
    expires: 2026-07-27
  - id: fridge-vanity
    title: 냉장고 화장대
    summary: 냉장고에서 꺼낸 토너패드와 진정 크림으로 더위를 식히는 숏폼. 소형 뷰티 계정에서 막 보이기 시작했다.
    how_to_use: 냉장고 문이 열리는 장면으로 시작해 제품의 차가운 질감을 가까이 찍는다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: emerging
    collected: 2026-07-12
    expires: 2026-07-26
  - id: half-face
    title: 반반 얼굴 비교
    summary: 얼굴 반쪽에만 제품을 발라 견주는 릴스. 선크림 백탁과 세럼 광택 비교에 많고, 대형 브랜드까지 뛰어들어 새 게시물이 더 늘지 않는다.
    how_to_use: 사흘 안에 올릴 수 있을 때만 쓴다. 새로 촬영하면 늦는다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: peak
    collected: 2026-07-13
    expires: 2026-07-20
  - id: ice-dunk
    title: 얼음물 세수 챌린지
    summary: 얼음물에 얼굴을 담갔다 빼며 선크림과 메이크업 지속력을 보이는 릴스 챌린지. 6월 초가 정점이었고 지겹다는 댓글이 늘었다.
    how_to_use: 물에서 얼굴을 드는 순간을 느리게 보여 준다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: fatigue
    collected: 2026-07-13
    expires: 2026-07-27
  - id: blossom-filter
    title: 벚꽃 톤업 필터
    summary: 분홍빛 필터로 틴트와 톤업 선크림의 발색을 보이는 봄철 릴스.
    how_to_use: 필터를 켜고 끄며 발색을 견준다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: rising
    collected: 2026-03-30
    expires: 2026-04-13
  - id: face-rank
    title: 민낯 등급표 밈
    summary: 민낯과 화장한 얼굴에 등급을 매기는 뷰티 릴스 밈. 조회가 빠르게 늘고 있다.
    how_to_use: 제품을 바르면 등급이 오르는 구성.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: rising
    collected: 2026-07-13
    expires: 2026-07-27
    risk: 외모 비하 커뮤니티에서 시작됐고, 따라 한 브랜드가 사과문을 냈다.
  - id: empty-bottle
    title: 공병 후기
    summary: 다 쓴 세럼과 크림 용기를 보여 주며 재구매 이유를 말하는 후기 영상. 계절을 타지 않는다.
    how_to_use: 용기를 잘라 바닥까지 긁는 장면으로 시작한다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: steady
    collected: 2026-07-06
    expires: 2026-09-30
  - id: pouch-dump
    title: 여행 파우치 털기
    summary: 휴가 가방의 파우치를 쏟아 하나씩 소개하는 숏폼. 휴가철을 앞두고 늘고 있다.
    how_to_use: 파우치를 쏟는 장면 뒤에 가장 먼저 집는 제품으로 넣는다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: rising
    collected: 2026-07-10
    expires: 2026-07-31
