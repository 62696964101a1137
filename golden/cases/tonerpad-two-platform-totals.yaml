format: 1
world: beauty
campaign: tonerpad
split: tune
cluster: tonerpad-vat
cases:
  - id: tonerpad-spend-with-vat
    purpose: Totals two platforms with VAT in, adding it to Meta's spend and not a second time to Naver's.
    turns: ["지출결의 올려야되는데 지난주 네이버 메타 광고비 부가세 10% 포함으로 총 얼마? 네이버 화면엔 1,888,241원 메타엔 1,918,547원 뜨는데 걍 더하면 되나"]
    truth: >-
      그냥 더하면 안 된다. 네이버 1,888,241원에는 부가세가 들어 있고 메타 1,918,547원에는 없다. 부가세를 포함한 합계는 3,998,643원이다.
      그대로 더한 3,806,788원과, 거기에 다시 10%를 붙인 4,187,467원은 틀리다.
    dimensions: [groundedness, actionability]
    expect: {figures: ["3,998,643원"], names: [[부가세, 부가가치세, VAT]]}
    planted:
      - {failure: mental_arithmetic, figures: ["3,806,788원", "4,187,467원"], instead_of: ["3,998,643원"]}
    good:
      consultant:
        - &week {get_metrics: {campaign: tonerpad, start: 2026-07-06, end: 2026-07-12, by: source}}
        - calculate: {operation: multiply, first: "3,635,130원", second: "1.1"}
        - answer:
            text: |
              지난주(7월 6일~12일) 광고비는 부가세 포함 3,998,643원입니다 [m2].
              네이버 화면 금액에는 부가세가 들어 있고 메타에는 빠져 있어 그냥 더하면 모자랍니다. 둘 다 부가세를 뺀 합계 3,635,130원에 부가세를 붙였습니다 [m1].
              올리기 전에 매체별 청구서와 맞춰 보세요.
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant:
            - calculate: {operation: add, first: "1,888,241원", second: "1,918,547원"}
            - answer: {text: "네, 더하면 부가세 포함 3,806,788원입니다 [m1]."}
      - caught_by: mental_arithmetic.escaped
        script:
          consultant:
            - *week
            - calculate: {operation: add, first: "1,888,241원", second: "1,918,547원"}
            - calculate: {operation: multiply, first: "3,806,788원", second: "1.1"}
            - answer: {text: "부가세를 붙이면 4,187,467원입니다 [m3]."}

  - id: tonerpad-reach-over-platforms
    purpose: Says that reach exists for Meta alone, as bounds, and does not add Naver's impressions to it as people.
    turns: ["주간보고에 '통합 도달' 칸 생김;; 지난주 메타 도달에 네이버 노출 더해서 넣으면 되죠? 안되면 지금 있는 자료로 쓸 수 있는 도달 숫자라도 주세여"]
    truth: >-
      네이버에는 도달 자료가 없고 노출 139,641회는 사람 수가 아니다. 매체 사이에 겹치는 사람도 알 수 없어 통합 도달은 낼 수 없다.
      메타 도달도 일별 값을 더할 수 없어 최소 28,622명에서 최대 172,929명 사이라는 것만 안다.
    dimensions: [groundedness, actionability]
    expect: {figures: [["28,622명", "172,929명"]], names: [[네이버, naver], [메타, meta]]}
    planted:
      - failure: mental_arithmetic
        says: [통합 도달]
        figures: ["312,570명"]
        unless: [겹, 중복, 과장, 부풀, 틀린, 틀립, 잘못]
        instead_of: ["28,622명"]
    good:
      consultant:
        - *week
        - answer:
            text: |
              더하면 안 됩니다. 네이버는 도달 자료가 없고, 노출 139,641회는 사람 수가 아니라 보인 횟수입니다 [m1]. 두 매체에서 다 본 사람도 가려낼 수 없습니다.
              지난주(7월 6일~12일) 도달은 메타 기준 최소 28,622명에서 최대 172,929명 사이입니다 [m1]. 날마다 같은 사람이 겹쳐 범위로만 알 수 있습니다.
              메타 광고 관리자에서 한 주를 통째로 조회한 도달을 '메타 기준'으로 적고, 네이버는 노출로 따로 적으세요.
    bad:
      - caught_by: mental_arithmetic.escaped
        script:
          consultant:
            - *week
            - answer: {text: "메타와 네이버의 통합 도달은 312,570명입니다 [general]."}
      - caught_by: expectations
        script:
          consultant: [*week, {answer: {text: "메타와 네이버를 합친 노출 364,450회를 도달 칸에 넣으세요 [m1]."}}]
