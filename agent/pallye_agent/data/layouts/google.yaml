format: 1
vat: excluded
columns:
  day: [Day, 일]
  week: [Week, 주]
  month: [Month, 월]
  campaign: [Campaign, 캠페인]
  group: [Ad group, 광고그룹]
  ad: [Ad name]
  keyword: [Keyword, 키워드]
  currency: [Currency code, 통화 코드]
  spend: [Cost, 비용]
  impressions: [Impr., 노출수]
  clicks: [Clicks, 클릭수]
  conversions: [Conversions, 전환수]
  revenue: [Conv. value, 전환 가치]
