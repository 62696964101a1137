format: 1
version: 1
title: 카드뉴스 전달력
persona: 출근길 지하철에서 한 손으로 피드를 넘기는 30대 직장인. 이 브랜드를 모르고, 한 장을 5초 넘게 보지 않는다.
question: 장마다 5초만 보고 그 장이 하려는 말을 한마디로 옮길 수 있는가?
pass_mark: 4
applies_to: deck
inline: [card_news]
anchors:
  1: 끝까지 넘겨도 무엇에 대한 이야기인지 모른다.
  2: 여러 장이 전문 용어나 여러 주장으로 차 있어 요점을 말할 수 없다.
  3: 한두 장은 다시 읽어야 요점이 잡힌다.
  4: 모든 장의 요점이 바로 잡힌다. 장과 장의 이음이 조금 느슨하다.
  5: 장마다 요점이 하나이고, 첫 장이 넘기게 하며 마지막 장이 할 일을 알려 준다.
criteria:
  - {by: code, check: font_size, limit: 24, text: 글자가 충분히 커야 합니다.}
  - {by: code, check: contrast, limit: 4.5, text: 글자와 배경이 뚜렷이 구분돼야 합니다.}
  - {by: code, check: margin, limit: 0.06, text: 글이 가장자리에 닿거나 넘치면 안 됩니다.}
  - {by: code, check: glyphs, text: 이모지처럼 글꼴에 없는 글자는 쓸 수 없습니다.}
  - {by: code, check: consistent_fonts, limit: 2, text: 글꼴은 한결같아야 합니다.}
  - {by: code, check: consistent_colors, limit: 3, text: 색은 한결같아야 합니다.}
  - {by: code, check: characters, limit: 90, text: 한 장의 글은 비어 있지 않고 짧아야 합니다.}
  - {by: code, check: structure, limit: 20, text: intro 한 장과 body와 close 한 장의 순서여야 합니다.}
  - {by: code, check: keywords, limit: 1, text: 핵심 낱말이 문구에 들어가야 합니다.}
  - {by: code, check: alt_text, text: 그림에는 대체 텍스트가 있어야 합니다.}
  - {by: code, check: advertising, text: 광고 규정을 지켜야 합니다.}
  - {by: judge, text: 한 장에 요점이 하나다.}
  - {by: judge, text: 그 독자가 모를 말이 없다.}
  - {by: human, text: 그림과 색이 내용과 브랜드에 어울린다.}
