format: 2
reports:
- source: naver
  currency: KRW
  vat: included
  start: '2026-06-01'
  end: '2026-07-08'
  digest: f48c7c65ab2626476e8ceac506fbc55a94fe09629a7c69d68235ab957633eb26
  breakdowns:
  - keyword
  measures:
  - spend
  - impressions
  - clicks
  - conversions
  - revenue
  headers:
    keyword: keyword
    spend: spend
    impressions: impressions
    clicks: clicks
    conversions: conversions
    revenue: revenue
