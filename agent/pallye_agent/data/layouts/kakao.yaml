format: 1
vat: unknown
currency: KRW
columns:
  day: [일]
  campaign: [캠페인 이름]
  group: [광고그룹 이름]
  ad: [소재 이름]
  spend: [비용]
  impressions: [노출수]
  clicks: [클릭수]
  conversions: [구매 (7일), 구매 (1일)]
  revenue: [구매금액 (7일), 구매금액 (1일)]
  reach: [도달수]
