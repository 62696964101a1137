"""Play a workspace's good scripts, and print each question's requests' sizes as JSON. It also runs on release 0.1.0."""

import asyncio
import json
from pathlib import Path
from typing import Any

from inspect_ai.model import ChatMessage, ModelOutput, messages_to_openai
from inspect_ai.tool import ToolInfo

import pallye._registry  # noqa: F401
from pallye.suite.suite import load_suite
from pallye.tasks import scripted, solver
from pallye_agent.workspace.layout import Workspace


async def characters(messages: list[ChatMessage], tools: list[ToolInfo]) -> int:
    """The length of a chat-completions request's `messages` and `tools`, as JSON with no spaces or escapes."""
    sent: list[Any] = list(await messages_to_openai(messages))
    for call in (call["function"] for message in sent for call in message.get("tool_calls") or ()):
        call["arguments"] = json.dumps(json.loads(call["arguments"]), ensure_ascii=False)
    described = [{"type": "function", "function": tool.model_dump(exclude_none=True)} for tool in tools]
    return sum(len(json.dumps(part, ensure_ascii=False, separators=(",", ":"))) for part in (sent, described))


async def main() -> None:
    workspace, sizes, questions = Workspace(Path.cwd()), list[tuple[int, int]](), []
    suite, agent, generate = load_suite(workspace), solver.Agent.load(workspace), scripted.Scripted.generate

    async def measured(model: Any, input: list[ChatMessage], tools: list[ToolInfo], **more: Any) -> ModelOutput:
        # The memory role reads a conversation after it has ended, so it is no part of a question.
        if tools[-1].name != "remember":
            # The system message's first two parts are the prompt and the room. Any others are evidence.
            parts = input[0].content
            bare = input[0].model_copy(update={"content": parts if isinstance(parts, str) else parts[:2]})
            sizes.append((await characters(input, tools), await characters([bare, *input[1:]], tools)))
        return await generate(model, input, tools, **more)

    scripted.Scripted.generate = measured
    roles = [[*agent.roles, "memory"]] if hasattr(agent, "roles") else []
    for case in suite.cases:
        records = await solver.play(case, suite, agent.using(scripted.scripted_models(case.good, *roles)))
        for number, record in enumerate(records):
            if record.fallback:
                raise RuntimeError(f"{case.id}: the script fell back: {record.fallback}")
            own = [sizes.pop(0) for _ in range(record.usage.calls)]
            about = {"case": case.id, "turn": number, "delegated": any(s.name.startswith("ask_") for s in record.steps)}
            questions.append(about | {"requests": [whole for whole, _ in own], "first_without_evidence": own[0][1]})
    print(json.dumps(questions))


if __name__ == "__main__":
    asyncio.run(main())
