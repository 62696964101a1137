format: 2
reports:
- source: meta
  currency: KRW
  vat: excluded
  start: '2026-06-01'
  end: '2026-07-14'
  digest: 5d95d578fd51d3ab47aa0d6a12277d69fc7e7f3345970bcbecd4f04fc2d1f74e
  breakdowns:
  - ad
  - placement
  measures:
  - spend
  - impressions
  - clicks
  - conversions
  - revenue
  - reach
  - carts
  - 3초 재생
  headers:
    ad: ad
    placement: placement
    spend: spend
    impressions: impressions
    clicks: clicks
    conversions: conversions
    revenue: revenue
    reach: reach
    carts: carts
