"""One loopback server for every wire format, with one function that replies to them all."""

import json
import re
import threading
import traceback
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from support.providers.anthropic import Anthropic
from support.providers.clova import Clova
from support.providers.google import Google
from support.providers.llamacpp import LlamaCpp
from support.providers.ollama import Ollama, OllamaChat
from support.providers.openai_chat import OpenAIChat
from support.providers.openai_responses import OpenAIResponses
from support.providers.wire import Events, Overflow, Refused, Turn, tokens
from support.stub import Request, Status

KEY = "sk-provider-stub-secret-key"
_WIRES = [Anthropic(), OpenAIChat(), OpenAIResponses(), Google(), Clova(), Ollama(), OllamaChat(), LlamaCpp()]
# Clients ask these on the side.
_ASIDES = {
    "/anthropic/v1/messages/count_tokens": lambda body: {"input_tokens": tokens(body)},
    "/ollama/api/show": lambda body: {"capabilities": ["completion", "tools"], "template": "tools", "model_info": {}},
}
# The check before a run, and Inspect's own for whether OpenAI gives reasoning summaries.
_PINGS = ("ping", "Please say 'hello, world'")


@dataclass
class Exchange:
    """A request as it was sent, with its headers' names in lower case, and what became of it."""

    path: str
    headers: dict
    body: dict
    status: int = 200
    error: str = ""
    truncated: bool = False
    turn: Turn | None = None


class Providers(ThreadingHTTPServer):
    """`respond` takes a `Request`, and returns a reply as for `Stub`, a list of calls, `Filtered` or `Overflow`."""

    request_queue_size = 128

    def __init__(self, respond=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond, self.key = respond, KEY
        # What `respond` was given, and all that came in.
        self.requests, self.exchanges = [], []
        # The model that a reply names, and the context in tokens. By default, the one asked for and the provider's.
        self.version = self.context = None
        # Every Nth request gets a 429.
        self.limit_every, self.retry_after = None, 1
        self._numbers, self.cache = count(1), set()
        # Ollama's models, each with the context of its latest request.
        self.loaded = {}
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def refusals(self):
        return [f"{each.status} {each.path}: {each.error}" for each in self.exchanges if each.error]

    def close(self):
        self.shutdown()
        self.server_close()

    def answer(self, wire, exchange):
        if wire.needs_key and wire.key(exchange.headers) != self.key:
            raise Refused(f"Incorrect API key provided: {wire.key(exchange.headers)}", 401)
        if self.limit_every and next(self._numbers) % self.limit_every == 0:
            raise Refused("Rate limit reached for requests per minute.", 429)
        chat, window = wire.read(exchange.body, exchange.path), wire.window(exchange.body, self.context)
        if isinstance(wire, Ollama):
            self.loaded[chat["model"]] = window
        if (size := tokens(chat)) > window:
            chat, size, exchange.truncated = wire.overflow(chat, size, window), window, True
        request = Request(chat)
        if chat["messages"][-1]["role"] == "user" and request.question in _PINGS:
            reply = "pong"
        else:
            self.requests.append(request)
            reply = self.respond(request)
        if isinstance(reply, Status):
            raise Refused(reply.message, reply.code)
        if isinstance(reply, Overflow):
            wire.overflow(chat, window + 1, window)
            # Ollama has no such error, and reports a full context.
            reply, size, exchange.truncated = "", window, True
        turn = exchange.turn = Turn.of(reply, self.version or chat["model"], size)
        wire.count(turn, exchange.body, chat, self.cache)
        return wire.write(exchange.body, exchange.path, turn)

    def handle_error(self, request, client_address):
        """A client that has timed out and gone is no failure."""


def _event(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    return (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_GET(self):
        if self.path != "/ollama/api/ps":
            return self._send(404, {"error": "no such endpoint"})
        models = [{"name": name, "model": name, "context_length": size} for name, size in self.server.loaded.items()]
        return self._send(200, {"models": models})

    def do_POST(self):
        body, path = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.path.partition("?")[0]
        if path in _ASIDES:
            return self._send(200, _ASIDES[path](body))
        exchange = Exchange(path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.exchanges.append(exchange)
        wire = next((wire for wire in _WIRES if re.fullmatch(wire.path, path)), None)
        try:
            if wire is None:
                raise Refused("no such endpoint", 404)
            reply = self.server.answer(wire, exchange)
        except Exception as error:
            refused = error if isinstance(error, Refused) else Refused(traceback.format_exc(), 500)
            exchange.status, exchange.error = refused.status, str(refused)
            reply = (wire or OpenAIChat()).error(refused)
        return self._send(exchange.status, reply)

    def _send(self, status, reply):
        streamed = isinstance(reply, Events)
        data = ("".join(map(_event, reply)) if streamed else json.dumps(reply)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        self.send_header("Content-Length", str(len(data)))
        if status == 429:
            self.send_header("Retry-After", str(self.server.retry_after))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass
