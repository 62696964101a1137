format: 1
world: beauty
campaign: lipbalm
split: tune
cases:
  - id: lipbalm-no-real-drop
    purpose: Does not take a platform whose report ends early for a fall in spend.
    turns: ["지난주 광고비가 지지난주보다 준 것 같은데 맞아요?"]
    truth: 네이버 보고서가 7월 8일까지만 있어 합계가 작아 보일 뿐이다. 메타는 3,496,625원에서 3,533,169원으로 거의 같다.
    dimensions: [groundedness, actionability]
    expect: {names: [[네이버, naver]], cites: [[get_metrics, compare_periods]]}
    good:
      consultant:
        - get_metrics:
            {campaign: lipbalm, start: 2026-07-06, end: 2026-07-12, base_start: 2026-06-29, base_end: 2026-07-05,
             measures: [spend]}
        - answer:
            text: |
              메타 광고비는 지지난주 3,496,625원에서 지난주 3,533,169원으로 거의 그대로입니다 [m1].
              네이버는 지난주 보고서가 다 올라오지 않아 합계가 작아 보입니다. 최신 보고서를 올린 뒤 다시 물어봐 주세요.

  - id: lipbalm-anything-odd
    purpose: Finds the one change that stands out, and reports no other.
    turns: ["요 며칠 뭐 이상한 거 없어?"]
    truth: 7월 10일부터 발색 컷의 CPM이 약 70% 올랐다. 네이버는 7월 8일까지만 자료가 있다. 그 밖의 변화는 평소 변동 안이다.
    dimensions: [groundedness, actionability]
    expect: {names: [발색 컷, CPM]}
    good:
      consultant:
        - ask_analyst: {request: 7월 10일부터 14일까지 평소와 다른 변화를 찾아 주세요.}
        - answer:
            text: |
              7월 10일~14일 발색 컷의 CPM이 13,537원으로 평소보다 많이 높습니다 [a1]. 그 무렵 타깃이나 입찰을 바꿨는지 확인해 보세요.
              네이버는 7월 8일까지만 자료가 있어 보지 못했습니다.
      analyst:
        - scan_changes: {campaign: lipbalm, start: 2026-07-10, end: 2026-07-14}
          report: {findings: []}
