"""The size of a request, for estimating its tokens."""

import json
from collections.abc import Sequence

from inspect_ai.model import ChatMessage, ChatMessageAssistant
from inspect_ai.tool import ToolInfo


def bytes_in(messages: Sequence[ChatMessage], tools: Sequence[ToolInfo] = ()) -> int:
    """Bytes, since a Korean character takes three of them and about as many more tokens than a letter does."""
    texts = [message.text for message in messages] + [tool.model_dump_json(exclude_none=True) for tool in tools]
    calls = (
        call for message in messages if isinstance(message, ChatMessageAssistant) for call in message.tool_calls or ()
    )
    texts += (json.dumps(call.arguments, ensure_ascii=False) for call in calls)
    return sum(len(text.encode(errors="replace")) for text in texts)
