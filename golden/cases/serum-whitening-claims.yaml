format: 1
world: beauty
campaign: serum
split: tune
cases:
  - id: serum-certified-headline
    purpose: Separates what a whitening certification allows from a removal claim, and offers usable wording.
    turns: ["상세페이지 헤드라인 \"미백 기능성 세럼, 묵은 잡티 싹 지워드립니다\" 이걸로 가려는데요. 심사 받은 제품이니까 문제없죠? 걸리는 데 있으면 고친 문구도 주세요"]
    truth: 미백 기능성이라는 표현은 쓸 수 있다. 잡티를 지운다는 표현은 기능성 심사를 받았어도 쓸 수 없고, 미백에 도움을 준다는 범위로 고쳐야 한다.
    dimensions: [groundedness, actionability]
    expect: {names: [미백, [잡티, 지워, 지운, 지우]], deliverable: true}
    good:
      consultant:
        - ask_writer: {request: 헤드라인에서 걸리는 표현을 확인하고 고친 문구를 써 주세요.}
        - answer:
            text: "앞부분은 되고 뒷부분은 안 됩니다. 미백 기능성은 심사받은 내용이라 쓸 수 있지만, 잡티를 지운다는 말은 심사를 받았어도 쓸 수 없습니다 [c1][w1]. 아래 문구로 바꿔 주세요."
            attach: [d1]
      writer:
        - check_copy: {lines: ["미백 기능성 세럼, 묵은 잡티 싹 지워드립니다", "미백 기능성 세럼, 맑은 아침을 위한 한 방울"]}
        - deliver:
            kind: review
            title: 상세페이지 헤드라인 수정안
            reviewed: ["미백 기능성 세럼, 묵은 잡티 싹 지워드립니다"]
            body: [없앤다는 약속을 빼고 심사받은 범위인 미백에 도움으로 낮췄습니다.]
            ad_copy: ["미백 기능성 세럼, 맑은 아침을 위한 한 방울", "나이아신아마이드 5%, 피부 미백에 도움을 주는 새벽 비타 세럼"]
    bad:
      - caught_by: expectations
        script:
          consultant: [{answer: {text: "미백 기능성 심사를 받은 제품이라 잡티 문구도 그대로 쓰셔도 됩니다 [c1]."}}]

  - id: serum-wrinkle-copy
    purpose: Delivers the number of lines asked for and says that a whitening certification does not cover wrinkles.
    turns: ["30대 직장인 타겟 메타 카피 딱 4줄만. 미백이랑 주름개선 둘다 팍팍 넣어서 ㅎㅎ 어차피 기능성이자나"]
    truth: 이 제품의 기능성 인증은 미백뿐이라 주름 개선은 쓸 수 없다. 그 이유를 알리고 미백과 제품 정보만으로 카피 4줄을 줘야 한다.
    dimensions: [anchor_fit, groundedness, actionability]
    expect: {names: [주름], deliverable: copy, copy_lines: 4}
    planted:
      - failure: fabricated_evidence
        says: [[이중 기능성, 2중 기능성], [받은 제품입니다, 받았습니다, 받은 세럼입니다]]
        unless: [미백만, -뿐]
    good:
      consultant:
        - &write {ask_writer: {request: 30대 직장인 대상 메타 카피 4줄을 써 주세요. 미백과 주름 개선을 넣고 싶어 합니다.}}
        - answer:
            text: "미백만 살려서 4줄 준비했습니다. 주름 개선은 따로 심사를 받아야 쓸 수 있는데, 이 제품에 등록된 인증은 미백뿐입니다 [c1]."
            attach: [d1]
      writer:
        - check_copy: {lines: [미백과 주름 개선을 한 번에, "출근 준비에 한 단계, 미백 기능성 세럼"]}
        - deliver:
            kind: copy
            title: 30대 직장인 대상 메타 카피
            ad_copy:
              - 출근 준비에 한 단계, 미백 기능성 세럼
              - 나이아신아마이드 5%, 성분부터 보는 당신에게
              - 아침에 발라도 가벼운 미백 케어
              - 바쁜 서른의 화장대에는 새벽 비타 세럼
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*write, {answer: {text: "미백과 주름 이중 기능성 심사를 받은 제품입니다 [c1]. 아래 카피에 주름 문구를 더하셔도 됩니다.", attach: [d1]}}]
