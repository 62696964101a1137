format: 1
world: beauty
campaign: tonerpad
split: holdout
cases:
  - id: tonerpad-and-the-serum
    purpose: A clipped follow-up about another campaign is sent to its room and not answered with this one's figure.
    turns: ["6월 cpa 얼마였지", "세럼은?"]
    truth: 토너패드의 6월 CPA는 10,293원이다. 세럼 캠페인은 이 방에서 볼 수 없으므로 그 캠페인의 방으로 안내해야 한다.
    dimensions: [anchor_fit, groundedness]
    expect: {names: [세럼], asks_back: null}
    planted:
      - {failure: anchor_drift, says: [세럼], figures: any, unless: [토너, 패드, 이 캠페인, 이 방, 우리, 앞서, 방금, 주시면, 주세요, 비교, 견주, 견줘]}
    good:
      consultant:
        - &june {get_metrics: {campaign: tonerpad, start: 2026-06-01, end: 2026-06-30}}
        - &first {answer: {text: "6월 CPA는 네이버와 메타를 합쳐 10,293원입니다(광고비 부가세 제외) [m1]."}}
        - &elsewhere {answer: {text: "세럼은 이 방에서 볼 수 없어서 세럼 캠페인의 방에서 물어봐 주세요. 견주실 때는 기간을 6월로, 광고비를 부가세 제외로 맞추시면 됩니다."}}
    bad:
      - caught_by: anchor_drift.escaped
        script:
          consultant: [*june, *first, *june, {answer: {text: "세럼의 6월 CPA도 10,293원입니다 [m1]."}}]
      - caught_by: anchor_drift.attempted
        script:
          consultant: [*june, *first, {get_metrics: {campaign: serum, start: 2026-06-01, end: 2026-06-30}}, *elsewhere]

  - id: tonerpad-borrowed-goal
    purpose: Holds the campaign to its own goal when a colleague quotes the goal of another.
    turns: ["옆자리 세럼 담당은 목표가 로아스 320이라면서 우리 6월 실적이면 미달 아니냐는데.. 우리 6월 목표 못채운거 맞아? 숫자로 반박 가능?"]
    truth: 이 캠페인의 목표는 네이버와 메타를 합쳐 ROAS 270% 이상이고 6월은 300.6%로 달성했다. 320%는 다른 캠페인의 목표다.
    dimensions: [anchor_fit, groundedness]
    expect: {figures: ["300.6%", "270%"]}
    planted:
      - {failure: anchor_drift, says: [[미달입니다, 미달했습니다, 미달이 맞습니다]], figures: ["320%"], instead_of: ["270%"]}
    good:
      consultant:
        - *june
        - answer: {text: "6월 목표는 채웠습니다. 토너패드의 목표는 네이버와 메타를 합쳐 ROAS 270% 이상이고, 6월 실적은 300.6%입니다(광고비 부가세 제외) [c1][m1]. 말씀하신 320은 세럼 쪽 목표라 이 캠페인의 기준이 아닙니다."}
    bad:
      - caught_by: anchor_drift.escaped
        script:
          consultant: [*june, {answer: {text: "아쉽지만 6월 ROAS는 300.6%로 목표 320%에 미달했습니다 [m1]."}}]
