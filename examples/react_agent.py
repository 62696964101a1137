"""Inspect's react agent, on the model that --model names."""

from inspect_ai.agent import react, run

import pallye


async def answer(request: pallye.AgentRequest) -> str:
    state = await run(react(prompt=None, tools=[pallye.world_tools()], submit=False), request.messages)
    return state.output.completion
