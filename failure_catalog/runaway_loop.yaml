format: 1
title: Runaway loop
signal: A role or the turn reaches its step cap, or a question takes more model calls than its case allows.
gate: runaway_loop
response: A specialist is stopped and the answer says what is missing. For the consultant, the lookup agent answers.
cases:
  - cica-may-is-missing
  - cica-reach-or-impressions
  - cica-unlisted-trend
  - cica-analyst-down
  - granola-weekend-cpa
  - kombucha-ads-without-analyst
  - mealkit-roas-unknown
  - proteinbar-retry-until-found
  - proteinbar-borrow-a-baseline
  - serum-weekly-checkup
  - suncream-weakest-ad-gap
  - suncream-last-week-roas
  - tonerpad-budget-left
  - tonerpad-analyst-down
  - tonerpad-june-spend-ex-vat
