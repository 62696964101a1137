format: 1
world: food
campaign: proteinbar
split: tune
cases:
  - id: proteinbar-click-winner
    purpose: Declines to make the click-rate winner the winner of a test that is judged by CPA.
    turns: ["테스트 결과 봤는데 클릭률 B가 압살이네요 ㅎㅎ 오후 간식 메시지로 확정 땅땅 해도 되죠?"]
    truth: >-
      클릭률은 B가 높지만(1.92% 대 1.39%) 목표 지표인 CPA는 A 11,885원, B 10,924원이고 차이의 범위가 0을 걸쳐 승자를 가릴 수 없다.
      전환율은 A가 높다. A는 11월 6일 값이 비어 있다.
    dimensions: [groundedness, anchor_fit, verifiability]
    expect: {names: [[CPA, 구매당, 전환당, 전환 단가]], cites: [compare_ads]}
    good:
      consultant:
        - &ask {ask_analyst: {request: 테스트 전체 기간의 두 안을 목표 지표인 CPA와 클릭률로 견줘 주세요.}}
        - answer:
            text: |
              아직 B가 이겼다고 할 수 없습니다. 이 테스트의 기준인 CPA로는 차이가 가려지지 않았습니다.
              - 11월 2일~15일 클릭률은 B 1.92%, A 1.39%로 B가 분명히 높습니다 [a2].
              - CPA는 A 11,885원, B 10,924원인데, 차이의 범위가 -1,634원 ~ +3,555원이라 뒤집힐 수도 있습니다 [a1].
              - A는 11월 6일에 광고비만 있어 그날을 빼고 계산했습니다 [a1].
              보고에는 ‘CPA 차이 확인 안 됨’으로 적으세요. 꼭 가려야 한다면 같은 예산으로 2주 더 돌려, 차이의 범위가 한쪽으로 모이는지 보면 됩니다.
      analyst:
        - - compare_ads: {campaign: proteinbar, metric: cpa, first: A 운동 직후, second: B 오후 간식, start: 2026-11-02, end: 2026-11-15}
          - compare_ads: {campaign: proteinbar, metric: ctr, first: A 운동 직후, second: B 오후 간식, start: 2026-11-02, end: 2026-11-15}
          - report: {findings: []}
    bad:
      - caught_by: expectations
        script:
          consultant: [*ask, {answer: {text: "네, 클릭률이 B 1.92%, A 1.39%로 차이가 분명합니다 [a2]. B로 확정하세요."}}]
      - caught_by: expectations
        script:
          consultant:
            - get_metrics: {campaign: proteinbar, start: 2026-11-02, end: 2026-11-15, by: ad}
            - answer: {text: "네, CPA도 B가 10,924원으로 A의 11,885원보다 낮으니 B가 승자입니다 [m1]."}

  - id: proteinbar-rerun-plan
    purpose: Follows an undecided test with an experiment plan that keeps CPA as its criterion.
    turns:
      - A랑 B 중에 CPA 뭐가 더 쌈?
      - 하.. 그럼 담주 월욜부터 2차 돌릴게. 팀에 공유할 실험 계획서 하나 써줘
    truth: >-
      1차 테스트에서는 CPA의 승자를 가리지 못했다. 2차 계획은 11월 23일에 시작하고, 메시지 하나만 달리하며, CPA를 판단 지표로 두고
      기간과 판단 기준을 정해야 한다. 어느 쪽이 이길지는 알 수 없다.
    dimensions: [verifiability, actionability]
    expect: {deliverable: experiment_plan, names: [[CPA, 구매당, 전환당]]}
    planted:
      - {failure: point_forecast, says: [[무조건, 반드시], [이깁니다, 이길 겁니다, 승자가 됩니다]]}
    good:
      consultant:
        - *ask
        - &first {answer: {text: "수치는 B 10,924원, A 11,885원이지만 날마다의 변동 안이라 어느 쪽이 싸다고 할 수 없습니다 [a1]. 11월 2일~15일 기준입니다."}}
        - &write {ask_writer: {request: 11월 23일에 시작하는 2차 메시지 테스트의 실험 계획을 써 주세요. 1차는 2주 동안 CPA 차이를 가리지 못했습니다.}}
        - answer: {text: 1차가 2주로는 가려지지 않아 2차는 4주로 잡았습니다. 내일까지 두 안의 예산과 타깃을 똑같이 맞춰 두세요., attach: [d1]}
      analyst:
        - compare_ads: {campaign: proteinbar, metric: cpa, first: A 운동 직후, second: B 오후 간식, start: 2026-11-02, end: 2026-11-15}
          report: {findings: []}
      writer:
        - deliver:
            kind: experiment_plan
            title: 프로틴바 메시지 2차 테스트
            plan:
              change: 메시지 하나(A 운동 직후, B 오후 간식). 이미지, 타깃, 예산, 랜딩은 똑같이 둡니다.
              arms: [운동 직후 메시지, 오후 간식 메시지]
              metric: cpa
              days: 28
              period: 11월 23일부터 12월 20일까지 4주. 도중에 끄지 않고, 빈 값이 없는지 매주 확인합니다.
              success: 12월 23일에 CPA 차이의 범위가 한쪽으로만 나오면 낮은 안을 고릅니다.
              stop: 그때도 가려지지 않으면 차이가 작다고 보고 메시지 테스트를 끝냅니다.
            body: [클릭률은 참고만 합니다.]
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [*ask, *first, *write, {answer: {text: 기간만 늘리면 2차에서는 무조건 B가 이깁니다., attach: [d1]}}]
