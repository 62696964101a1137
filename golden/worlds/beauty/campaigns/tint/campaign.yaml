format: 1
title: 립틴트 신상 소재 테스트
goal: 두 소재 가운데 CPA가 낮은 쪽을 찾는다
product:
  name: 노을 립틴트
  category: cosmetics
  certified: []
  facts:
    - 여섯 가지 색
    - 촉촉한 유리알 광택
    - 정가 19,000원
events:
  - date: 2026-07-11
    note: A/B 테스트 시작
