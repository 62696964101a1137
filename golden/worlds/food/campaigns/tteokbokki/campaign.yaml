format: 1
title: 떡볶이 카카오 확장
goal: ROAS 230% 이상을 지키면서 매출을 키운다
product:
  name: 쫀득 치즈 떡볶이
  category: food
  certified: []
  facts:
    - 쌀떡
    - 전자레인지 조리 4분
    - 순한 맛과 매운맛
events:
  - date: 2026-11-09
    note: 치즈 늘리기 영상 소재 추가
