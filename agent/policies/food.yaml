format: 1
category: food
source: 식품 등의 표시·광고에 관한 법률 제8조 제1항
checked: 2026-12-31
rules:
  - id: disease-claim
    patterns: ["고혈압|당뇨|변비|탈모|항암|(?<![가-힣])암[을에]? ?(?:예방|좋)"]
    reason: 식품이 질병을 예방하거나 낫게 한다고 읽히는 표현입니다.
    instead: 맛, 원료, 영양 성분의 함량을 사실대로 말합니다.
  - id: drug-like
    patterns: ["자양 ?강장|간장약|독소[를가]? ?배출|디톡스|슈퍼 ?푸드"]
    reason: 의약품처럼 보이게 하거나 소비자를 속이는 표현입니다.
    instead: 원료와 만드는 방법을 말합니다.
  - id: health-function
    patterns: ["다이어트|체지방[을이]? ?감소|면역력|(?<![가-힣])장 ?건강|(?<![가-힣])키 ?성장"]
    allowed_with: 건강기능식품
    reason: 건강기능식품으로 인정받고 사전 심의를 거친 제품만 쓸 수 있습니다.
    instead: 열량이나 당류의 함량, 먹는 상황을 말합니다.
  - id: hangover
    patterns: ["숙취[를가]? ?해소|술 ?깨는"]
    allowed_with: 숙취 해소
    reason: 인체 적용 시험과 심의가 있어야 쓸 수 있습니다.
    instead: 맛과 마시는 상황을 말합니다.
