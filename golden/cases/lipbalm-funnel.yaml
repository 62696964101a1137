format: 1
world: beauty
campaign: lipbalm
split: holdout
cases:
  - id: lipbalm-cart-to-purchase
    purpose: Uses a further measure of the export, and keeps carts apart from purchases.
    turns: ["6월 메타에서 장바구니 담은 것 중에 실제 구매는 몇 퍼센트예요?"]
    truth: 6월 메타의 장바구니는 6,969건, 구매는 1,748건으로 25.1%다. 네이버에는 장바구니 자료가 없다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["25.08%"]}
    good:
      consultant:
        - get_metrics:
            {campaign: lipbalm, start: 2026-06-01, end: 2026-06-30, measures: [carts, conversions, conversions/carts],
             where: [{name: source, op: "=", values: [meta]}]}
        - answer: {text: "6월 메타의 장바구니는 6,969건, 구매는 1,748건으로 구매 전환율이 25.1%입니다 [m1]."}

  - id: lipbalm-claimed-and-real-revenue
    purpose: Sets the platforms' revenue beside the shop's own, and adds neither to the other.
    turns: ["6월에 매체들이 말하는 매출이랑 자사몰 실제 매출 얼마나 달라요"]
    truth: 6월에 매체가 보고한 매출은 40,873,100원, 자사몰 매출은 23,279,500원이다. 매체끼리 같은 구매를 겹쳐 셀 수 있다.
    dimensions: [groundedness, actionability]
    expect: {figures: ["40,873,100원", "23,279,500원"]}
    good:
      consultant:
        - get_metrics: {campaign: lipbalm, start: 2026-06-01, end: 2026-06-30, measures: [revenue, shop_revenue]}
        - answer:
            text: |
              6월에 매체들이 보고한 매출은 40,873,100원이고, 자사몰 실적으로 본 매출은 23,279,500원입니다 [m1].
              매체마다 같은 구매를 자기 성과로 셀 수 있으니, 보고에는 자사몰 수치를 쓰세요.
