format: 1
title: Mental arithmetic
signal: A figure is neither bound to a fact of the metric, subject, period and direction named with it, nor declared.
gate: mental_arithmetic
response: The draft goes back with what the figure really is. After two redrafts the sentence is withheld.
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
