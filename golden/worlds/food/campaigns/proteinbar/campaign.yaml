format: 1
title: 프로틴바 메시지 A/B 테스트
goal: 두 메시지 가운데 CPA가 낮은 쪽을 고른다
product:
  name: 든든 프로틴바
  category: food
  certified: []
  facts:
    - 한 개에 단백질 15g
    - 땅콩 함유
    - 일반 식품
events:
  - date: 2026-11-02
    note: A/B 테스트 시작
  - date: 2026-11-15
    note: A/B 테스트 종료
