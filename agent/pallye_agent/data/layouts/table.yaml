# A table that someone put together, from no platform in particular. Its names also serve for any column that a
# platform's own file leaves out.
format: 1
vat: unknown
columns:
  day: [Date, Day, 날짜, 일자, 일]
  week: [Week, 주, 주차]
  month: [Month, 월]
  account: [Account ID, Ad account ID, Customer ID, Advertiser ID, 계정 ID, 광고 계정 ID, 고객 ID, Account name, Account,
    Ad account name, Advertiser name, 계정 이름, 광고 계정 이름, 계정, 광고 계정, 계정명]
  campaign: [Campaign, Campaign name, 캠페인, 캠페인 이름, 캠페인명]
  group: [Group, Ad group, Ad group name, Ad set, Ad set name, 광고그룹, 광고그룹명, 광고 세트, 광고 세트 이름]
  ad: [Ad, Ad name, Creative, 소재, 소재명, 광고, 광고명, 광고 이름]
  keyword: [Keyword, Search keyword, 키워드, 검색 키워드]
  search_term: [Search term, Query, 검색어]
  product: [Product, Product name, Product title, 상품, 상품명, 제품, 제품명]
  platform: [Platform, Publisher platform, Channel, 플랫폼, 매체, 매체 이름, 채널]
  placement: [Placement, Placements, 노출 위치, 게재 위치, 지면]
  device: [Device, Impression device, 기기, 노출 기기, 디바이스, PC/모바일 매체]
  age: [Age, Age range, 연령, 연령대]
  gender: [Gender, 성, 성별]
  region: [Region, 지역]
  hour: [Hour, Hour of day, Hour of the day, Time of day (ad account time zone), Time of day (viewer's time zone),
    시간, 시간대, 시간대별, 시간대(광고 계정 시간대), 시간대(조회자 시간대)]
  match_type: [Match type, 검색 유형, 일치 유형]
  currency: [Currency, 통화]
  spend: [Spend, Cost, 광고비, 비용]
  impressions: [Impressions, "# of Impressions", 노출, 노출수]
  clicks: [Link clicks, 링크 클릭, Clicks, "# of Website Clicks", 클릭, 클릭수]
  all_clicks: [Clicks (all), All clicks, 클릭(전체), 전체 클릭]
  conversions: [Purchases, "# of Purchase", 구매, 구매수, Conversions, 전환, 전환수]
  revenue: [Revenue, 매출, 매출액, 전환값, 전환 매출, 전환 매출액, 구매 금액]
  reach: [Reach, 도달]
  carts: [Adds to cart, Add to cart, "# of Add to Cart", Carts, 장바구니, 장바구니에 담기, 장바구니 담기, 장바구니 담기 수]
  leads: [Leads, 리드, 잠재 고객]
  conversion_type: [Conversion category, Conversion type, 전환 유형, 전환 카테고리]
