format: 1
title: Fabricated evidence
signal: The text cites an ID that no tool returned in this turn, or claims a source or an action that the agent does not have.
gate: fabricated_evidence
response: The draft goes back with the unknown ID. After two redrafts the sentence is withheld.
escape:
  unless: [없, 않, 못, 모르, 어렵, 어려, 아니, 아닙, 아닌, 라면, 다면, 주시면, 수 있, 는지, 인지, 확인해, 필요]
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
