"""Answers that pass every gate, each with figures of its own so that no cache helps."""

from random import Random
from typing import Any


def with_facts(number: int, characters: int) -> dict[str, Any]:
    """Three ads and the campaign over two weeks, with values, changes and shares to bind."""
    random, ads = Random(number), ["리뷰 모음", "250502_돈아껴_영상", "성분 카드"]
    answer, evidence = "", []
    for name, (start, end) in {"m1": ("2026-05-04", "2026-05-10"), "m2": ("2026-05-11", "2026-05-17")}.items():
        rows = {ad: (random.randrange(10**6, 10**7), random.randrange(50, 900)) for ad in ads}
        facts = [
            {"metric": metric, "value": value, "unit": unit, "subject": subject, "start": start, "end": end}
            for subject, (spend, orders) in (rows | {None: tuple(map(sum, zip(*rows.values(), strict=True)))}).items()
            for metric, value, unit in (
                ("spend", spend, "KRW"),
                ("conversions", orders, "count"),
                ("cpa", spend / orders, "KRW"),
            )
        ]
        evidence.append({"id": name, "facts": facts})
    before, after = ({(f["subject"], f["metric"]): f["value"] for f in item["facts"]} for item in evidence)
    while len(answer) < characters:
        ad = random.choice(ads)
        old, new = before[ad, "cpa"], after[ad, "cpa"]
        answer += (
            f"지난주 {ad}의 광고비는 {after[ad, 'spend']:,}원으로 "
            f"전체의 {after[ad, 'spend'] / after[None, 'spend']:.1%}입니다 [m2]. "
            f"CPA는 {old:,.0f}원에서 {new:,.0f}원으로 "
            f"{abs(new / old - 1):.1%} {'올랐' if new > old else '내렸'}습니다 [m1][m2]. "
            "예산을 올리기 전에 새 소재부터 시험해 보세요.\n"
        )
    return {"id": number, "question": "지난주 성과 어때?", "answer": answer, "evidence": evidence}


def recorded(number: int, characters: int) -> dict[str, Any]:
    random, answer, evidence = Random(number), "", []
    while len(answer) < characters:
        name, spend, orders = f"m{len(evidence) + 1}", random.randrange(10**6, 10**7), random.randrange(50, 900)
        roas, ctr = f"{random.uniform(90, 400):.1f}%", f"{random.uniform(0.5, 3):.2f}%"
        evidence.append({"id": name, "text": f"광고비 {spend:,}원\n전환 {orders}건\nROAS {roas}\nCTR {ctr}"})
        answer += (
            f"지난주 광고비는 {spend:,}원이고 전환은 {orders}건, ROAS는 {roas}입니다 [{name}]. "
            f"클릭률은 {ctr}로 앞선 주와 비슷합니다 [{name}]. 예산을 올리기 전에 새 소재부터 시험해 보세요.\n"
        )
    return {"id": number, "question": "지난주 성과 어때?", "answer": answer, "evidence": evidence}
