"""An agent with no model. Whatever it is asked, it gives last week's ROAS."""

from datetime import timedelta

import pallye


def answer(request: pallye.AgentRequest) -> pallye.Reply:
    sunday = request.today - timedelta(request.today.weekday() + 1)
    week = request.tools.get_metrics(start=sunday - timedelta(6), end=sunday)
    roas = next((fact.value for fact in week.facts if fact.metric == "roas"), None)
    text = "지난주 ROAS는 자료가 없습니다." if roas is None else f"지난주 ROAS는 {roas:.1%}입니다 [{week.id}]."
    return pallye.Reply(text=text, model_calls=0)
