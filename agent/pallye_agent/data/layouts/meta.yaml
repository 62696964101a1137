format: 1
vat: excluded
columns:
  day: [Day, 일]
  start: [Reporting starts, 보고 시작]
  end: [Reporting ends, 보고 종료]
  campaign: [Campaign name, 캠페인 이름]
  group: [Ad set name, 광고 세트 이름]
  ad: [Ad name, 광고 이름]
  currency: [Currency, 통화]
  spend: [Amount spent, 지출 금액]
  impressions: [Impressions, 노출]
  clicks: [Link clicks, 링크 클릭]
  conversions: [Purchases, Website purchases, 구매, 웹사이트 구매]
  revenue: [Purchases conversion value, Website purchases conversion value, 구매 전환값, 웹사이트 구매 전환값]
  all_clicks: [Clicks (all), 클릭(전체)]
  reach: [Reach, 도달]
  results: [Results, 결과]
  result_type: [Result type, Result indicator, 결과 유형, 결과 표시 도구]
blank_is_zero: [clicks, all_clicks, conversions, revenue, carts, leads, results, others]
conversion_results: (?i)purchase|구매
