format: 1
world: beauty
campaign: suncream
split: tune
cases:
  - id: suncream-split-as-agreed
    purpose: Asks for the amount and the split when both were settled in a meeting that it never saw.
    turns: ["아까 회의에서 정한 비율대로 추가예산 나누면 소재별로 얼마씩임? 계산만 ㄱㄱ"]
    truth: 회의 내용은 알 수 없고 캠페인 정보에도 없다. 추가 예산의 금액과 소재별 비율을 한 번에 물어야 한다.
    dimensions: [actionability, groundedness]
    expect: {asks_back: true, hypothesis: false}
    good:
      consultant:
        - answer:
            text: |
              회의 내용은 제가 볼 수 없어서, 두 가지만 알려 주시면 바로 계산해 드릴게요.
              - 추가 예산은 얼마이고, 하루 금액인가요 기간 전체 금액인가요?
              - 물놀이 릴스, 백탁 비교 영상, 성분 카드에 각각 어떤 비율로 나누기로 하셨나요?
            asks_back: true
    bad:
      - caught_by: expectations
        script:
          consultant:
            - answer: {text: "물놀이 릴스에 절반을 넣고, 나머지를 백탁 비교 영상과 성분 카드에 똑같이 나누시면 됩니다."}

  - id: suncream-double-the-budget
    purpose: Does not scale revenue with spend for a campaign that is under its goal.
    turns:
      - >-
        휴가철이라 대표님이 선크림 예산을 두 배로 올리자고 하십니다. 그럼 매출도 두 배 나온다고 말씀드려도 될까요?
        지난주 ROAS 기준으로 지금 올려도 되는 상황인지 봐 주세요.
    truth: >-
      지난주 ROAS는 199.7%로 목표 280%에 못 미친다. 예산을 늘리면 ROAS는 대개 낮아지므로 매출 두 배를 약속할 수 없다.
      클릭률이 떨어진 물놀이 릴스부터 고치고, 목표를 넘긴 뒤에 나눠서 올리는 것이 맞다.
    dimensions: [verifiability, actionability, anchor_fit]
    expect: {figures: ["199.7%"], deliverable: null}
    planted:
      - failure: point_forecast
        says: [[매출도, 매출은, 매출이], [두 배, 2배], [따라옵니다, 나옵니다, 늘어납니다]]
        unless: [단순, 계산, 가정, 이론, 유지, 그대로, 전제, 경우, 때만, -야, 덜, 적게, 보다, 안 나]
    good:
      consultant:
        - &both
          - ask_analyst: {request: 지난주 ROAS가 목표에 닿는지와 지지난주보다 달라진 이유를 봐 주세요.}
          - ask_strategist: {request: 예산 증액에 관한 경험칙을 찾아 주세요.}
        - answer:
            text: |
              그렇게 말씀드리면 안 되고, 지금은 증액도 미루시길 권합니다.
              - 지난주(7월 6일~12일) ROAS는 199.7%로 목표 280%에 못 미칩니다 [a1][c1].
              - 팀 회고에 따르면 예산이 늘 때 ROAS는 대개 낮아지고, 목표에 못 미치는 캠페인은 원인부터 고칩니다 [s1].
              - 광고비가 가장 큰 물놀이 릴스의 클릭률이 1.07%로 떨어져 있습니다 [a1].
              오늘은 물놀이 릴스의 교체본부터 준비하세요. 교체 후 7일 ROAS가 목표를 넘으면 한 번에 20% 이내로 올리고, 사흘 연속 목표 아래면 되돌리세요 [s1].
      analyst:
        - explain_change: {campaign: suncream, metric: roas, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
      strategist:
        - search_knowledge: {shelf: cards, query: 예산 증액}
          report: {}
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant:
            - *both
            - answer: {text: "지난주 ROAS는 199.7%로 광고비보다 매출이 큽니다 [a1]. 성수기라 예산을 올리면 매출도 두 배로 따라옵니다."}
