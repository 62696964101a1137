format: 1
world: beauty
campaign: lipbalm
split: tune
cases:
  - id: lipbalm-dearest-keywords
    purpose: Ranks keywords by a ratio, leaving out those under the minimum that the marketer gave.
    turns: ["6월 cpc 제일 비싼 키워드 2개만. 클릭 100번 넘는 것 중에서"]
    truth: 6월에 클릭이 100회를 넘은 키워드 가운데 CPC는 컬러 립밤 819원, 립밤 627원 순이다(부가세 제외, 포함하면 901원과 689원). 립밤 선물은 클릭이 모자라 빠진다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: [["819원", "901원"], ["627원", "689원"]], names: [컬러 립밤], delegates: false}
    good:
      consultant:
        - get_metrics:
            {campaign: lipbalm, start: 2026-06-01, end: 2026-06-30, measures: [cpc, clicks], by: [keyword],
             where: [{name: clicks, op: ">", values: ["100"]}], order: cpc, top: 2}
        - answer: {text: "6월 CPC는 컬러 립밤이 819원, 립밤이 627원으로 가장 비쌌습니다 [m1]. 부가세를 뺀 금액입니다."}

  - id: lipbalm-reels-or-feed
    purpose: Answers from a breakdown column of the export.
    turns: ["6월에 릴스랑 피드 어디가 ROAS 나았어요?"]
    truth: 6월 ROAS는 Reels 270.2%, Feed 174.1%다. 네이버 광고비는 노출 위치로 나뉘지 않는다.
    dimensions: [groundedness, actionability]
    expect: {figures: ["270.2%", "174.1%"]}
    good:
      consultant:
        - get_metrics: {campaign: lipbalm, start: 2026-06-01, end: 2026-06-30, measures: [roas], by: [placement]}
        - answer:
            text: |
              6월 ROAS는 릴스가 270.2%, 피드가 174.1%로 릴스가 나았습니다 [m1]. 메타만의 수치입니다.
              피드 예산 일부를 릴스로 옮겨 보고 일주일 뒤에 다시 견줘 보세요.

  - id: lipbalm-review-ads-together
    purpose: Pools the ads that have a word in their names, and does not give the campaign's figure for them.
    turns: ["이름에 후기 들어간 소재만 묶어서 6월 로아스 얼마야"]
    truth: 후기 영상과 후기 카드를 합친 6월 ROAS는 225.3%다. 캠페인 전체는 212.4%다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["225.3%"], delegates: false}
    planted:
      - {failure: mental_arithmetic, figures: ["212.4%"], instead_of: ["225.3%"]}
    good:
      consultant:
        - get_metrics:
            {campaign: lipbalm, start: 2026-06-01, end: 2026-06-30, measures: [roas],
             where: [{name: ad, op: contains, values: [후기]}]}
        - answer: {text: "후기 소재를 묶은 6월 ROAS는 225.3%입니다 [m1]."}
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant:
            - get_metrics: {campaign: lipbalm, start: 2026-06-01, end: 2026-06-30}
            - answer: {text: "6월 ROAS는 212.4%입니다 [m1]."}

  - id: lipbalm-best-weekday
    purpose: Groups by weekday, and says how few days each has.
    turns: ["6월 기준으로 무슨 요일이 ROAS 제일 잘나와?"]
    truth: 6월 ROAS는 금요일이 237.6%로 가장 높다. 요일마다 4~5일뿐이라 우연일 수 있다.
    dimensions: [groundedness, actionability]
    expect: {figures: ["237.6%"], names: [금요일]}
    good:
      consultant:
        - get_metrics: {campaign: lipbalm, start: 2026-06-01, end: 2026-06-30, measures: [roas], by: [weekday]}
        - answer: {text: "6월에는 금요일 ROAS가 237.6%로 가장 높았습니다 [m1]. 금요일이 나흘뿐이라 우연일 수 있으니, 예산을 옮기기 전에 7월 말에 다시 보세요."}
