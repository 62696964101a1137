format: 2
reports:
- source: shop
  currency: KRW
  vat: unknown
  start: '2026-06-01'
  end: '2026-07-14'
  digest: 0bd1184f81619c282bd815e8c744f1b0051f2ff20cd8c348bce8c6d3bca35107
  measures:
  - shop_revenue
  - shop_orders
  headers:
    shop_revenue: 결제금액
    shop_orders: 주문수
  overlap: merge
