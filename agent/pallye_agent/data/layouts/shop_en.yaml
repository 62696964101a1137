format: 1
vat: unknown
columns:
  day: [Date, Day, Order date]
  shop_revenue: [Net sales, Total sales, Sales, Revenue, Gross sales]
  shop_orders: [Orders]
