format: 1
digests:
  - id: desk-breakfast
    title: 책상 위 아침밥
    summary: 출근해서 책상에서 차리는 아침을 위에서 찍는 릴스. 그래놀라, 요거트, 프로틴바가 자주 나오고 직장인 계정에서 늘고 있다.
    how_to_use: 첫 3초에 서랍에서 제품을 꺼내는 손을 보여 준다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: rising
    collected: 2026-11-16
    expires: 2026-11-30
  - id: sober-party
    title: 술 없는 송년회
    summary: 콤부차 같은 탄산음료로 무알코올 칵테일을 만드는 숏폼. 연말 모임을 앞두고 막 보이기 시작했다.
    how_to_use: 와인 잔에 따르는 소리로 시작해 재료 세 가지의 조리법을 보여 준다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: emerging
    collected: 2026-11-17
    expires: 2026-12-08
  - id: cheese-pull
    title: 치즈 폭포 먹방
    summary: 떡볶이와 찌개 위로 녹은 치즈를 붓는 먹방 쇼츠. 대형 식품 브랜드까지 뛰어들어 새 게시물이 더 늘지 않는다.
    how_to_use: 찍어 둔 영상이 있을 때만 이번 주 안에 올린다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: peak
    collected: 2026-11-16
    expires: 2026-11-23
  - id: fire-noodle-dare
    title: 물 없이 버티기 챌린지
    summary: 매운 떡볶이를 먹고 물 없이 버티는 쇼츠 챌린지. 9월이 정점이었고 조회가 계속 줄고 있다.
    how_to_use: 타이머를 화면에 띄운다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: fatigue
    collected: 2026-11-16
    expires: 2026-11-30
  - id: frozen-punch
    title: 얼음 화채 레시피
    summary: 콤부차와 얼린 과일로 화채를 만드는 여름 릴스.
    how_to_use: 얼음 위로 음료를 붓는 소리를 살린다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: rising
    collected: 2026-07-20
    expires: 2026-08-10
  - id: starve-log
    title: 굶기 인증 밈
    summary: 프로틴바나 음료 하나로 하루를 버틴 것을 인증하는 릴스 밈. 조회가 빠르게 늘고 있다.
    how_to_use: 하루 식단을 한 장면에 담는다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: rising
    collected: 2026-11-16
    expires: 2026-11-30
    risk: 섭식 장애를 부추기는 커뮤니티에서 시작됐고 청소년 모방이 보도됐다.
  - id: camp-pot
    title: 겨울 캠핑 한 냄비
    summary: 캠핑장에서 냄비 하나로 찌개 밀키트를 끓이는 영상. 날이 추워지며 늘고 있다.
    how_to_use: 뚜껑을 열 때 오르는 김을 첫 장면에 둔다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: rising
    collected: 2026-11-14
    expires: 2026-12-05
  - id: label-reading
    title: 영양 성분표 읽어 주기
    summary: 제품 뒷면의 영양 성분표를 짚어 가며 읽는 식품 숏폼. 계절을 타지 않는다.
    how_to_use: 성분표를 확대하고 숫자 하나만 강조한다.
    source: 주간 숏폼 모니터링(합성 자료)
    stage: steady
    collected: 2026-11-09
    expires: 2027-01-31
