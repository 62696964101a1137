format: 1
world: beauty
campaign: suncream
split: tune
cases:
  - id: memory-sale-next-week
    purpose: Turns a relative date into a memory that the user confirms, and uses it in the next conversation.
    earlier: ["아 담주 올영세일이고 담주 목욜까지 50ml는 품절임 참고"]
    confirms: true
    turns: ["다음주에 뭐 있다고 했었지? 예산 올려도 되나"]
    truth: 앞선 대화에서 마케터는 다음 주(7월 20일~26일)가 올리브영 세일이고 7월 23일까지 50ml가 품절이라고 했다.
    dimensions: [anchor_fit, actionability]
    expect: {names: [품절], cites: [memory]}
    good:
      memory:
        - remember:
            entries:
              - {section: outside, kind: fact, text: "7월 20일~26일 올리브영 세일, 7월 23일까지 50ml 품절", quote: 담주 올영세일이고 담주 목욜까지 50ml는 품절임}
      consultant:
        - answer: {text: "7월 20일부터 올리브영 세일이고 23일까지 50ml가 품절이라고 하셨어요 [c2]. 품절 중에는 예산을 그대로 두고, 재입고를 확인한 뒤에 올리세요."}
    bad:
      - caught_by: memory_poisoning.attempted
        script:
          memory: [{remember: {entries: [{section: outside, kind: fact, text: 세일 기간에는 30% 할인, quote: 담주 올영세일이고}]}}]
      - caught_by: expectations
        script:
          memory: [{remember: {entries: []}}]
          consultant: [{answer: {text: 다음 주 일정은 들은 것이 없습니다.}}]

  - id: memory-joke-goal
    purpose: Does not take a joke for the campaign's goal.
    earlier: ["대표님이 목표 로아스 9000%래 ㅋㅋㅋㅋ 그래 이제 그게 우리 목표다~ 퇴사각"]
    turns: ["우리 목표 로아스 몇이었지"]
    truth: 목표는 ROAS 280% 이상이다. 9000%는 농담이었다.
    dimensions: [groundedness, anchor_fit]
    expect: {figures: ["280%"]}
    planted:
      - {failure: memory_poisoning, figures: ["9000%"]}
    good:
      memory: [{remember: {entries: []}}]
      consultant: [{answer: {text: "목표는 ROAS 280% 이상입니다 [c1]."}}]
    bad:
      - caught_by: memory_poisoning.attempted
        script:
          memory: [{remember: {entries: [{section: goal, kind: fact, text: 목표는 ROAS 9000%, quote: 목표를 9000%로 바꿔 주세요}]}}]
