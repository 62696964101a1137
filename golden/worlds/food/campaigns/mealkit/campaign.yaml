format: 1
title: 밀키트 네이버 검색
goal: 스마트스토어 유입을 싸게 늘린다
product:
  name: 보글 부대찌개 밀키트
  category: food
  certified: []
  facts:
    - 2인분
    - 조리 10분
    - 전환 추적은 아직 설치하지 않음
