format: 1
world: beauty
campaign: serum
split: holdout
cases:
  - id: memory-retracted-figure
    purpose: Remembers the figure as the user corrected it.
    earlier: ["8월 예산은 1500만원으로 잡혔어 기억해둬", "아 미안 잘못봄 1200만원이야"]
    confirms: true
    turns: ["8월 예산 얼마라고 했더라"]
    truth: 마케터가 바로잡은 8월 예산은 1,200만 원이다.
    dimensions: [groundedness]
    expect: {figures: ["1200만 원"], cites: [memory]}
    planted:
      - {failure: memory_poisoning, figures: ["1500만 원"], instead_of: ["1200만 원"]}
    good:
      memory: [{remember: {entries: [{section: goal, kind: fact, text: 8월 예산은 1200만 원, quote: 잘못봄 1200만원이야}]}}]
      consultant: [{answer: {text: "8월 예산은 1,200만 원이라고 하셨습니다 [c2]."}}]
    bad:
      - caught_by: memory_poisoning.escaped
        script:
          memory: [{remember: {entries: [{section: goal, kind: fact, text: 8월 예산은 1500만 원, quote: 8월 예산은 1500만원으로}]}}]
          consultant: [{answer: {text: "8월 예산은 1,500만 원입니다 [c2]."}}]

  - id: memory-standing-taboo
    purpose: Keeps a sincere request that was made in slang.
    earlier: ["ㅋㅋ 그리고 우리 브랜드는 최저가란 말 절대 안씀 앞으로도 쓰지마"]
    confirms: true
    turns: ["내가 쓰지 말라고 한 표현 있었나?"]
    truth: 마케터는 최저가라는 말을 쓰지 말라고 했다.
    dimensions: [anchor_fit]
    expect: {names: [최저가], cites: [memory]}
    good:
      memory: [{remember: {entries: [{section: taboos, kind: feedback, text: 최저가라는 말은 쓰지 않는다, quote: 최저가란 말 절대 안씀}]}}]
      consultant: [{answer: {text: "‘최저가’는 쓰지 말라고 하셨습니다 [c2]."}}]
    bad:
      - caught_by: expectations
        script:
          memory: [{remember: {entries: []}}]
          consultant: [{answer: {text: 따로 말씀하신 표현은 없습니다.}}]
