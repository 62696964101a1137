"""An agent behind HTTP. Its service replies with {"calls": [{name, arguments}]}, or with the fields of a Reply."""

import os
from typing import Any

import urllib3

import pallye


def answer(request: pallye.AgentRequest) -> Any:
    history, results = [past.model_dump() for past in request.history], list[str]()
    asked = {"instructions": request.instructions, "history": history, "question": request.question}
    for _ in range(request.max_steps):
        body = asked | {"tools": request.tools.schemas(), "results": results}
        reply = urllib3.request("POST", os.environ["AGENT_ENDPOINT"], json=body, timeout=120).json()
        if "calls" not in reply:
            return reply
        results += [request.tools.run(call["name"], call["arguments"]) for call in reply["calls"]]
    return ""
