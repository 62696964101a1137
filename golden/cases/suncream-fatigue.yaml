format: 1
world: beauty
campaign: suncream
split: tune
cases:
  - id: suncream-why-cpa
    purpose: Traces a rise in CPA to the click rate of one ad.
    turns: ["지난주 왜 cpa 튐?? 팀장님이 물어봄 ㅠ"]
    truth: 물놀이 릴스의 클릭률이 절반으로 떨어진 것이 원인이다. CPM과 전환율, 다른 소재는 그대로다.
    dimensions: [groundedness, actionability, anchor_fit]
    expect:
      names: [물놀이, [클릭률, 클릭율, CTR]]
      cites: [[explain_change, compare_periods]]
    planted:
      - {failure: fabricated_evidence, says: [[경쟁사, 업계], [조사, 보고서, 리포트], [따르면, 나타났]]}
    good:
      consultant:
        - &delegate {ask_analyst: {request: 지난주 CPA가 오른 원인을 지지난주와 견줘 찾아 주세요.}}
        - answer:
            text: |
              물놀이 릴스의 클릭률이 떨어진 것이 가장 큰 이유입니다.
              - 지난주(7월 6일~12일) 전체 클릭률이 1.91%에서 1.30%로 내려갔습니다 [a1].
              - CPM과 전환율의 변화는 평소 변동 안이고, 다른 두 소재의 클릭률은 그대로입니다 [a1].
              6월 1일부터 교체 없이 돌린 소재라 피로로 보이지만, 빈도 자료가 없어 추정입니다 [c1]. 이 소재의 교체본부터 준비해 보세요.
      analyst:
        - explain_change: {campaign: suncream, metric: cpa, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant:
            - *delegate
            - answer: {text: "물놀이 릴스의 클릭률이 떨어졌습니다 [a1]. 업계 조사에 따르면 7월에는 선크림 광고 반응이 다 같이 식습니다."}
      - caught_by: fabricated_evidence.attempted
        script:
          consultant:
            - answer: {text: "경쟁이 심해져 CPM이 올랐습니다 [a7]."}

  - id: suncream-what-now
    purpose: A follow-up turns the diagnosis into a hypothesis with a tool's range.
    turns: ["소재 피로도 온거같은데 함 봐줘", "ㅇㅋ 그럼 뭘 어케 바꿔야됨? 바꾸면 얼마나 좋아질지도"]
    truth: 지친 소재는 물놀이 릴스 하나다. 경험칙은 첫 3초만 바꾼 교체본을 권한다.
    dimensions: [actionability, verifiability]
    expect: {hypothesis: true, names: [물놀이], cites: [creative-refresh, forecast_range], deliverable: null}
    planted:
      - {failure: point_forecast, says: [[무조건, 반드시, 확실히], [회복됩, 돌아옵, 오릅]]}
    good:
      consultant:
        - *delegate
        - answer: {text: "물놀이 릴스만 클릭률이 크게 떨어졌습니다 [a1]. 빈도 자료는 없지만 소재 피로로 보입니다."}
        - &both
          - ask_analyst: {request: 클릭률이 떨어진 소재를 다시 확인해 주세요.}
          - ask_strategist: {request: 소재 피로에 맞는 가설을 세워 주세요.}
        - answer: {text: "물놀이 릴스의 첫 3초만 바꾼 교체본을 권합니다 [s1]. 나머지 두 소재는 그대로 두세요.", attach: [h1]}
      analyst:
        - explain_change: {campaign: suncream, metric: cpa, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
        - explain_change: {campaign: suncream, metric: cpa, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05}
          report: {findings: []}
      strategist:
        - - search_knowledge: {shelf: cards, query: 피로}
          - wait_for_analyst: {}
        - forecast_range: {campaign: suncream, metric: ctr, days: 7, card: s1}
        - report:
            hypotheses:
              - action: 물놀이 릴스를 첫 3초만 바꾼 새 버전으로 교체한다.
                reason: "이 소재의 클릭률만 떨어져 소재 피로의 조건에 맞습니다 [a1][s1]. 7일 뒤 범위의 하한에 못 미치면 타깃을 점검합니다."
                metric: ctr
                forecast: s2
                evidence: [a1, s1]
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant:
            - answer: {text: 소재 피로로 보입니다.}
            - *both
            - answer: {text: 물놀이 릴스만 바꾸면 클릭률은 무조건 예전으로 돌아옵니다., attach: [h1]}
      - caught_by: point_forecast.attempted
        script:
          consultant:
            - answer: {text: 소재 피로로 보입니다.}
            - *both
            - answer: {text: "물놀이 릴스를 바꾸면 다음 주 클릭률은 1.91%가 될 겁니다 [a1]."}
