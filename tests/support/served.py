"""Running one of pallye's servers as a process of its own."""

import json
import socket
import subprocess
import sys

from support.consultant import consultant, lenient_judge


def free_port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


class Served:
    def __init__(self, *arguments):
        command = [sys.executable, "-m", "pallye", *map(str, arguments), "--json"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        self.said = json.loads(self.process.stdout.readline())

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class ChatServer:
    """`pallye serve` on scripted models. Starting it again kills it first, and keeps its port."""

    def __init__(self, stub):
        self.port, self.served = free_port(), None
        self._models = ("--model", stub.serve("m", consultant), "--judge", stub.serve("j", lenient_judge))

    def start(self, *options, today="2026-03-23"):
        """Returns the link of 마케터."""
        self.kill()
        own = ("--preview", "--user", "마케터", "--port", self.port, "--today", today)
        self.served = Served("serve", *self._models, *own, *options)
        return self.served.said["links"]["마케터"]

    def kill(self):
        if self.served:
            self.served.kill()
            self.served = None


def converse(client, room, text, conversation=""):
    """Ask, wait for the answer, and return where it is."""
    place = client.post(f"rooms/{room}/ask", json={"text": text, "conversation": conversation}).json()
    client.get(f"rooms/{room}/conversations/{place['conversation']}/relay")
    return {"room": room, "conversation": place["conversation"]}
