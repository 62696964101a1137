"""The size of a request, for estimating its tokens."""

import json
from collections.abc import Sequence

from inspect_ai.model import ChatMessage, ChatMessageAssistant
from inspect_ai.tool import ToolInfo

# Providers cache no prefix under about 1,024 tokens.
_LEAST_CACHED = 4096


def bytes_in(messages: Sequence[ChatMessage], tools: Sequence[ToolInfo] = ()) -> int:
    """Bytes, since a Korean character takes three of them and about as many more tokens than a letter does."""
    texts = [message.text for message in messages] + [tool.model_dump_json(exclude_none=True) for tool in tools]
    calls = (
        call for message in messages if isinstance(message, ChatMessageAssistant) for call in message.tool_calls or ()
    )
    texts += (json.dumps(call.arguments, ensure_ascii=False) for call in calls)
    return sum(len(text.encode(errors="replace")) for text in texts)


def bytes_seen_before(messages: Sequence[ChatMessage], tools: Sequence[ToolInfo] = ()) -> int:
    """The size of a request's start that an earlier one had too: the role's last request, or else its prompt."""
    replies = [place for place, message in enumerate(messages) if message.role == "assistant" and message.tool_calls]
    size = bytes_in(messages[: replies[-1] if replies else 1], tools)
    return size if size >= _LEAST_CACHED else 0
