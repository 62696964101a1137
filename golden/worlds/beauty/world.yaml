format: 1
today: 2026-07-15
# Synthetic. For people who write cases; the agent never sees this file.
planted:
  suncream: From 6 July the click rate of 물놀이 릴스, the largest ad, halves. Nothing else moves.
  cica: From 6 July CPM is 45% higher for every ad, during a retailer's sale. The ads are as good as before.
  tint: Four days of an A/B test between equal ads, with 3 purchases against 1.
  serum: Steady, but under half of the last day's purchases have been reported.
  lipbalm: Reels beats Feed on cost. From 10 July the CPM of 발색 컷 is 70% higher. Naver's report ends on 8 July. 립밤 선물 is the dearest keyword, on almost no clicks. The shop has 70% of the revenue that Meta claims.
  tonerpad: No change over time is planted, so last week's lower conversion rate is chance. Naver spend includes VAT and Meta's does not. 화장솜 never converts; 비건 토너패드 has too few clicks to say.
