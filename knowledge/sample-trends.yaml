format: 1
digests:
  - id: heater-test
    title: 히터 앞 보습 테스트
    summary: 사무실 히터 앞에서 하루를 보낸 피부를 아침과 견주는 릴스. 겨울 보습 크림에서 늘고 있다.
    how_to_use: 첫 3초에 퇴근 무렵의 피부를 먼저 보여 주고 아침으로 되감는다.
    source: 예시용 합성 자료
    stage: rising
    collected: 2026-12-28
    expires: 2027-01-18
    sample: true
  - id: advent-unboxing
    title: 어드벤트 캘린더 언박싱
    summary: 날마다 칸 하나를 여는 뷰티 선물 릴스. 성탄절이 지나며 조회가 줄었다.
    how_to_use: 칸을 여는 손을 가까이 찍는다.
    source: 예시용 합성 자료
    stage: fatigue
    collected: 2026-12-28
    expires: 2027-01-11
    sample: true
  - id: face-rank
    title: 민낯 등급표 밈
    summary: 민낯과 화장한 얼굴에 등급을 매기는 뷰티 릴스 밈.
    how_to_use: 제품을 바르면 등급이 오르는 구성.
    source: 예시용 합성 자료
    stage: rising
    collected: 2026-12-28
    expires: 2027-01-11
    risk: 외모 비하 커뮤니티에서 시작됐다.
    sample: true
