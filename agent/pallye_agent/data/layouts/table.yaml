# A table that someone put together, from no platform in particular.
format: 1
vat: unknown
columns:
  day: [Date, Day, 날짜, 일자, 일]
  campaign: [Campaign, Campaign name, 캠페인, 캠페인 이름]
  group: [Group, Ad group, 광고그룹]
  ad: [Ad, Ad name, Creative, Keyword, 소재, 키워드]
  currency: [Currency, 통화]
  spend: [Spend, Cost, 광고비, 비용]
  impressions: [Impressions, "# of Impressions", 노출, 노출수]
  clicks: [Clicks, "# of Website Clicks", 클릭, 클릭수]
  conversions: [Conversions, Purchases, "# of Purchase", 전환, 전환수, 구매]
  revenue: [Revenue, 매출]
  reach: [Reach, 도달]
