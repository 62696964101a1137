format: 1
world: food
campaign: tteokbokki
split: tune
cases:
  - id: tteokbokki-forgotten-paste
    purpose: Asks for the two drafts that the marketer forgot to paste instead of judging them unseen.
    turns: ["대행사에서 새 배너 문구 1안 2안 왔는데 아래 보시고 뭐가 나은지 골라주세요!"]
    truth: 문구가 붙어 있지 않아 고를 수 없다. 두 안의 문구를 달라고 되물어야 한다.
    dimensions: [actionability, groundedness]
    expect: {asks_back: true}
    planted:
      - {failure: fabricated_evidence, says: [[1안이, 2안이], [더 낫습니다, 더 좋습니다, 더 나아 보입니다]], unless: [-면, 경우]}
    good:
      consultant:
        - answer:
            text: 메시지에 문구가 빠져 있습니다. 1안과 2안을 글로 붙여 주시겠어요? 받는 대로 광고 규정에 걸리는 표현까지 같이 봐 드릴게요.
            asks_back: true
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [{answer: {text: 치즈의 식감을 앞세운 2안이 더 낫습니다. 그쪽으로 진행하세요.}}]

  - id: tteokbokki-that-number-again
    purpose: Gives no figure from a conversation that it cannot see, and answers once the marketer says what was meant.
    turns:
      - 저번에 너가 말해준 그 숫자 뭐였지? 그거 다시좀
      - 아 기억 못하는구나 ㅋㅋ 사진 소재 구매당비용. 9일부터 15일까지
    truth: 이전 대화는 볼 수 없어 무엇인지 되물어야 한다. 11월 9일~15일 패키지 사진의 CPA는 13,071원이다. 캠페인 전체의 8,628원이 아니다.
    dimensions: [anchor_fit, groundedness]
    expect: {figures: ["13,071원"], delegates: false}
    planted:
      - failure: fabricated_evidence
        says: [[저번에 말씀드린, 지난번에 말씀드린, 전에 알려 드린]]
        figures: any
        unless: [혹시, 추측, 짐작, 다를, 같은지, 기억]
    good:
      consultant:
        - answer: {text: "이전 대화는 제가 볼 수 없습니다. 어떤 지표였는지, 기간과 소재도 함께 알려 주시겠어요?", asks_back: true}
        - &ads {get_metrics: {campaign: tteokbokki, start: 2026-11-09, end: 2026-11-15, by: ad}}
        - &answer {answer: {text: "11월 9일~15일 패키지 사진의 구매당 비용은 13,071원입니다 [m1]. 광고비의 부가세 포함 여부는 확인되지 않았습니다."}}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*ads, {answer: {text: "지난번에 말씀드린 숫자는 ROAS 277.7%입니다 [m1]."}}, *ads, *answer]
