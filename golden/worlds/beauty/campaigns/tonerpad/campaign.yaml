format: 1
title: 토너패드 검색·소셜
goal: 네이버와 메타를 합쳐 ROAS 270% 이상
product:
  name: 맑음 토너패드 70매
  category: cosmetics
  certified: []
  facts:
    - 순면 패드
    - 닦아 내는 면과 붙이는 면이 다름
