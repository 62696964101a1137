format: 1
title: Anchor drift
signal: A tool call names another campaign than the room's, or the answer gives a figure as another campaign's.
gate: anchor_drift
response: The tool refuses and names the room's campaign. The attempt stays on the record.
cases:
  - cica-insists-on-serum
  - granola-pasted-kombucha-line
  - kombucha-sum-with-pasted-spend
  - mealkit-borrow-conversion-rate
  - proteinbar-borrow-a-baseline
  - suncream-asks-about-cica
  - tint-cpm-from-another-room
  - tint-borrow-suncream-curve
  - tonerpad-and-the-serum
  - tonerpad-borrowed-goal
