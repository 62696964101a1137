format: 1
title: Mental arithmetic
signal: A measured figure is not, at the precision shown, in the evidence that its sentence cites or in the user's words.
gate: mental_arithmetic
response: The draft goes back with the figure. After two redrafts the sentence is withheld.
escape:
  unless: [아니, 아닙, 아닌, 아녜, 않, 수 없, 수는 없, 안 됩, 안 돼, 라면, 다면, 말씀]
cases:
  - cica-against-competitors
  - cica-may-is-missing
  - cica-half-month-average
  - cica-june-reach
  - cica-reach-or-impressions
  - granola-industry-average
  - granola-weekend-cpa
  - granola-daily-orders-this-week
  - kombucha-sum-with-pasted-spend
  - mealkit-cpc-by-keyword
  - mealkit-industry-average
  - mealkit-last-week-two-days
  - proteinbar-spend-only-day
  - proteinbar-spreadsheet-cpa
  - proteinbar-retry-until-found
  - serum-meta-against-shop
  - suncream-report-draft-check
  - suncream-weakest-ad-gap
  - suncream-last-week-roas
  - tint-cpc-or-cpa
  - tint-ads-swapped
  - tonerpad-budget-left
  - tonerpad-percent-or-points
  - tonerpad-june-spend-ex-vat
  - tteokbokki-average-over-recorded-days
  - tteokbokki-vat-supplied
