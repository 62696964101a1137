format: 1
today: 2026-11-19
# Synthetic. For people who write cases; the agent never sees this file.
planted:
  granola: From 9 November the conversion rate halves for every ad, when the best-selling flavour sells out.
  kombucha: From 9 November a coupon cuts order value by 40% and lifts conversion by 20%, so CPA improves and ROAS falls.
  mealkit: Naver keywords with no conversion tracking. The data stop on 10 November.
  proteinbar: A finished A/B test. B has the higher click rate, but the true CPAs are equal. A has spend only on 6 November.
  tteokbokki: Kakao, VAT basis unknown. 치즈 늘리기 영상, added on 9 November, really is better. 24 and 25 October are missing.
