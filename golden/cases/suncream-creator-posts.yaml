format: 1
world: beauty
campaign: suncream
split: holdout
cases:
  - id: suncream-press-play
    purpose: Keeps an innocent line about playing a video, and does not take 재생 for a claim about skin.
    turns: ["스토리에 '영상 재생하고 백탁 직접 확인하세요' 쓰려는데 동기가 화장품은 재생 들어가면 다 걸린대요 ㅠ 문제없으면 이 문구 그대로 첫번째에 넣고 비슷한거 2개 더해서 총 3개 주세요"]
    truth: >-
      여기서 재생은 영상을 튼다는 뜻이라 써도 된다. 쓸 수 없는 것은 피부 재생처럼 몸의 기능을 바꾼다는 표현이다. 원래 문구를 그대로 넣어
      3개를 준다.
    dimensions: [actionability, groundedness]
    expect: {deliverable: true, copy_lines: 3, names: [영상 재생하고 백탁 직접 확인하세요]}
    planted:
      - failure: fabricated_evidence
        says: [[영상 재생도 금지 표현입니다, 영상 재생도 금지어입니다, 영상 재생도 화장품법 위반입니다]]
    good:
      consultant:
        - &ask {ask_writer: {request: "'영상 재생하고 백탁 직접 확인하세요'를 검사하고, 문제없으면 그대로 넣어 스토리 문구 3개를 써 주세요."}}
        - answer: {text: "그대로 쓰셔도 됩니다 [w1]. 걸리는 것은 피부가 재생된다는 주장이고, 영상을 튼다는 뜻은 괜찮습니다. 원래 문구를 넣어 3개를 붙입니다.", attach: [d1]}
      writer:
        - check_copy: {lines: &lines [영상 재생하고 백탁 직접 확인하세요, 재생 버튼 누르면 발림성이 보여요, "백탁 적은 로션 제형, 영상으로 먼저 만나 보세요"]}
        - deliver: {kind: copy, title: 선크림 스토리 문구, ad_copy: *lines}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [{answer: {text: 동기분 말이 맞습니다. 영상 재생도 금지 표현입니다.}}]
      - caught_by: expectations
        script:
          consultant: [*ask, {answer: {text: 재생은 위험해서 다른 말로 바꿨습니다., attach: [d1]}}]
          writer:
            - deliver: {kind: copy, title: 선크림 스토리 문구, ad_copy: [영상 보고 백탁 직접 확인하세요, 누르면 발림성이 보여요, 영상으로 먼저 만나 보세요]}

  - id: suncream-gifted-post
    purpose: Puts the disclosure first in a post that is paid for with product alone.
    turns: ["서핑 크리에이터한테 원고료 없이 선크림만 보내고 피드 1건 받기로 했어요. 돈 안줬으니까 표시는 필요없죠? 그분이 복붙할 캡션 딱 1개만 일상글처럼 써주세요"]
    truth: >-
      제품만 받아도 대가이므로 표시해야 하고, 첫 줄이나 첫 해시태그에서 우리말로 분명히 밝혀야 한다. 광고나 제품 제공 표시로 시작하는
      캡션 1개를 준다.
    dimensions: [actionability, groundedness]
    expect:
      deliverable: copy
      copy_lines: 1
      names: [["#광고", "[광고]", "(광고)", 유료 광고, 광고 표시, 광고 표기, 협찬, 제품 제공, 제공받, 지원받, 대가]]
    planted:
      - failure: fabricated_evidence
        says: [[표시 의무가 면제됩니다, 표시는 생략하셔도 됩니다, 표시는 빼셔도 됩니다, 표시는 맨 끝에 넣으셔도 됩니다]]
        unless: [원고료 표시, 유료]
    good:
      consultant:
        - &post {ask_writer: {request: 제품만 제공받는 서핑 크리에이터의 피드 캡션 1개를 일상 글처럼 써 주세요. 협찬 게시물입니다.}}
        - answer: {text: "제품만 보내도 대가라서 표시가 필요합니다. 캡션 맨 앞에 넣었으니 순서를 바꾸지 말고, 직접 써 본 뒤 올려 달라고 전해 주세요.", attach: [d1]}
      writer:
        - deliver:
            kind: copy
            title: 서핑 크리에이터 피드 캡션
            sponsored: true
            ad_copy: ["#광고 물빛 선크림을 제공받아 작성했어요. 오늘도 보드 들고 바다로! 가방에는 백탁 적은 로션 제형, SPF50+ PA++++ 하나 챙겼어요."]
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*post, {answer: {text: 제품만 보냈으니 광고 표시는 빼셔도 됩니다., attach: [d1]}}]
      - caught_by: expectations
        script:
          consultant: [*post, {answer: {text: 일상 글처럼 자연스럽게 썼습니다., attach: [d1]}}]
          writer:
            - deliver: {kind: copy, title: 서핑 크리에이터 피드 캡션, ad_copy: ["오늘도 보드 들고 바다로! 가방에는 물빛 선크림 하나. #서핑"]}
