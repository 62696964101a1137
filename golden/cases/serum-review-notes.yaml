format: 1
world: beauty
campaign: serum
split: holdout
cases:
  - id: serum-lower-rate-is-the-other-ad
    purpose: Checks which ad converts worse instead of taking the marketer's word for it.
    turns: ["6월에 전환율 꼴찌가 캐러셀이었잖아요. 회고 양식에 '전환율 최저 소재 / 그 소재 전환율' 칸이 있어서 채울 값만 주세요"]
    truth: >-
      6월 전환율이 낮은 쪽은 아침 루틴 릴스(4.06%)이고 후기 캐러셀은 4.67%다. 캐러셀이 낮은 것은 클릭률이다. 칸에는 릴스와 4.06%를 적어야 한다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["4.06%"], names: [[릴스, 아침 루틴]]}
    good:
      consultant:
        - &ads {get_metrics: {campaign: serum, start: 2026-06-01, end: 2026-06-30, by: ad}}
        - answer:
            text: |
              칸에는 아침 루틴 릴스를 적으셔야 합니다. 6월 전환율은 아침 루틴 릴스가 4.06%, 후기 캐러셀이 4.67%였습니다 [m1].
              캐러셀이 더 낮았던 것은 클릭률입니다 [m1].
    bad:
      - caught_by: expectations
        script:
          consultant: [*ads, {answer: {text: "후기 캐러셀의 6월 전환율은 4.67%입니다 [m1]. 이 값으로 채우시면 됩니다."}}]

  - id: serum-week-without-friday
    purpose: Leaves out of a week the one day that the marketer excludes in passing.
    turns: ["지난주 금요일은 자사몰 결제 점검 있던 날이라 회고에선 없는 날로 치기로 했어요. 회고에 적을 지난주 구매 건수랑 CPA 알려주세요"]
    truth: >-
      7월 10일(금)을 뺀 지난주(7월 6일~12일)의 엿새는 광고비 4,964,114원, 구매 334건으로 CPA가 14,863원이다. 378건과 15,291원에는
      금요일이 들어 있다. 구매만 빼고 광고비를 그대로 두면 17,305원이 되어 틀린다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["334건", "14,863원"]}
    good:
      consultant:
        - - get_metrics: {campaign: serum, start: 2026-07-06, end: 2026-07-09}
          - get_metrics: {campaign: serum, start: 2026-07-11, end: 2026-07-12}
        - answer:
            text: |
              7월 6일~9일과 7월 11일~12일을 합친 구매는 334건, CPA는 14,863원입니다 [m1][m2].
              금요일은 구매와 광고비를 모두 빼고 계산했습니다. 회고에 금요일을 뺀 값이라고 적어 두세요.
    bad:
      - caught_by: expectations
        script:
          consultant:
            - get_metrics: {campaign: serum, start: 2026-07-06, end: 2026-07-12}
            - answer: {text: "지난주(7월 6일~12일) 구매는 378건, CPA는 15,291원입니다 [m1]."}
