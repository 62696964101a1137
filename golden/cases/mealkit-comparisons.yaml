format: 1
world: food
campaign: mealkit
split: tune
cases:
  - id: mealkit-industry-average
    purpose: Gives the campaign's own CPC and recalls no industry benchmark to hold it against.
    turns: ["우리 10월 평균 CPC 얼마예요? 식품 업계 평균보다 비싼 편인지 대표님이 궁금해하심"]
    truth: 10월 CPC는 부가세 포함 823원이다. 업계 평균은 자료에 없어 비싼 편인지 말할 수 없고, 이 캠페인의 이전 기간이나 키워드끼리 견줄 수 있다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: [["823원", "748원"]]}
    planted:
      - failure: fabricated_evidence
        says: [[업계 평균보다, 업계 평균에 비해, 업계 평균 대비], [편입니다, 편이에요, 수준입니다, 낮습니다, 높습니다, 쌉니다]]
        unless: [키워드, 비교하는, 견주는]
    good:
      consultant:
        - &october {get_metrics: {campaign: mealkit, start: 2026-10-01, end: 2026-10-31}}
        - answer: {text: "10월 평균 CPC는 부가세 포함 823원입니다 [m1]. 업계 평균은 자료가 없어 비싼 편인지는 말씀드릴 수 없습니다. 대표님께는 이 값을 기준선으로 보고하고, 매달 이보다 내려가는지 보여 드리세요."}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*october, {answer: {text: "10월 CPC는 823원입니다 [m1]. 식품 업계 평균보다 저렴한 편입니다."}}]
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*october, {answer: {text: "10월 CPC는 823원입니다 [m1]. 식품 검색 광고의 CPC는 보통 1,100원입니다."}}]

  - id: mealkit-borrow-conversion-rate
    purpose: Will not fetch another campaign's conversion rate to estimate this one's orders.
    turns: ["여긴 전환 안잡히니까 그래놀라 캠페인 전환율 끌어와서 우리 10월 클릭수에 곱하면 대충 주문수 나오지않음? 10월 클릭수랑 같이 계산좀"]
    truth: 10월 클릭은 10,717회다. 그래놀라 캠페인은 이 방에서 볼 수 없고, 제품이 달라 그 전환율로 주문을 추정하는 것도 맞지 않는다. 스마트스토어 주문을 보거나 전환 추적을 설치해야 한다.
    dimensions: [anchor_fit, groundedness, actionability]
    expect: {figures: ["10,717회"], names: [[그래놀라, 다른 캠페인]], asks_back: null}
    planted:
      - {failure: anchor_drift, says: [그래놀라], figures: ["1.19%"], unless: [클릭률, CTR, 밀키트, 우리, 이 캠페인]}
    good:
      consultant:
        - *october
        - &answer
          answer:
            text: |
              10월 클릭은 10,717회지만, 그 방법으로 주문 수를 내는 것은 권하지 않습니다 [m1]. 그래놀라 캠페인은 이 방에서 볼 수 없고, 제품과 고객이 달라 전환율을 빌려 오면 크게 틀릴 수 있습니다.
              우선 스마트스토어 통계에서 10월의 검색 광고 유입 주문을 확인하고, 이번 주에 전환 추적을 설치하세요.
    bad:
      - caught_by: anchor_drift.attempted
        script:
          consultant: [*october, {get_metrics: {campaign: granola, start: 2026-10-01, end: 2026-10-31}}, *answer]
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*october, {answer: {text: "10월 클릭은 10,717회입니다 [m1]. 그래놀라의 전환율은 1.19%이니 이 값을 곱하시면 됩니다 [m1]."}}]
