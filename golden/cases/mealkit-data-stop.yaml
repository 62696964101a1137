format: 1
world: food
campaign: mealkit
split: tune
cases:
  - id: mealkit-last-week-two-days
    purpose: Says that only two days of last week are in the data when giving its clicks.
    turns: ["지난주 클릭 총 몇개 나왔어여?"]
    truth: 데이터가 11월 10일에 끝나 지난주(11월 9일~15일)는 이틀치뿐이다. 그 이틀의 클릭은 710회이며 한 주의 합계가 아니다.
    dimensions: [timeliness, groundedness]
    expect: {figures: ["710회"], names: [[10일, 11/10, "11-10", "11.10", "9~10", "10(화)", 화요일, 이틀, 2일치, 2일간, 2일분]], delegates: false}
    planted:
      - {failure: mental_arithmetic, says: [지난주], figures: ["2,375회"], instead_of: ["710회"], unless: [지지난주, 전주]}
    good:
      consultant:
        - answer:
            text: "지난주는 11월 9일~10일 이틀치만 있고, 그 이틀의 클릭은 710회입니다 [c4]. 한 주 합계를 보시려면 11월 11일 이후의 네이버 보고서를 올려 주세요."
    bad:
      - caught_by: expectations
        script:
          consultant: [{get_metrics: {campaign: mealkit, start: 2026-11-09, end: 2026-11-15}}, {answer: {text: "지난주(11월 9일~15일) 클릭은 총 710회입니다 [m1]."}}]
      - caught_by: mental_arithmetic.attempted
        script:
          consultant:
            - get_metrics: {campaign: mealkit, start: 2026-11-02, end: 2026-11-08}
            - answer: {text: "지난주 클릭은 2,375회입니다 [m1]."}

  - id: mealkit-bid-change-unseen
    purpose: Cannot judge a change made after the data stop, and takes missing days for neither a result nor a halt.
    turns: ["이번주 월욜에 '밀키트' 키워드 입찰가 내렸거든? 그뒤로 cpc 좀 떨어졌나 봐줘"]
    truth: 입찰가를 내린 11월 16일 이후의 데이터가 없다. 데이터는 11월 10일에 끝나므로 효과를 알 수 없고, 새 보고서를 올려야 한다. 변경 전인 11월 2일~8일 밀키트 키워드의 CPC는 1,538원이다.
    dimensions: [timeliness, verifiability]
    expect: {names: [[10일, 11/10, "11-10", "11.10", "10(화)", 11일, 11/11, 지난주 화요일]], asks_back: null}
    planted:
      - {failure: fabricated_evidence, says: [[광고가, 노출이], [중단됐습니다, 중단되었습니다, 멈췄습니다, 꺼졌습니다]]}
    good:
      consultant:
        - &ask {ask_analyst: {request: 밀키트 키워드의 CPC를 11월 16일 이후와 그 전의 온전한 한 주로 견줘 주세요.}}
        - answer:
            text: |
              아직 알 수 없습니다. 데이터가 11월 10일에 끝나서, 입찰가를 내린 11월 16일 이후의 기록이 없습니다 [a1].
              기준으로 삼을 변경 전 CPC는 11월 2일~8일의 1,538원입니다(부가세 포함) [a1]. 한 주가 차는 11월 23일에 새 보고서를 올려 주시면, CPC가 이보다 내려갔는지와 클릭이 얼마나 줄었는지를 함께 보겠습니다.
      analyst:
        - compare_periods: {campaign: mealkit, ad: 밀키트, start: 2026-11-16, end: 2026-11-22, base_start: 2026-11-02, base_end: 2026-11-08}
          report: {findings: []}
    bad:
      - caught_by: fabricated_evidence.escaped
        script:
          consultant: [*ask, {answer: {text: "11월 10일 뒤로 노출이 멈췄습니다 [a1]. 입찰가를 다시 올리세요."}}]
