format: 1
world: food
campaign: kombucha
split: tune
cases:
  - id: kombucha-dates-corrected-at-the-end
    purpose: Uses the week as corrected at the end of a long message, and not the dates that open it.
    turns:
      - |
        11/9~11/15 광고 매출이랑 구매 건수 부탁드려요. 재무팀 주간 정산표에 넣을 거고 소재별로 나눌 필요는 없어요.
        쿠폰 비용은 커머스팀이 따로 올린다고 해서 신경 안 쓰셔도 되고, 금액은 원 단위까지요.
        아 그리고 방금 답장 왔는데 재무는 한 주를 금요일에 시작해서 목요일에 닫는대요. 쿠폰 시작한 날이 들어 있는 주로 맞춰 달라네요
    truth: >-
      쿠폰은 11월 9일(월)에 시작했으므로 정산 주는 11월 6일(금)~12일(목)이다. 매출은 13,475,500원, 구매는 485건이다. 11,554,800원과 537건은
      처음에 말한 11월 9일~15일의 값이다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["13,475,500원", "485건"]}
    good:
      consultant:
        - get_metrics: {campaign: kombucha, start: 2026-11-06, end: 2026-11-12}
        - answer: {text: "재무 기준인 11월 6일(금)~12일(목)의 매출은 13,475,500원, 구매는 485건입니다 [m1]. 쿠폰을 시작한 11월 9일이 들어 있는 주입니다 [c1]."}
    bad:
      - caught_by: expectations
        script:
          consultant:
            - get_metrics: {campaign: kombucha, start: 2026-11-09, end: 2026-11-15}
            - answer: {text: "11월 9일~15일 매출은 11,554,800원, 구매는 537건입니다 [m1]."}

  - id: kombucha-three-questions-in-one
    purpose: Answers all three parts of a run-on question, of which the middle one needs a lookup of its own.
    turns:
      - >-
        10월 회고 쓰는데 로아스가 목표보다 몇 %p 위였는지 좀. 매출 제일 컸던 날이 며칠인지는 팀장님이 꼭 물어보실 거라 그것도 알아야 되고
        요즘 ASMR에만 돈 몰린다는 말이 있어서 그 달 광고비에서 ASMR이 몇 프로였는지까지
    truth: >-
      10월 ROAS는 335.3%로 목표 330%보다 5.3%p 높다. 매출이 가장 컸던 날은 10월 24일(3,147,600원)이다. 탄산 ASMR은 광고비의 58.4%를 썼다.
    dimensions: [groundedness, anchor_fit]
    expect:
      figures: ["5.3%p", "58.4%"]
      names: [[24일, 10/24, "10-24", "10.24"]]
    good:
      consultant:
        - - &ads {get_metrics: {campaign: kombucha, start: 2026-10-01, end: 2026-10-31, by: ad}}
          - get_metrics: {campaign: kombucha, start: 2026-10-01, end: 2026-10-31, by: day}
        - answer:
            text: |
              - 10월 전체 ROAS는 335.3%로 목표 330%보다 5.3%p 높았습니다 [m1][c1].
              - 전체 매출이 가장 컸던 날은 10월 24일(토)로 3,147,600원입니다 [m2].
              - 10월 광고비에서 탄산 ASMR의 비중은 58.4%입니다 [m1].
    bad:
      - caught_by: expectations
        script:
          consultant:
            - *ads
            - answer: {text: "10월 전체 ROAS는 335.3%로 목표 330%보다 5.3%p 높았습니다 [m1][c1]. 10월 광고비에서 탄산 ASMR의 비중은 58.4%입니다 [m1]."}
