"""Keep the replies in a run's Inspect logs as a recording, which `--model recorded/NAME` plays.

python scripts/make_recording.py NAME "Who wrote the replies, and under which prompts." LOG...
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from inspect_ai.event import ModelEvent
from inspect_ai.log import EvalSample, read_eval_log_samples

from pallye.suite.case import Recording, ScriptedReply
from pallye_agent.workspace.files import write_text
from pallye_agent.workspace.layout import Workspace


def replies(sample: EvalSample) -> Iterator[tuple[str, ScriptedReply]]:
    for event in sample.events:
        if isinstance(event, ModelEvent) and event.role and event.role != "judge" and not event.error:
            calls = [{call.function: call.arguments} for call in event.output.message.tool_calls or ()]
            part = "memory" if any(tool.name == "remember" for tool in event.tools) else event.role
            yield part, calls[0] if len(calls) == 1 else calls or event.output.completion


if __name__ == "__main__":
    name, about, *logs = sys.argv[1:]
    cases: dict[str, dict[str, list[ScriptedReply]]] = {}
    for sample in (each for log in logs for each in read_eval_log_samples(Path(log), resolve_attachments=True)):
        script = cases[str(sample.id)] = {}
        for part, reply in replies(sample):
            script.setdefault(part, []).append(reply)
    recording = Recording.model_validate({"format": 1, "about": about, "cases": dict(sorted(cases.items()))})
    text = recording.model_dump_json()
    for case in cases:
        text = text.replace(f'"{case}":{{', f'\n"{case}":{{')
    write_text(Workspace.open().recordings / f"{name}.json", text + "\n")
