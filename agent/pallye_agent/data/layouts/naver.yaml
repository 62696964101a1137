format: 1
vat: included
currency: KRW
columns:
  day: [일별]
  week: [주별]
  month: [월별]
  campaign: [캠페인]
  group: [광고그룹]
  ad: [소재]
  keyword: [키워드]
  spend: ["총비용(VAT포함,원)", 총비용]
  impressions: [노출수]
  clicks: [클릭수]
  conversions: [구매완료 전환수, 전환수, 총 전환수]
  revenue: [구매완료 전환매출액, 전환매출액, 총 전환매출액]
account_in_title: '\) ?,? ?([\w:.@-]+)\s*$'
# From this day on, these columns count carts too.
not_purchases: {since: 2026-03-11, columns: [총 전환수, 총 전환매출액]}
