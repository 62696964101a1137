"""Answers that pass every gate, each with figures of its own so that no cache helps."""

from random import Random
from typing import Any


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
