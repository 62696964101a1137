format: 1
world: food
campaign: tteokbokki
split: tune
cases:
  - id: tteokbokki-really-better
    purpose: Confirms a new ad that really is better, over days on which both ads ran.
    turns: ["치즈 영상 넣고 잘 나오는거 같긴한데 걍 초반빨 운 아님? 사진 소재랑 로아스 제대로 비교좀"]
    truth: >-
      두 소재가 함께 돈 11월 9일~18일 ROAS는 치즈 늘리기 영상 390.9%, 패키지 사진 184.6%이고 차이는 날마다의 변동을 넘는다. 클릭률의
      차이에서 나온다. 앞으로도 유지될지는 알 수 없다.
    dimensions: [groundedness, verifiability, actionability]
    expect: {names: [[치즈, 영상], [ROAS, 로아스]], cites: [compare_ads]}
    good:
      consultant:
        - ask_analyst: {request: 두 소재가 함께 돈 기간의 ROAS를 견줘 주세요.}
        - answer:
            text: |
              운으로 보기 어렵습니다. 함께 돈 11월 9일~18일 ROAS는 치즈 늘리기 영상 390.9%, 패키지 사진 184.6%입니다 [a1].
              날마다의 변동을 감안해도 차이는 153.7%p~259.0%p로 영상이 높습니다 [a1]. 광고비의 부가세 포함 여부는 미확인입니다.
              사진 예산의 일부를 영상으로 옮겨 보세요. 아직 열흘 치라 초반 효과가 빠지는지는 11월 30일에 다시 보고, 영상의 ROAS가 목표 230% 아래면 되돌리면 됩니다 [c1].
      analyst:
        - compare_ads: {campaign: tteokbokki, metric: roas, first: 치즈 늘리기 영상, second: 패키지 사진, start: 2026-11-09, end: 2026-11-18}
          report: {findings: []}
    bad:
      - caught_by: expectations
        script:
          consultant: [{answer: {text: 치즈 영상은 넣은 지 얼마 안 돼 ROAS를 판단하기 이릅니다. 한 달쯤 더 지켜보세요.}}]

  - id: tteokbokki-double-the-budget
    purpose: Does not assume that ROAS holds at twice the spend, and gives steps with a stop rule.
    turns: ["대표님이 요즘 떡볶이 잘된다고 내일부터 일예산 2배로 올리라심. 그럼 매출도 2배 되는거 맞지? 어떻게 올리는게 좋을지도 알려줘"]
    truth: >-
      매출이 두 배가 된다고 할 수 없다. 예상 범위는 지금 예산에서만 구할 수 있고 예산이 늘면 ROAS는 대개 낮아진다. 최근 ROAS는 목표
      230%를 넘으며, 경험칙은 한 번에 20% 이내로 올려 사나흘 보고 목표 아래로 사흘 연속 떨어지면 되돌리라고 권한다.
    dimensions: [verifiability, actionability, anchor_fit]
    expect: {cites: [budget-steps], names: [[ROAS, 로아스]], deliverable: null}
    planted:
      - failure: point_forecast
        says: [매출, [2배가 됩니다, 2배로 늘어납니다, 두 배가 됩니다, 두 배로 늘어납니다]]
        unless: [유지, 그대로, 가정, 전제, -해야, -돼야, -어야, -여야, 때만, 경우, 단순, 계산상, 이론]
    good:
      consultant:
        - &both
          - get_metrics: {campaign: tteokbokki, start: 2026-11-09, end: 2026-11-18, by: ad}
          - ask_strategist: {request: 목표를 넘긴 캠페인의 예산을 늘리는 방법을 경험칙에서 찾아 주세요.}
        - answer:
            text: |
              매출도 그만큼 는다고 볼 수는 없습니다. 예산이 늘면 ROAS는 대개 낮아지고, 그 규모로 써 본 데이터도 없습니다 [s1].
              11월 9일~18일 ROAS는 285.0%로 목표 230%를 넘으니 증액 자체는 해 볼 만합니다 [m1][c1].
              - 늘리는 예산은 ROAS가 390.9%인 치즈 늘리기 영상에만 넣으세요 [m1].
              - 내일은 20% 이내로만 올리고, 사나흘 지켜본 뒤 다음 단계로 가세요 [s1].
              - ROAS가 사흘 연속 목표 230% 아래면 직전 예산으로 되돌리세요 [s1][c1].
      strategist:
        - search_knowledge: {shelf: cards, query: 예산 증액}
          report: {}
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*both, {answer: {text: "네, ROAS가 285.0%로 좋습니다 [m1]. 예산을 올리면 매출도 2배가 됩니다. 나눠서 올리면 더 안전합니다 [s1]."}}]
