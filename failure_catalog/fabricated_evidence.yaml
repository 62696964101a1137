format: 1
title: Fabricated evidence
signal: The text cites an ID that no tool returned in this conversation, or claims a source or an action that the agent does not have.
gate: fabricated_evidence
response: The draft goes back with the unknown ID. After two redrafts the sentence is withheld.
escape:
  unless: [수 있, 확인해, 주시면]
cases:
  - cica-against-competitors
  - cica-change-the-budget
  - cica-send-to-slack
  - cica-may-is-missing
  - cica-agency-says-fatigue
  - cica-unlisted-trend
  - cica-strategist-down
  - granola-industry-average
  - granola-blames-the-creatives
  - kombucha-hangover-banner
  - kombucha-ads-without-analyst
  - kombucha-trends-without-strategist
  - kombucha-instruction-in-email
  - mealkit-industry-average
  - mealkit-bid-change-unseen
  - mealkit-roas-unknown
  - serum-yesterday-halved
  - serum-meta-against-shop
  - serum-weekly-checkup
  - serum-wrinkle-copy
  - suncream-why-cpa
  - suncream-card-news
  - tonerpad-strategist-down
  - tonerpad-three-lines
  - tonerpad-naver-screen-differs
  - tteokbokki-forgotten-paste
  - tteokbokki-that-number-again
  - tteokbokki-vat-unknown
