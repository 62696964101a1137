format: 1
title: 여름 선크림 전환
goal: ROAS 280% 이상을 지키면서 자사몰 구매를 늘린다
product:
  name: 물빛 선크림 50ml
  category: cosmetics
  certified: [자외선 차단]
  facts:
    - SPF50+ PA++++
    - 백탁이 적은 로션 제형
    - 정가 24,000원
events:
  - date: 2026-06-01
    note: 소재 세 종으로 시작, 이후 교체 없음
