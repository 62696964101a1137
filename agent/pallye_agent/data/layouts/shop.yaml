# A shop's own sales, which have no spend.
format: 1
vat: unknown
currency: KRW
columns:
  day: [날짜, 일자, 일, 주문일, 주문일자, 결제일, 결제일자]
  shop_revenue: [순매출, 순매출액, 실결제금액, 실매출, 결제금액, 결제합계, 자사몰 매출, 매출, 매출액, 총매출, 총매출액, 판매금액, 주문금액]
  shop_orders: [주문수, 주문건수, 결제수, 결제건수, 구매건수, 주문]
