format: 1
title: 그래놀라 자사몰 전환
goal: CPA 10,000원 이하
product:
  name: 고소한 아침 그래놀라 400g
  category: food
  certified: []
  facts:
    - 국산 귀리로 구움
    - 오리지널과 초코 두 가지 맛
    - 일반 식품
events:
  - date: 2026-11-09
    note: 가장 많이 팔리는 초코 맛 품절, 11월 24일 재입고 예정
