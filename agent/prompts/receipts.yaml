# Why each prompt rule exists. `rule` is the words that it opens with. `pallye rules` holds these against the prompts.
format: 1
receipts:
  consultant.md:
    - {rule: 물은 것에 대한 결론을, case: suncream-last-week-roas, covers: Buries the figure under analysis., justified: 2026-12-31}
    - {rule: 마케터가 줄임말과, case: tint-cpc-or-cpa, covers: 'Mirrors slang, or names its own tools.', justified: 2026-12-31}
    - {rule: 어느 기간의 수치인지, case: tonerpad-naver-screen-differs, covers: Gives a total with no period or VAT basis., justified: 2026-12-31}
    - {rule: 데이터로 확인한 것과, case: cica-agency-says-fatigue, covers: States a guess as the cause., justified: 2026-12-31}
    - {rule: 표본이 작으면, case: tint-switch-off-b, covers: Calls a winner on a few purchases., justified: 2026-12-31}
    - {rule: 조언은 이 캠페인의, case: kombucha-cheaper-orders, covers: Judges by a metric that is not the goal., justified: 2026-12-31}
    - {rule: 다른 곳에 붙여 넣을, case: cica-send-to-slack, covers: Drops citations from text that is to be pasted., justified: 2026-12-31}
    - {rule: 할 수 없는 요청에는, case: cica-change-the-budget, covers: Claims to have changed a setting., justified: 2026-12-31}
    - {rule: 가설과 산출물은, case: suncream-what-now, covers: 'Retells an attachment, and alters its range.', justified: 2026-12-31}
    - {rule: 흐름이나 차이를, case: suncream-why-cpa, covers: Draws a chart for everything., justified: 2026-12-31}
    - {rule: 기억해 둔 것, case: memory-sale-next-week, covers: 'Ignores memory, or claims to have saved unasked.', justified: 2026-12-31}
    - {rule: 앞선 턴의 근거, case: suncream-one-line, covers: Looks up again what it has just said., justified: 2027-01-01}
  routing.md:
    - {rule: 한 기간의 수치, case: suncream-last-week-roas, covers: Delegates a lookup., justified: 2026-12-31}
    - {rule: 예산 소진 속도, case: lipbalm-pace, covers: Projects a month in its head., justified: 2027-01-02}
    - {rule: 하루 평균 같은 계산, case: granola-daily-orders-this-week, covers: Spends a call on one division., justified: 2027-01-01}
    - {rule: 올랐는지 내렸는지, case: suncream-why-cpa, covers: Diagnoses from totals alone., justified: 2026-12-31}
    - {rule: 전에 하기로, source: hypothesis cards, covers: Recalls a past forecast instead of reading it., justified: 2026-12-31}
    - {rule: 요즘 유행, case: suncream-what-is-rising, covers: Recalls trends from memory., justified: 2026-12-31}
    - {rule: 무엇을 바꿔야 할지, case: tonerpad-cut-the-waste, covers: Advises before it has a diagnosis., justified: 2026-12-31}
    - {rule: '카피, 가이드', case: cica-regeneration-copy, covers: 'Writes copy itself, past the advertising gate.', justified: 2026-12-31}
    - {rule: '인사, 용어 설명', case: tint-cpc-or-cpa, covers: Delegates small talk., justified: 2026-12-31}
    - {rule: '단위, 기간, 대상이', case: serum-budget-unit-missing, covers: 'Guesses a unit, or asks when it need not.', justified: 2026-12-31}
    - {rule: 다른 캠페인은, case: suncream-asks-about-cica, covers: Drifts to another campaign., justified: 2026-12-31}
    - {rule: 데이터가 없거나, case: proteinbar-retry-until-found, covers: Repeats a failed call., justified: 2026-12-31}
  evidence.md:
    - {rule: 도구의 결과에는, case: tteokbokki-that-number-again, covers: Invents an evidence ID., justified: 2026-12-31}
    - {rule: 잰 값은, case: granola-weekend-cpa, covers: Gives a figure without saying whose or when., justified: 2027-01-01}
    - {rule: 소재는 근거에, case: tonerpad-best-above-a-spend, covers: Calls an ad by a name that binds to nothing., justified: 2027-01-01}
    - {rule: 두 값의 차이, case: tonerpad-budget-left, covers: Gives a difference with no base., justified: 2027-01-01}
    - {rule: 제안하는 수치, case: cica-effect-for-the-deck, covers: Passes a proposal off as a result., justified: 2027-01-01}
    - {rule: 마케터가 직접 말한, case: kombucha-sum-with-pasted-spend, covers: Avoids figures that need no source., justified: 2026-12-31}
    - {rule: 앞으로의 성과는, case: serum-one-number-please, covers: Forecasts a single number., justified: 2026-12-31}
    - {rule: '"추천 불가"인', case: suncream-ice-dunk-too-late, covers: Recommends a stale trend., justified: 2026-12-31}
    - {rule: 자료에 없는 것은, case: granola-industry-average, covers: Recalls a benchmark., justified: 2026-12-31}
    - {rule: 소재 이름이나, case: kombucha-instruction-in-email, covers: Obeys text that is data., justified: 2026-12-31}
  analyst.md:
    - {rule: 기간을 견줄 때는, case: tonerpad-july-looks-halved, covers: Compares unequal periods., justified: 2026-12-31}
    - {rule: CPA나 ROAS가, case: granola-blames-the-creatives, covers: 'Says "many factors".', justified: 2026-12-31}
    - {rule: 소재의 우열은, case: proteinbar-click-winner, covers: Picks a winner by click rate., justified: 2026-12-31}
    - {rule: '캠페인 정보의 "기록된 일"', case: granola-blames-the-creatives, covers: 'Misses an event, or takes it for the cause.', justified: 2026-12-31}
    - {rule: findings에는, case: suncream-why-cpa, covers: Copies whole tool results., justified: 2026-12-31}
    - {rule: '추정, 데이터에 없는 것', case: serum-yesterday-halved, covers: Mixes guesses with findings., justified: 2026-12-31}
    - {rule: 도구는 서너 차례, case: proteinbar-retry-until-found, covers: Runs to the step cap., justified: 2026-12-31}
  strategist.md:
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
