format: 1
title: 콤부차 가을 프로모션
goal: ROAS 330% 이상
product:
  name: 톡 콤부차 12캔
  category: food
  certified: []
  facts:
    - 한 캔에 15kcal
    - 레몬과 자두 두 가지 맛
    - 일반 식품
events:
  - date: 2026-11-09
    note: 전 상품 40% 할인 쿠폰 시작(11월 22일까지)
