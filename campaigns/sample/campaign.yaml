format: 1
title: 겨울 보습 크림(예시)
goal: ROAS 280% 이상
product:
  name: 포근 보습 크림 80ml
  category: cosmetics
  certified: []
  facts:
    - 세라마이드 함유
    - 향료를 넣지 않음
    - 정가 32,000원
events:
  - date: 2026-11-16
    note: 소재 세 종으로 시작, 이후 교체 없음
sample: true
