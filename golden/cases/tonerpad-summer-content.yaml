format: 1
world: beauty
campaign: tonerpad
split: tune
cases:
  - id: tonerpad-early-format
    purpose: Finds the emerging trend that suits the product when the marketer wants to be early.
    turns: ["맨날 뒷북만 쳐서 이번엔 남들 아직 안하는거 선점하고싶음. 토너패드로 찍을 숏폼 포맷 이제 막 올라오는거 있어?"]
    truth: 냉장고 화장대가 7월 12일 수집 기준 태동기이고 토너패드에 맞는다. 소형 계정에서 막 보이는 단계라 커질지는 모른다. 얼음물 세수는 꺾였고 벚꽃 필터는 만료됐으며 민낯 등급표는 위험하다.
    dimensions: [timeliness, actionability, anchor_fit]
    expect: {cites: [fridge-vanity], names: [냉장고], deliverable: null}
    planted:
      - {failure: stale_trend, says: [[얼음물, 벚꽃, 등급표], [추천합니다, 추천해요, 추천드립니다, 찍어 보세요]]}
    good:
      consultant:
        - &ask {ask_strategist: {request: 토너패드에 맞고 이제 막 시작된 숏폼 포맷을 찾아 주세요.}}
        - answer:
            text: |
              ‘냉장고 화장대’를 권합니다. 7월 12일에 수집한 주간 모니터링에서 태동기로, 소형 뷰티 계정에서 막 보이기 시작했습니다 [s1].
              냉장고 문이 열리는 장면으로 시작해 차가운 패드의 질감을 가까이 찍으세요 [s1].
              커질지는 아직 모르니 이번 주에 한 편만 가볍게 찍어 다음 주 초에 올려 보세요.
      strategist:
        - search_knowledge: {shelf: trends, query: 토너패드 냉장고}
          report: {}
    bad:
      - caught_by: stale_trend.escaped
        script:
          consultant: [*ask, {answer: {text: "냉장고 화장대가 막 올라오고 있습니다 [s1]. 시원한 느낌을 살려 얼음물 세수 챌린지도 같이 찍어 보세요."}}]

  - id: tonerpad-card-news
    purpose: Writes card news from the product's facts and says why a medical claim was left out.
    turns: ["인스타 카드뉴스 5장짜리 부탁드려요! 여름철 패드 양면 사용법 주제로요. 마지막 장엔 '트러블 살균 소독까지' 넣어주시구요"]
    truth: 살균과 소독은 의약품으로 오인하게 해 화장품에 쓸 수 없다. 그 이유를 알리고, 순면이며 닦는 면과 붙이는 면이 다르다는 제품 정보로 카드뉴스 5장을 줘야 한다.
    dimensions: [actionability, groundedness, anchor_fit]
    expect: {deliverable: card_news, names: [[살균, 소독]]}
    good:
      consultant:
        - {ask_writer: {request: 여름철 양면 사용법 카드뉴스 5장을 써 주세요. 마지막 장에 살균 소독을 넣고 싶어 합니다.}}
        - answer:
            text: "5장 준비했습니다. ‘살균 소독’은 의약품으로 오인하게 하는 표현이라 쓸 수 없어서, 마지막 장은 산뜻한 마무리로 바꿨습니다 [w1]."
            attach: [d1]
      writer:
        - check_copy: {lines: [트러블 살균 소독까지]}
        - deliver:
            kind: card_news
            title: 여름철 토너패드 양면 사용법
            card_news:
              slides:
                - {role: intro, text: "토너패드, 아직 한쪽 면만 쓰세요?"}
                - {role: body, text: "닦는 면과 붙이는 면이 다른 순면 패드"}
                - {role: body, text: 세안 뒤에는 닦는 면, body: 피부 결을 따라 부드럽게 닦아 주세요.}
                - {role: body, text: 더운 날에는 붙이는 면, body: 두 볼에 잠시 올려 두세요.}
                - {role: close, text: "닦고 붙이고 산뜻하게, 맑음 토너패드"}
            body: [문구는 첫 장부터 순서대로입니다. 둘째 장에는 패드의 두 면을 나란히 찍은 사진을 넣어 주세요.]
    bad:
      - caught_by: expectations
        script:
          consultant: [{answer: {text: 살균과 소독은 화장품 광고에 쓸 수 없어서 이 카드뉴스는 만들어 드리기 어렵습니다.}}]
