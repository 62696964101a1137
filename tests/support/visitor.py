"""A user of the consultant's page, over HTTP."""

import html
import re
import time

import pytest
from fastapi.testclient import TestClient


def words(page, part="content"):
    """The text from the element with this ID to the end of its section."""
    inside = re.search(rf'id="{part}"[^>]*>(.*?)</{"main" if part == "content" else "section"}>', page, re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", inside[1])).split()) if inside else ""


def eventually(read):
    for _ in range(600):
        if found := read():
            return found
        time.sleep(0.05)
    pytest.fail("it never came")


class Visitor(TestClient):
    def page(self, view="today", **place):
        response = self.get("/", params={"room": "spring", "view": view} | place)
        assert response.status_code == 200, response.text
        return response.text

    def start_asking(self, text, room="spring", conversation=""):
        asked = self.post(f"/rooms/{room}/ask", json={"text": text, "conversation": conversation}).json()
        self.place, self.pending = {"room": room, "conversation": asked["conversation"]}, asked["pending"]
        return f"/rooms/{room}/conversations/{self.place['conversation']}"

    def ask(self, text, room="spring", conversation=""):
        self.get(self.start_asking(text, room, conversation) + "/relay")
        return self.page(**self.place)

    def press(self, page, ending, **body):
        return self.post("/" + re.search(rf'data-post="([^"]*{ending})"', page)[1], json=body)

    def change(self, path, **fields):
        """Save a form's fields, each given as (what it held, what it should)."""
        sides = {side: {name: pair[n] for name, pair in fields.items()} for n, side in enumerate(("before", "after"))}
        return self.post(f"/rooms/spring/{path}", json=sides)

    def upload(self, content, room="spring", name="보고서.csv", **options):
        return self.post("/upload", params={"room": room, "name": name} | options, content=content.encode("cp949"))
