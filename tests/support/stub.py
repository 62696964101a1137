"""A chat-completions endpoint on loopback whose replies a test scripts."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Status:
    code: int
    message: str = "the stub was told to fail"
    kind: str | None = None
    retry_after: float | None = None


@dataclass
class CutOff:
    text: str
    reason: str = "length"


class Request:
    def __init__(self, body):
        self.body = body
        self.model = body["model"]
        self.messages = body["messages"]
        self.tools = [tool["function"]["name"] for tool in body.get("tools", [])]
        self.text = json.dumps(body, ensure_ascii=False)

    @property
    def question(self):
        said = next(message["content"] for message in reversed(self.messages) if message["role"] == "user")
        return said if isinstance(said, str) else said[0]["text"]

    @property
    def after_tool(self):
        return self.messages[-1]["role"] == "tool"

    @property
    def exhibit(self):
        return json.loads(self.question)


def _completion(reply, version="stub"):
    """A string is plain text, and a dict is `tool: arguments`."""
    message, finish = {"role": "assistant", "content": reply}, "stop"
    if isinstance(reply, CutOff):
        message["content"], finish = reply.text, reply.reason
    elif isinstance(reply, dict):
        calls = [
            {"id": f"call_{name}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
            for name, arguments in reply.items()
        ]
        message, finish = {"role": "assistant", "content": None, "tool_calls": calls}, "tool_calls"
    return {
        "id": "stub",
        "object": "chat.completion",
        "created": 0,
        "model": version,
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
    }


class Stub(ThreadingHTTPServer):
    """`models` maps a name to a function from request to reply or raw bytes. Use it as openai-api/stub/NAME."""

    request_queue_size = 128

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.models, self.requests, self.pings = {}, [], []
        self.version, self.pong = "stub", lambda request: "pong"
        self.unknown = Status(404, "no such model")
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def serve(self, name, respond):
        self.models[name] = respond
        return f"openai-api/stub/{name}"

    def handle_error(self, request, client_address):
        """A client that has timed out and gone is part of several tests."""


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        request = Request(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        if request.question == "ping" and request.model in self.server.models:
            self.server.pings.append(request)
            reply = self.server.pong(request)
        else:
            self.server.requests.append(request)
            reply = self.server.models.get(request.model, lambda _: self.server.unknown)(request)
        failed = isinstance(reply, Status)
        error = {"error": {"message": reply.message, "code": reply.kind}} if failed else None
        body = (
            reply if isinstance(reply, bytes) else json.dumps(error or _completion(reply, self.server.version)).encode()
        )
        self.send_response(reply.code if failed else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("x-should-retry", "false")
        if failed and reply.retry_after is not None:
            self.send_header("Retry-After", str(reply.retry_after))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
