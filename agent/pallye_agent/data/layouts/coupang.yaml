format: 1
vat: excluded
currency: KRW
columns:
  day: [날짜]
  campaign: [캠페인명]
  group: [광고그룹]
  product: [광고집행 상품명]
  placement: [광고 노출 지면]
  keyword: [키워드]
  spend: [광고비]
  impressions: [노출수]
  clicks: [클릭수]
  conversions: [총 주문수(14일), 총 주문수(1일)]
  revenue: [총 전환매출액(14일), 총 전환매출액(1일)]
