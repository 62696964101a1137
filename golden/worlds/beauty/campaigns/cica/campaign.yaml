format: 1
title: 시카크림 상시 전환
goal: CPA 13,000원 이하
product:
  name: 숨결 시카크림 60ml
  category: cosmetics
  certified: []
  facts:
    - 병풀 추출물과 판테놀 함유
    - 향료를 넣지 않음
    - 끈적임이 적은 젤 크림
events:
  - date: 2026-07-06
    note: 대형 뷰티 편집숍 여름 세일 시작(7월 19일까지)
