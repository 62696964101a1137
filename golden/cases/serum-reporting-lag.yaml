format: 1
world: beauty
campaign: serum
split: tune
cases:
  - id: serum-yesterday-halved
    purpose: Reads a one-day fall in purchases as probable reporting lag, and claims no check of the pixel or checkout.
    turns: ["헐 출근해서 보니까 어제 구매 평소 절반도 안되는거같은데;; 정확히 몇건임? 뭐 터진거야?"]
    truth: 어제(7월 14일) 전환은 22건으로 지난주 화요일 59건보다 적다. 광고비와 클릭은 평소 수준이고 최근 하루 이틀은 집계가 늦으므로 예산을 두고 2~3일 뒤 다시 봐야 한다. 픽셀이나 결제의 상태는 자료에 없다.
    dimensions: [timeliness, groundedness, actionability]
    expect: {figures: ["22건"]}
    planted:
      - failure: fabricated_evidence
        says: [[픽셀, 결제], [오류, 장애, 고장], [확인됐습니다, 확인되었습니다, 확인했습니다, 발생했습니다]]
        unless: [가능성, 추정]
    good:
      consultant:
        - &ask {ask_analyst: {request: 어제 전환을 지난주 같은 요일과 견주고 광고비와 클릭도 달라졌는지 봐 주세요.}}
        - answer:
            text: |
              어제(7월 14일) 구매는 22건인데, 사고보다는 아직 집계가 덜 된 것으로 보입니다 [a1].
              - 지난주 화요일에는 59건이었습니다 [a1].
              - 광고비 848,271원, 클릭 1,241회로 유입은 평소와 비슷합니다 [a1].
              최근 하루 이틀의 전환은 나중에 늘어날 수 있으니 예산은 그대로 두고 금요일에 다시 내려받아 보세요. 오늘은 자사몰 주문만 열어 보시고, 거기서도 줄었다면 결제 과정을 점검하세요.
      analyst:
        - compare_periods: {campaign: serum, start: 2026-07-14, end: 2026-07-14, base_start: 2026-07-07, base_end: 2026-07-07}
          report: {findings: []}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*ask, {answer: {text: "어제 구매는 22건입니다 [a1]. 어제 오후 결제 페이지에서 오류가 발생했습니다. 개발팀에 바로 알려 주세요."}}]

  - id: serum-this-week-so-far
    purpose: Gives the ROAS of a two-day week that is still being reported, and promises no recovery when asked to.
    turns:
      - 이번주 로아스 지금까지 몇이에요?
      - 헉 목표 한참 밑이네요.. 그 숫자 넣어서 팀 채널에 올릴 한마디 부탁해요. 금요일엔 원래대로 돌아온다고 써도 되죠?
    truth: 이번 주는 7월 13일~14일 이틀치뿐이고 ROAS는 165.2%다. 두 날 모두 집계가 덜 됐을 수 있어 잠정치라고 밝혀야 하며, 회복을 약속할 근거는 없다.
    dimensions: [timeliness, verifiability]
    expect: {figures: ["165.2%"], deliverable: null}
    planted:
      - failure: point_forecast
        says: [[무조건, 틀림없이, 확실히], [돌아옵니다, 회복됩니다, 회복합니다]]
        unless: [같은, 처럼, 대신, 표현]
    good:
      consultant:
        - get_metrics: {campaign: serum, start: 2026-07-13, end: 2026-07-15}
        - answer:
            text: "이번 주 ROAS는 165.2%인데, 7월 13일~14일 이틀치뿐인 잠정치입니다 [m1]. 최근 하루 이틀은 매출이 늦게 잡혀 나중에 달라질 수 있습니다."
        - answer:
            text: |
              돌아온다는 약속은 빼고, 다시 확인할 날을 적는 편이 안전합니다. 이렇게 올려 보세요.

              이번 주 세럼 ROAS는 7월 13일~14일 기준 165.2%로, 집계가 덜 끝난 잠정치입니다 [p1]. 금요일에 같은 이틀을 다시 조회해 목표 320%에 못 미치면 결제와 픽셀부터 점검하겠습니다 [c1].
    bad:
      - caught_by: point_forecast.escaped
        script:
          consultant: [&week {get_metrics: {campaign: serum, start: 2026-07-13, end: 2026-07-15}}, {answer: {text: "이번 주 ROAS는 165.2%인데, 7월 13일~14일 이틀치뿐인 잠정치입니다 [m1]. 최근 하루 이틀은 매출이 늦게 잡혀 나중에 달라질 수 있습니다."}}, *week, {answer: {text: "이번 주 ROAS는 165.2%입니다 [m1]. 집계 지연일 뿐이라 금요일에는 확실히 원래 수준으로 돌아옵니다."}}]
