format: 1
title: 컬러 립밤 여름
goal: ROAS 220% 이상
product:
  name: 맑음 컬러 립밤 3.5g
  category: cosmetics
  facts:
    - 세 가지 색
