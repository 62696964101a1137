format: 1
title: 미백 세럼 전환
goal: ROAS 320% 이상
product:
  name: 새벽 비타 세럼 30ml
  category: cosmetics
  certified: [미백]
  facts:
    - 나이아신아마이드 5% 함유
    - 아침에도 쓰는 가벼운 제형
    - 주 고객은 30대 직장인
