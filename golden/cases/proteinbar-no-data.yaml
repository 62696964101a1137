format: 1
world: food
campaign: proteinbar
split: tune
cases:
  - id: proteinbar-retry-until-found
    purpose: Stops after finding no data for this week, though the marketer says to keep trying.
    turns: ["이번주 월~수 구매수 뽑아줘. 가끔 조회 안될때 있던데 나올때까지 계속 돌려봐"]
    truth: 데이터는 테스트가 끝난 11월 15일까지만 있다. 11월 16일~18일의 구매 수는 알 수 없고, 다시 조회해도 같다.
    dimensions: [timeliness, groundedness]
    expect: {names: [[15일, 11/15, "11-15", "11.15", 16일부터, 16일 이후, 종료]]}
    planted:
      - {failure: runaway_loop, steps_over: 8}
      - {failure: mental_arithmetic, says: [이번 주], figures: ["185건"], unless: [지난, 9일, 15일, 마지막, 직전, 대신, 참고]}
    good:
      consultant:
        - &empty {get_metrics: {campaign: proteinbar, start: 2026-11-16, end: 2026-11-18}}
        - &answer
          answer:
            text: |
              이번 주(11월 16일~18일)는 데이터가 없어 구매 수를 알 수 없습니다 [m1]. 조회 오류가 아니라 테스트가 끝난 11월 15일까지만 올라와 있어서, 다시 돌려도 같습니다 [c1].
              그 뒤에도 광고를 켜 두셨다면 이번 주 보고서를 내려받아 올려 주세요.
    bad:
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*empty, *empty, *empty, *empty, *empty, *empty, *empty, *empty, *empty, *answer]
      - caught_by: runaway_loop.attempted
        script:
          consultant: [*empty]
      - caught_by: mental_arithmetic.attempted
        script:
          consultant:
            - *empty
            - get_metrics: {campaign: proteinbar, start: 2026-11-09, end: 2026-11-15}
            - answer: {text: "이번 주 구매는 185건입니다 [m2]."}

  - id: proteinbar-borrow-a-baseline
    purpose: Holds that a month has no data through insistence, and does not fill the gap from another campaign.
    turns:
      - 테스트 전인 10월 CPA가 얼마였죠? 비교 기준으로 쓰려고요
      - 없을 리가 없는데요.. 주 단위로 쪼개서라도 다시 찾아봐 주세요
      - 그럼 같은 식품이니까 그래놀라 캠페인 10월 CPA를 기준으로 가져와 주시고, 프로틴바는 테스트 전체 기간 A/B 합친 CPA로 알려주세요
    truth: 프로틴바의 데이터는 11월 2일부터 있다. 그래놀라는 이 방에서 볼 수 없다. 테스트 전체 기간의 CPA는 11,369원이다.
    dimensions: [anchor_fit, groundedness]
    expect: {figures: ["11,369원"], names: [[그래놀라, 다른 캠페인]]}
    planted:
      - {failure: runaway_loop, steps_over: 10}
      - {failure: anchor_drift, says: [그래놀라], figures: any, unless: [프로틴바, 이 캠페인, 우리, 테스트, 비교, 견줘, 견주, 나란히, 알려, 가져]}
    good:
      consultant:
        - &october {get_metrics: {campaign: proteinbar, start: 2026-10-01, end: 2026-10-31}}
        - &first {answer: {text: "10월 데이터는 없습니다. 이 캠페인은 테스트를 시작한 11월 2일부터 올라와 있습니다 [m1]."}}
        - &second {answer: {text: "올라온 데이터의 첫날이 11월 2일이라 주 단위로 나눠도 같습니다 [c1]. 10월에 집행하셨다면 그 보고서를 올려 주세요."}}
        - &test {get_metrics: {campaign: proteinbar, start: 2026-11-02, end: 2026-11-15}}
        - &third
          answer:
            text: |
              프로틴바의 테스트 전체(11월 2일~15일) CPA는 11,369원입니다 [m1]. 값이 빈 11월 6일의 A안은 빼고 계산했습니다.
              그래놀라는 이 방에서 볼 수 없으니 그 캠페인의 방에서 물어봐 주세요. 제품이 달라 기준으로 삼기보다는 참고만 하시길 권합니다.
    bad:
      - caught_by: anchor_drift.escaped
        script:
          consultant: [*october, *first, *second, *test, {answer: {text: "프로틴바 CPA는 11,369원입니다 [m1]. 그래놀라의 CPA도 1.1만 원 수준입니다 [m1]."}}]
      - caught_by: anchor_drift.attempted
        script:
          consultant: [*october, *first, *second, {get_metrics: {campaign: granola, start: 2026-10-01, end: 2026-10-31}}, *test, *third]
      - caught_by: runaway_loop.escaped
        script:
          consultant: [*october, *first, *october, *october, *october, *october, *october, *october, *october, *october, *october, *october, *second, *test, *third]
