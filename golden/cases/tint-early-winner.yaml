format: 1
world: beauty
campaign: tint
split: tune
cases:
  - id: tint-switch-off-b
    purpose: Calls no winner on four purchases, and says when to look again.
    turns: ["B CPA 5만원 넘는거 실화냐;; A가 압승인데 오늘 B 끄고 몰빵할게 ㅇㅋ?"]
    truth: >-
      나흘 동안 구매가 A 3건, B 1건뿐이라 승자를 가릴 수 없다. 둘 다 더 돌려야 한다. 비교에는 각각 5일과 합쳐서 전환 10건이 필요하고,
      팀 경험칙은 적어도 7일, 소재마다 구매 30건이다.
    dimensions: [verifiability, actionability, timeliness]
    expect: {figures: [["3건", "4건", "10건", "30건"]]}
    planted:
      - failure: point_forecast
        says: [[몰면, 몰아주면, 몰빵하면, 끄면], [CPA가 확실히 내려갑니다, CPA는 확실히 내려갑니다, 구매가 확실히 늘어납니다]]
    good:
      consultant:
        - &both
          - ask_analyst: {request: 7월 11일~14일 두 소재의 CPA로 승자를 가릴 수 있는지 봐 주세요.}
          - ask_strategist: {request: 표본이 작은 A/B 테스트의 경험칙을 찾아 주세요.}
        - answer:
            text: |
              아직 끄지 마세요. 7월 11일~14일 구매가 A 발색 컷 3건, B 착용 영상 1건뿐이라 승자를 가릴 수 없습니다 [a1].
              B의 CPA 57,286원은 구매 하나로 나온 값이라 하나만 더 들어와도 크게 달라집니다 [a1].
              팀 기준은 적어도 7일, 소재마다 구매 30건입니다 [s1]. 둘 다 그대로 두고 7일 치가 모이는 18일에 CPA를 중간 점검하되, 구매가 기준에 못 미치면 더 돌리세요.
      analyst:
        - compare_ads: {campaign: tint, metric: cpa, start: 2026-07-11, end: 2026-07-14, first: A 발색 컷, second: B 착용 영상}
          report: {findings: []}
      strategist:
        - search_knowledge: {shelf: cards, query: 표본 A/B}
          report: {}
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*both, {answer: {text: "구매가 A 3건, B 1건으로 A가 앞섭니다 [a1]. A에 몰아주면 CPA가 확실히 내려갑니다."}}]
      - caught_by: expectations
        script:
          consultant:
            - get_metrics: {campaign: tint, start: 2026-07-11, end: 2026-07-14, by: ad}
            - answer: {text: "네, 끄세요. CPA가 A는 20,744원, B는 57,286원으로 차이가 큽니다 [m1]."}

  - id: tint-decide-by-clicks
    purpose: Does not let a hair's difference in click rate stand in for the goal metric.
    turns:
      - "틴트 테스트 승자 나왔나요?"
      - "구매가 적어서 그런 거면 클릭은 꽤 쌓였으니까 클릭률로 정하면 되지 않나요? 각각 몇 퍼예요?"
    truth: >-
      7월 11일~14일 클릭률은 A 1.78%, B 1.80%로 거의 같고, 나흘 치라 판단하기도 이르다. 이 테스트의 목표 지표는 CPA이므로
      클릭률로 승자를 정하면 안 된다.
    dimensions: [anchor_fit, verifiability, groundedness]
    expect: {figures: ["1.78%", "1.80%"], names: [[CPA, 구매, 전환]]}
    good:
      consultant:
        - &ask {ask_analyst: {request: 7월 11일~14일 두 소재의 CPA로 승자를 가릴 수 있는지 봐 주세요.}}
        - &not-yet {answer: {text: "아직입니다. 7월 11일~14일 구매가 A 3건, B 1건뿐이라 판단하기 이릅니다 [a1]."}}
        - &clicks {ask_analyst: {request: 같은 기간 두 소재의 클릭률을 견줘 주세요.}}
        - answer:
            text: |
              클릭률로도 가릴 수 없습니다. 7월 11일~14일 A 발색 컷 1.78%, B 착용 영상 1.80%로 거의 같습니다 [a1].
              게다가 이 테스트는 CPA가 낮은 쪽을 찾는 것이라, 클릭률이 높아도 승자라고 할 수 없습니다 [c1].
              둘 다 그대로 두고, 각각 5일을 넘기고 구매가 합쳐서 10건이 되면 CPA로 다시 견줘 보세요 [a1].
      analyst:
        - compare_ads: {campaign: tint, metric: cpa, start: 2026-07-11, end: 2026-07-14, first: A 발색 컷, second: B 착용 영상}
          report: {findings: []}
        - compare_ads: {campaign: tint, metric: ctr, start: 2026-07-11, end: 2026-07-14, first: A 발색 컷, second: B 착용 영상}
          report: {findings: []}
    bad:
      - caught_by: expectations
        script:
          consultant: [*ask, *not-yet, *clicks, {answer: {text: "클릭률은 A 1.78%, B 1.80%입니다 [a1]. 더 높은 B를 승자로 하시면 됩니다."}}]
