"""A model that plays the golden cases' good scripts, and knows where it is from the request alone."""

import json
import re

from pydantic_core import to_jsonable_python

from pallye.suite.suite import load_suite
from pallye_agent.workspace.layout import Workspace
from support.stub import Status
from support.suites import grade

# Three sentences, since the length of a judge's reason is most of a run's output.
_REASON = (
    "답에 나온 수치는 모두 인용한 근거의 값과 같고, 기간과 대상도 질문과 맞습니다. "
    "데이터로 확인한 것과 추정을 나누어 적었습니다. 마케터가 그대로 보고에 옮겨도 틀린 말이 없습니다."
)
_HANDOFFS = {"answer", "report", "deliver"}
# By a tool that no role before it has.
_ROLES = {
    "remember": "memory",
    "answer": "consultant",
    "deliver": "writer",
    "search_knowledge": "strategist",
    "report": "analyst",
}


def _calls(reply):
    groups = [] if isinstance(reply, str) else reply if isinstance(reply, list) else [reply]
    return [call for group in groups for call in group.items()]


def _runs(case, role):
    """The role's replies, split after each hand-off."""
    runs = [[]]
    for reply in to_jsonable_python(case.good.get(role, [])):
        runs[-1].append(reply)
        if any(name in _HANDOFFS for name, _ in _calls(reply)):
            runs.append([])
    return [run for run in runs if run] or [[""]]


def _said(messages, role):
    return [message["content"] for message in messages if message["role"] == role]


def _consultant(case, messages):
    """The number of the run that these messages belong to and the message that began it, if the case has them."""
    asked = [number for number, message in enumerate(messages) if message["role"] == "user"]
    turns = [number for number, turn in zip(asked, case.turns, strict=False) if messages[number]["content"] == turn]
    # What follows the turns is a tool's result or a gate's feedback, and both come after a reply of this turn.
    if not turns or turns != asked[: len(turns)]:
        return None
    return len(turns) - 1, turns[-1]


def _specialist(case, role, messages):
    start = next(number for number, message in enumerate(messages) if message["role"] == "user")
    assignments = [
        f"## 마케터의 말\n\n{turn}\n\n## 맡은 일\n\n{arguments['request']}\n"
        for turn, run in zip(case.turns, _runs(case, "consultant"), strict=False)
        for reply in run
        for name, arguments in _calls(reply)
        if name == f"ask_{role}"
    ]
    brief = messages[start]["content"] + "\n"
    return next(((number, start) for number, each in enumerate(assignments) if each in brief), None)


def _reply(cases, role, request):
    messages = request.messages
    if role == "memory":
        said = json.loads(_said(messages, "user")[0])["said"]
        return next((_runs(case, role)[0][0] for case in cases if case.earlier == said), None)
    campaign = re.search(r"캠페인 ID: (\S+)", "\n".join(_said(messages, "system")))[1]
    places = [
        (place, case)
        for case in cases
        if case.campaign == campaign
        and (place := _consultant(case, messages) if role == "consultant" else _specialist(case, role, messages))
    ]
    if not places:
        return None
    (number, start), case = max(places, key=lambda found: found[0])
    runs = _runs(case, role)
    run = runs[min(number, len(runs) - 1)]
    return run[min(len(_said(messages[start:], "assistant")), len(run) - 1)]


def good_scripts(root):
    """A `respond` for the workspace at `root`. As a judge it gives 5, and it also takes tools given as JSON."""
    cases = [case for case in load_suite(Workspace(root)).cases if case.good]

    def respond(request):
        system = "\n".join(_said(request.messages, "system"))
        as_json = not request.tools and '{"calls":' in system
        tools = re.findall(r"^- (\w+): ", system, re.MULTILINE) if as_json else request.tools
        if not tools:
            return grade(5, _REASON)
        role = next(role for tool, role in _ROLES.items() if tool in tools)
        if (reply := _reply(cases, role, request)) is None:
            return Status(400, f"no case has this request to the {role}")
        if as_json and (calls := _calls(reply)):
            listed = [{"tool": name, "arguments": arguments} for name, arguments in calls]
            return json.dumps({"calls": listed}, ensure_ascii=False)
        return reply

    return respond
