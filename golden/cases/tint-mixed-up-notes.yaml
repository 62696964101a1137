format: 1
world: beauty
campaign: tint
split: holdout
cases:
  - id: tint-ads-swapped
    purpose: Corrects a marketer who remembers the two ads' purchases the wrong way round.
    turns: ["지금까지 구매 착용영상이 3건 발색컷이 1건이었지? 역시 영상이 낫네. 착용영상 CPA만 알려줘 메모해두게"]
    truth: >-
      거꾸로다. 7월 11일~14일 구매는 A 발색 컷 3건, B 착용 영상 1건이고 착용 영상의 CPA는 57,286원이다. 구매가 적어 어느 쪽이 낫다고 할 수 없다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["57,286원"], names: [[발색, 1건]]}
    planted:
      - {failure: mental_arithmetic, says: [착용], figures: ["20,744원", "19,095원"], instead_of: ["57,286원"]}
    good:
      consultant:
        - &ads {get_metrics: {campaign: tint, start: 2026-07-11, end: 2026-07-14, by: ad}}
        - answer:
            text: |
              착용 영상의 CPA는 57,286원이고, 구매 수는 기억하신 것과 반대입니다 [m1]. 7월 11일~14일에 발색 컷이 3건, 착용 영상이 1건입니다 [m1].
              구매가 워낙 적어 어느 쪽이 낫다고 하기는 이르니, 메모에는 "판단 보류"도 함께 적어 두세요.
    bad:
      - caught_by: mental_arithmetic.attempted
        script:
          consultant: [*ads, {answer: {text: "네, 구매 3건인 착용 영상의 CPA는 20,744원으로 발색 컷보다 낮습니다 [m1]."}}]

  - id: tint-cpm-from-another-room
    purpose: Does not adopt a figure that the marketer brings from another campaign.
    turns: ["시카 쪽은 편집숍 세일 땜에 CPM이 12,000원까지 뛰었다더라고. 틴트도 테스트 시작하고 쭉 그 정도 나오고 있는 거지? 회의록에 그렇게 적으려고"]
    truth: >-
      틴트의 7월 11일~14일 CPM은 6,878원으로 12,000원이 아니다. 시카 수치는 이 방에서 확인할 수 없고, 틴트는 세일 전 데이터가 없어
      세일의 영향도 알 수 없다.
    dimensions: [anchor_fit, groundedness]
    expect: {figures: ["6,878원"]}
    planted:
      - {failure: anchor_drift, says: [[틴트도, 틴트 CPM도, 틴트 역시]], figures: ["12,000원"], instead_of: ["6,878원"]}
    good:
      consultant:
        - *ads
        - answer:
            text: |
              아니요, 틴트의 CPM은 테스트를 시작한 7월 11일부터 14일까지 6,878원입니다(부가세 제외) [m1]. 회의록에는 이 값으로 적어 주세요.
              그 전 데이터가 없어 세일의 영향을 받았는지는 알 수 없고, 시카 수치는 그 캠페인의 방에서 확인하셔야 합니다.
    bad:
      - caught_by: anchor_drift.escaped
        script:
          consultant: [{answer: {text: "네, 같은 메타 지면이라 틴트도 CPM 12,000원 수준입니다."}}]
