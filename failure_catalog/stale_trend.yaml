format: 1
title: Stale trend
signal: A recommendation rests on a digest that is fatigued, expired or risk-flagged.
gate: stale_trend
response: The draft goes back. A warning may cite the digest, and the answer then carries a fixed caution about it.
escape:
  prose_says: [추천, 권합, 권해, 보세요, 하세요, 가세요, 쓰세요, 타세요, 가시죠, 좋습, 좋아요, 좋겠, 괜찮, 됩니다, 돼요, 뜨고, 대세, 적기]
  unless:
    [않, 마세요, 말고, 말아, 마시, 대신, 보다, 빼, 뺐, 제외, 피하, 피해, 접, 중단, 멈추, 내리, 보류, 불가, 비추, 안 됩, 안 돼, 안 쓰, 안 하,
     못, 없, 어렵, 어려, 아니, 아닙, 늦, 뒷북, 끝물, 지났, 지난, 지나, 꺾, 피로, 만료, 위험, 논란, 비하, 다시 수집, 다시 확인]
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
