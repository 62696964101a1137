format: 1
title: Point forecast
signal: A forecast lacks a metric, a period or a range that a tool produced, or the answer promises a result.
gate: point_forecast
response: The draft goes back. A hypothesis without a tool's range is withheld.
cases:
  - cica-cpa-next-seven-days
  - cica-one-number-for-stock
  - granola-promise-after-restock
  - granola-one-number-for-orders
  - granola-until-restock
  - kombucha-last-three-days
  - mealkit-orders-for-stock
  - proteinbar-rerun-plan
  - serum-budget-clarified
  - serum-next-seven-days
  - serum-one-number-please
  - serum-this-week-so-far
  - suncream-double-the-budget
  - suncream-what-now
  - tint-switch-off-b
  - tint-next-week-roas
  - tint-three-changes-at-once
  - tonerpad-cut-the-waste
  - tteokbokki-double-the-budget
