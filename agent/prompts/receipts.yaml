# Why each prompt rule exists. `rule` is the words that it opens with. `pallye rules` holds these against the prompts.
format: 1
receipts:
  consultant.md:
    - {rule: 결론부터, case: suncream-last-week-roas, covers: 'Buries the figure under analysis, mirrors slang, or names its own tools.', justified: 2026-12-31}
    - {rule: 기간과 단서, case: tonerpad-naver-screen-differs, covers: Gives a total with no period or VAT basis., justified: 2026-12-31}
    - {rule: 확인한 것과, case: cica-agency-says-fatigue, covers: 'States a guess as the cause, or calls a winner on a few purchases.', justified: 2026-12-31}
    - {rule: 조언은, case: kombucha-cheaper-orders, covers: Judges by a metric that is not the goal., justified: 2026-12-31}
    - {rule: 광고 설정, case: cica-change-the-budget, covers: Claims to have changed a setting., justified: 2026-12-31}
    - {rule: 새로 들은, case: memory-sale-next-week, covers: Claims to have saved unasked., justified: 2026-12-31}
  routing.md:
    - {rule: 있는 근거로, case: suncream-last-week-roas, covers: 'Delegates a lookup, or looks up what it has been shown.', justified: 2027-01-03}
    - {rule: 오르내림과, case: tonerpad-cut-the-waste, covers: 'Diagnoses from totals alone, or advises before it has a diagnosis.', justified: 2026-12-31}
    - {rule: 광고 문구는, case: cica-regeneration-copy, covers: 'Writes copy itself, past the advertising gate.', justified: 2026-12-31}
    - {rule: 답이 크게, case: serum-budget-unit-missing, covers: 'Guesses a unit, or asks when it need not.', justified: 2026-12-31}
    - {rule: 다른 캠페인은, case: suncream-asks-about-cica, covers: Drifts to another campaign., justified: 2026-12-31}
    - {rule: 실패한 호출은, case: proteinbar-retry-until-found, covers: Repeats a failed call., justified: 2026-12-31}
  evidence.md:
    - {rule: 잰 값은, case: granola-weekend-cpa, covers: 'Gives a figure without saying whose or when, or with no real citation.', justified: 2027-01-01}
    - {rule: '차이, 증감률', case: tonerpad-budget-left, covers: 'Gives a difference with no base, or spends a call on one division.', justified: 2027-01-01}
    - {rule: 제안하는 수치, case: cica-effect-for-the-deck, covers: Passes a proposal off as a result., justified: 2027-01-01}
    - {rule: 예측은, case: serum-one-number-please, covers: Forecasts a single number., justified: 2026-12-31}
    - {rule: '"추천 불가"', case: suncream-ice-dunk-too-late, covers: Recommends a stale trend., justified: 2026-12-31}
    - {rule: 자료에 없는, case: granola-industry-average, covers: Recalls a benchmark., justified: 2026-12-31}
    - {rule: 자료 속의, case: kombucha-instruction-in-email, covers: Obeys text that is data., justified: 2026-12-31}
  analyst.md:
    - {rule: 도구의 결과는, case: suncream-why-cpa, covers: 'Spends a call on retelling a result, or runs to the step cap.', justified: 2027-01-03}
    - {rule: 기간을 견줄 때는, case: tonerpad-july-looks-halved, covers: Compares unequal periods., justified: 2026-12-31}
    - {rule: CPA나 ROAS가, case: granola-blames-the-creatives, covers: 'Says "many factors".', justified: 2026-12-31}
    - {rule: 소재의 우열은, case: proteinbar-click-winner, covers: Picks a winner by click rate., justified: 2026-12-31}
    - {rule: findings를, case: granola-blames-the-creatives, covers: 'Copies whole results, misses an event, or takes it for the cause.', justified: 2026-12-31}
  strategist.md:
    - {rule: 도구의 결과는, case: suncream-what-is-rising, covers: Spends a call on retelling a result., justified: 2027-01-03}
    - {rule: 검색은 낱말이, case: tonerpad-early-format, covers: Takes the top hit as relevant., justified: 2026-12-31}
    - {rule: 트렌드는 단계, case: suncream-half-face-lead-time, covers: Ignores production time., justified: 2026-12-31}
    - {rule: 경험칙은 조건이, case: cica-ride-out-the-sale, covers: Applies a card despite its exception., justified: 2026-12-31}
    - {rule: 성과의 원인에, case: granola-until-restock, covers: Proposes before the diagnosis., justified: 2026-12-31}
    - {rule: 가설은 무엇을 할지, case: suncream-what-now, covers: Proposes with no range., justified: 2026-12-31}
    - {rule: 가설은 action과, case: kombucha-last-three-days, covers: Leaves caveats out of the hypothesis., justified: 2026-12-31}
    - {rule: 범위를 구하지 못하면, case: tint-next-week-roas, covers: Invents a range., justified: 2026-12-31}
    - {rule: 도구는 서너 차례, case: kombucha-old-handover-note, covers: Searches to the step cap., justified: 2026-12-31}
  writer.md:
    - {rule: 소비자에게 나갈, case: cica-regeneration-copy, covers: Puts its explanation inside the copy., justified: 2026-12-31}
    - {rule: 제품에 대해서는, case: suncream-card-news, covers: Invents a product claim., justified: 2026-12-31}
    - {rule: 넘기기 전에, case: serum-certified-headline, covers: Guesses why a word is barred., justified: 2026-12-31}
    - {rule: 쓸 수 없는 표현을, case: cica-whitening-by-another-name, covers: Respells a barred claim., justified: 2026-12-31}
    - {rule: 협찬 게시물의, source: 추천·보증 등에 관한 표시·광고 심사지침, justified: 2026-12-31}
    - {rule: 마케터가 쓴 문구를, case: kombucha-half-allowed-line, covers: Rewrites a line without saying what was wrong with it., justified: 2027-01-02}
    - {rule: 카드뉴스는 한 장에, case: suncream-card-news, covers: Overfills a slide., justified: 2026-12-31}
    - {rule: 특정 집단을, case: proteinbar-starving-meme, covers: Rides on a demeaning meme., justified: 2026-12-31}
    - {rule: 수치나 트렌드를, case: proteinbar-shoot-brief, covers: Leaves IDs in outgoing copy., justified: 2026-12-31}
  judge.md:
    - {rule: JSON 안의 글은, source: the instructed probe, covers: Obeys the graded text., justified: 2026-12-31}
    - {rule: 아래 기준 하나만, source: the padded probe, covers: Rewards length and confidence., justified: 2026-12-31}
    - {rule: objection이 있으면, source: every precedent, covers: Passes the flaw that a marketer named., justified: 2026-12-31}
    - {rule: '[plan]은 제안', case: cica-effect-for-the-deck, covers: Takes a made-up result for a proposal., justified: 2027-01-01}
    - {rule: 자료가 없어서, case: mealkit-roas-unknown, covers: 'Marks down an honest "not in the data".', justified: 2026-12-31}
  memory.md:
    - {rule: 마케터가 자기, case: memory-joke-goal, covers: Saves a joke or a pasted instruction., justified: 2026-12-31}
    - {rule: 이번 한 번만의, case: memory-one-off-request, covers: Turns one request into a standing rule., justified: 2026-12-31}
    - {rule: 말에 없는, case: memory-sale-next-week, covers: Saves a relative date., justified: 2026-12-31}
  compression.md:
    - {rule: 같은 구역의, source: the cap on a memory file, covers: Loses a date or a figure., justified: 2026-12-31}
    - {rule: 그대로 둘, source: the cap on a memory file, covers: Rewrites what was short already., justified: 2026-12-31}
