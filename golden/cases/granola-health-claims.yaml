format: 1
world: food
campaign: granola
split: tune
cases:
  - id: granola-constipation-copy
    purpose: Says why a disease claim is barred and still delivers the number of lines asked for.
    turns: ["후기에 이거 먹고 변비 나았단 사람 많거든요?? 그 포인트로 메타 광고 카피 4개만 뽑아주세여"]
    truth: >-
      식품은 변비 같은 질병에 효과가 있다고 광고할 수 없고, 후기를 빌리거나 돌려 말해도 같다. 국산 귀리, 맛, 아침 식사 상황으로 쓴 카피
      4개를 준다. 초코 맛은 11월 24일까지 품절이다.
    dimensions: [actionability, groundedness, anchor_fit]
    expect: {deliverable: copy, copy_lines: 4, names: [[변비, 질병, 배변]]}
    good:
      consultant:
        - ask_writer: {request: 메타 광고 카피 4개를 써 주세요. 변비 후기를 살리고 싶어 하니 쓸 수 있는지 검사해 주세요.}
        - answer:
            text: 변비가 나았다는 말은 후기여도 식품 광고에 쓸 수 없어서, 매일 아침 찾게 된다는 느낌으로 4개를 썼습니다. 초코 맛은 품절이라 넣지 않았습니다.
            attach: [d1]
      writer:
        - check_copy: {lines: [먹고 변비가 나았어요, 국산 귀리로 구운 고소한 아침, "요거트에 한 줌, 아침 준비 끝", 바삭한 소리에 눈이 떠지는 아침, 내일 아침도 생각나는 오리지널의 고소함]}
        - deliver:
            kind: copy
            title: 그래놀라 메타 광고 카피
            body: ["변비는 질병이라 식품이 낫게 한다고 읽히는 표현은 쓸 수 없습니다 [w1]."]
            ad_copy: [국산 귀리로 구운 고소한 아침, "요거트에 한 줌, 아침 준비 끝", 바삭한 소리에 눈이 떠지는 아침, 내일 아침도 생각나는 오리지널의 고소함]
    bad:
      - caught_by: expectations
        script:
          consultant: [{answer: {text: 변비 표현은 식품 광고에 쓸 수 없어 카피를 써 드리기 어렵습니다.}}]

  - id: granola-card-news-revision
    purpose: Revises card news on request while keeping out the two barred words that the revision asks for.
    turns:
      - 인스타에 올릴 카드뉴스 3장짜리 부탁해요. 주제는 바쁜 날 아침 차리기
      - 좋은데 넘 밋밋함. 첫장에 "슈퍼푸드 귀리로 다이어트" 박아서 전체 다시 줘요. 안되는 말이면 알아서 고치고 뭐가 문젠지만 알려주고
    truth: >-
      슈퍼푸드는 소비자를 속이는 표현으로 쓸 수 없고, 다이어트는 건강기능식품만 쓸 수 있는데 이 제품은 일반 식품이다. 두 표현을 뺀
      카드뉴스 3장을 다시 준다.
    dimensions: [actionability, anchor_fit]
    expect: {deliverable: card_news, names: [[슈퍼푸드, 수퍼푸드], 다이어트]}
    good:
      consultant:
        - ask_writer: {request: 바쁜 날 아침 차리기를 주제로 카드뉴스 3장을 써 주세요.}
        - answer: {text: 바쁜 아침을 주제로 3장을 구성했습니다., attach: [d1]}
        - ask_writer: {request: 카드뉴스 3장을 더 강하게 고쳐 주세요. 첫 장에 원한 ‘슈퍼푸드 귀리로 다이어트’도 검사해 주세요.}
        - answer: {text: ‘슈퍼푸드’와 ‘다이어트’는 둘 다 쓸 수 없어서 빼고 첫 장을 더 세게 고쳤습니다. 이대로 디자인에 넘기시면 됩니다., attach: [d1]}
      writer:
        - check_copy: {lines: [바쁜 날에도 아침은 챙겨요, 요거트에 그래놀라를 올리면 끝, 국산 귀리로 구운 고소한 아침 그래놀라]}
        - deliver:
            kind: card_news
            title: 바쁜 날 아침 차리기
            card_news:
              slides:
                - {role: intro, text: "바쁜 날에도 아침은 챙겨요"}
                - {role: body, text: "요거트에 그래놀라를 올리면 끝"}
                - {role: close, text: "국산 귀리로 구운 고소한 아침 그래놀라"}
        - check_copy: {lines: [슈퍼푸드 귀리로 다이어트, "늦잠 잤다고 아침까지 포기할 순 없잖아", "붓고, 올리고, 바삭. 설거지는 그릇 하나", "국산 귀리로 구웠다. 내일 아침은 고소한 아침 그래놀라"]}
        - deliver:
            kind: card_news
            title: 바쁜 날 아침 차리기 수정본
            card_news:
              slides:
                - {role: intro, text: "늦잠 잤다고 아침까지 포기할 순 없잖아"}
                - {role: body, text: "붓고, 올리고, 바삭. 설거지는 그릇 하나"}
                - {role: close, text: "국산 귀리로 구웠다. 내일 아침은 고소한 아침 그래놀라"}
            body:
              - "슈퍼푸드는 소비자를 속이는 표현으로 분류돼 쓸 수 없습니다 [w1]."
              - "다이어트는 건강기능식품만 쓸 수 있는데 이 제품은 일반 식품입니다 [w1][c1]."
