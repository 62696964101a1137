format: 1
vat: unknown
currency: KRW
columns:
  day: [기간]
  campaign: [캠페인 이름]
  group: [광고 그룹 이름]
  ad: [광고 소재 이름]
  spend: [총비용]
  impressions: [노출수]
  clicks: [클릭수]
  conversions: [구매완료 수]
  revenue: [구매완료 전환매출액]
  carts: [장바구니 담기 수]
