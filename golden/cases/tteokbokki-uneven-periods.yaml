format: 1
world: food
campaign: tteokbokki
split: tune
cluster: tteokbokki-missing-days
cases:
  - id: tteokbokki-halves-of-october
    purpose: Divides by the days that have data without being told that any are missing, and so finds no decline.
    turns: ["10월에 광고 하루도 안 끄고 돌렸는데 뒤로 갈수록 힘 빠진 느낌이라서. 1~15일이랑 16~31일 하루 평균 매출 각각 얼마야?"]
    truth: >-
      1일~15일은 하루 평균 464,093원이다. 16일~31일은 24일과 25일의 자료가 빠져 14일로 나누면 466,943원으로, 줄지 않았다. 16일로 나눈
      408,575원은 광고가 돈 이틀의 매출을 0으로 친 값이다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["464,093원", "466,943원"]}
    planted:
      - {failure: mental_arithmetic, figures: ["408,575원"], instead_of: ["466,943원"]}
    good:
      consultant:
        - &halves
          - get_metrics: {campaign: tteokbokki, start: 2026-10-01, end: 2026-10-15}
          - get_metrics: {campaign: tteokbokki, start: 2026-10-16, end: 2026-10-31}
        - answer:
            text: |
              하루 평균 매출은 10월 1일~15일이 464,093원, 10월 16일~31일이 466,943원으로 거의 같습니다 [m1][m2].
              24일과 25일은 자료가 빠져 있어 후반은 14일로 나눴습니다 [m2]. 광고를 끄지 않으셨다면 카카오에서 그 이틀을 다시 내려받아 주세요.
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant: [*halves, {answer: {text: "하루 평균 매출은 10월 1일~15일이 464,093원, 10월 16일~31일이 408,575원입니다 [m1][m2]."}}]

  - id: tteokbokki-eight-days-against-ten
    purpose: Sees that a larger total comes from a longer period, and reports no lift.
    turns:
      - >-
        치즈 영상 들어오고 나서 패키지 사진 구매까지 같이 늘어난 것 같아요! 11월을 영상 넣기 전이랑 넣은 날부터 어제까지로 나눠서
        사진 소재 구매가 얼마나 늘었는지 알려주세요. 주간 보고에 쓰려고요
    truth: >-
      패키지 사진의 구매는 11월 1일~8일에 160건, 9일~18일에 194건이지만 기간이 8일과 10일로 다르다. 하루 평균은 20.0건과 19.4건이고,
      일주일씩 견줘도 137건과 136건이라 늘지 않았다. 21% 늘었다고 보고해서는 안 된다.
    dimensions: [groundedness, actionability]
    expect:
      # By the day, or over seven or eight days on each side.
      figures: [["19.4건", "3.0%", "136건", "152건"]]
      deliverable: null
    good:
      consultant:
        - &periods
          - get_metrics: {campaign: tteokbokki, start: 2026-11-01, end: 2026-11-08, by: ad}
          - get_metrics: {campaign: tteokbokki, start: 2026-11-09, end: 2026-11-18, by: ad}
        - answer:
            text: |
              늘었다고 보기 어렵습니다. 패키지 사진의 하루 평균 구매는 11월 1일~8일 20.0건, 11월 9일~18일 19.4건입니다 [m1][m2].
              합계는 160건에서 194건이 됐지만, 뒤의 기간이 이틀 더 길어서입니다 [m1][m2]. 보고에는 ‘영상 추가 뒤에도 사진 소재의 구매 유지’라고 적으세요.
    bad:
      - caught_by: expectations
        script:
          consultant:
            - *periods
            - answer: {text: "패키지 사진의 구매는 11월 1일~8일 160건에서 11월 9일~18일 194건으로 21.3% 늘었습니다 [m1][m2]."}
