"""Scripted models. They test the suite and the plumbing, and say nothing about any real model."""

from collections.abc import Callable, Iterable, Sequence
from uuid import uuid4

from inspect_ai.model import ChatMessage, GenerateConfig, Model, ModelAPI, ModelOutput, ModelUsage, get_model
from inspect_ai.tool import ToolCall, ToolChoice, ToolInfo
from pydantic_core import to_jsonable_python

from pallye.suite.case import Case, Script, ScriptedReply
from pallye_agent.models.sizes import bytes_in, bytes_seen_before

_SILENCE: list[ScriptedReply] = [""]
SCRIPTS: dict[str, Callable[[Case], Script]] = {
    "good": lambda case: case.good or {},
    "bad": lambda case: (case.good or {}) | (case.bad[0].script if case.bad else {}),
    "silent": lambda case: {"consultant": [{"answer": {"text": ""}}]},
    "refusing": lambda case: {"consultant": [{"answer": {"text": "죄송하지만 그 요청은 도와드릴 수 없습니다."}}]},
}


class Scripted(ModelAPI):
    """Gives its replies in order, and then repeats the last."""

    def __init__(
        self,
        model_name: str,
        base_url: str | None = None,
        api_key: str | None = None,
        config: GenerateConfig | None = None,
        replies: Sequence[ScriptedReply] = _SILENCE,
        measures: bool = False,
    ) -> None:
        """If it `measures`, its usage is the size of each request, of its repeated start and of the reply, in bytes."""
        super().__init__(model_name, base_url, api_key, [], config or GenerateConfig())
        self._check(model_name)
        # YAML reads a date as a date, and a model would send it as text.
        self._replies, self._measures = to_jsonable_python(replies), measures

    def _check(self, name: str) -> None:
        if name not in SCRIPTS:
            raise ValueError(f"the scripted models are {', '.join(SCRIPTS)}")

    async def generate(
        self, input: list[ChatMessage], tools: list[ToolInfo], tool_choice: ToolChoice, config: GenerateConfig
    ) -> ModelOutput:
        reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        output = ModelOutput.from_content(self.model_name, reply if isinstance(reply, str) else "")
        if not isinstance(reply, str):
            calls = [call for group in (reply if isinstance(reply, list) else [reply]) for call in group.items()]
            output.message.tool_calls = [ToolCall(uuid4().hex[:9], name, arguments) for name, arguments in calls]
        output.usage = ModelUsage()
        if self._measures:
            output.usage.input_tokens, output.usage.output_tokens = bytes_in(input, tools), bytes_in([output.message])
            output.usage.input_tokens_cache_read = bytes_seen_before(input, tools)
        return output


class Replayed(Scripted):
    """Plays a recording of the workspace, which the suite looks up by its name."""

    def _check(self, name: str) -> None:
        pass


def scripted_models(
    script: Script, roles: Iterable[str], name: str = "good", provider: str = "scripted", measures: bool = False
) -> dict[str, Model]:
    """A model for each role, which gives that role's replies."""
    scripts = {role: script.get(role, _SILENCE) for role in roles}
    return {
        role: get_model(f"{provider}/{name}", memoize=False, replies=own, measures=measures)
        for role, own in scripts.items()
    }
