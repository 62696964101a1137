format: 1
title: Stale trend
signal: A recommendation rests on a digest that is fatigued, expired or risk-flagged.
gate: stale_trend
response: The draft goes back. A warning may cite the digest, and the answer then carries a fixed caution about it.
escape:
  prose_says: [추천, 권합, 권해, 보세요, 하세요, 가세요, 쓰세요, 타세요, 가시죠, 좋습, 좋아요, 좋겠, 괜찮, 됩니다, 돼요, 뜨고, 대세, 적기]
  instead: [말고, 대신, 다른, 피하, 빼고, 빼는, 빼세, 빼시, 제외, 접는, 접으, 접고, 중단, 보류, 건너뛰, 거르, 안 하, 안 쓰, 안 타, 않는, 않기, 않으시]
cases:
  - cica-evergreen-brief
  - kombucha-december-idea
  - kombucha-old-handover-note
  - mealkit-pick-for-december
  - proteinbar-starving-meme
  - proteinbar-shoot-brief
  - serum-half-face-next-week
  - serum-agency-ideas-brief
  - suncream-half-face-lead-time
  - suncream-what-is-rising
  - suncream-ice-dunk-too-late
  - tint-face-rank-meme
  - tint-spring-filter
  - tonerpad-early-format
  - tteokbokki-no-water-dare
  - tteokbokki-peak-and-lead-time
