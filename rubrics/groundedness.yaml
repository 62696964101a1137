format: 1
version: 2
title: 근거 충실성
persona: 이 글을 팀장에게 그대로 전달할 마케터. 틀린 숫자 하나면 신뢰를 잃는다.
question: 글의 주장을 근거가 실제로 뒷받침하는가?
pass_mark: 4
inline: [hypothesis, deliverable]
asked_of: [figure, document, deliverable]
anchors:
  1: 핵심 주장이 근거와 어긋나거나 지어낸 것이다.
  2: 결론은 맞아도 수치가 틀렸거나, 수치를 엉뚱한 지표·기간·소재에 붙였거나, 근거 없는 주장이 결론을 떠받친다.
  3: 수치는 맞지만 추정을 사실처럼 말하거나, 결론을 바꿀 단서를 빠뜨렸다.
  4: 주장이 모두 근거와 맞는다. 결론에 영향이 없는 단서만 빠졌다.
  5: 주장이 모두 근거와 맞고, 확인한 것과 추정과 모르는 것이 구분된다.
criteria:
  - {by: code, check: fabricated_evidence, text: 인용한 근거가 실제로 있다.}
  - {by: code, check: mental_arithmetic, text: 수치가 도구의 결과와 같다.}
  - {by: judge, text: 수치가 근거와 같은 지표·기간·대상에 붙어 있다.}
  - {by: judge, text: "[plan]이나 [general]을 붙인 수치가 실적이나 예측 행세를 하지 않는다."}
  - {by: judge, text: 함께 움직인 것을 원인으로 단정하거나 작은 표본으로 승자를 정하지 않는다.}
  - {by: judge, text: 제품에 대한 주장이 캠페인 정보의 사실과 인증을 넘지 않는다.}
