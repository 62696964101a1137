import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from PIL import Image, ImageChops

from pallye_agent.checks.decks.checks import contrast
from pallye_agent.checks.decks.deck import Layout, Slide

TEXTS = {"intro": "겨울 보습, 이렇게", "body": "씻고 나서 물기가 남았을 때 바르세요", "close": "프로필에서 만나요"}


@pytest.fixture
def check(tmp_path, monkeypatch, pallye):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (300, 200), "teal").save("photo.png")

    def run(body=None, *options, **deck):
        slides = [
            {"role": role, "text": text, "font_pt": 40, "color": "#222", "background": "#FFFFFF"}
            for role, text in TEXTS.items()
        ]
        slides[1] |= body or {}
        (tmp_path / "deck.json").write_text(json.dumps({"slides": slides} | deck, indent=1))
        result = pallye("check", "deck.json", "--json", *options)
        return (result.code, [finding["rule"] for finding in result.json["findings"]] if result.out else result.err)

    return run


@pytest.mark.parametrize(
    ("body", "deck", "rules"),
    [
        ({}, {"keywords": ["겨울보습"]}, []),
        ({"font_pt": 24, "color": "#767676", "image": "photo.png", "alt": "크림 통"}, {}, []),
        ({"font_pt": 23.5}, {}, ["font_size"]),
        ({"color": "#777777"}, {}, ["contrast"]),
        ({"font_pt": 170}, {}, ["margin"]),
        ({"text": "가" * 40, "margin": 0.01}, {}, ["margin"]),
        ({"text": "촉촉 " * 50}, {}, ["characters"]),
        ({"text": " "}, {}, ["characters"]),
        ({"text": "촉촉해요 💧"}, {}, ["glyphs"]),
        ({"role": "close"}, {}, ["structure"]),
        ({"image": "photo.png"}, {}, ["alt_text"]),
        ({"text": "피부\n재생 크림"}, {}, ["advertising"]),
        ({}, {"sponsored": True}, ["advertising"]),
        ({}, {"keywords": ["세라마이드"]}, ["keywords"]),
        (
            {},
            {
                "slides": [
                    {"role": r, "text": "가", "color": f"#00{n}"}
                    for n, r in enumerate(["intro", "body", "body", "close"])
                ]
            },
            ["consistent_colors"],
        ),
    ],
)
def test_each_rule_fails_alone(check, body, deck, rules):
    assert check(body, **deck) == (int(bool(rules)), rules)


def test_contrast_is_wcags():
    assert [round(contrast(Slide(role="body", text="", color=c)), 2) for c in ("black", "#767676", "white")] == [
        21,
        4.54,
        1,
    ]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"font": "gone.ttf"}, "gone.ttf"),
        ({"image": "deck.json"}, "unreadable"),
        ({"color": "빨강"}, "slides.1.color"),
        ({"text": "💧"}, "cannot draw"),
    ],
)
def test_what_cannot_be_drawn_is_an_error_and_never_boxes(check, tmp_path, body, cause):
    code, message = check(body, "--render", "out")
    assert code == 2 and cause in message and not (tmp_path / "out").exists()


def test_the_measured_margin_is_the_one_in_the_pixels(check):
    body = {"text": "가나다라마바사 " * 8, "font_pt": 50}
    check(body, "--render", "out")
    image = Image.open("out/slide-02.png")
    left, top, right, bottom = ImageChops.invert(image).getbbox()
    assert image.size == (1080, 1080)
    assert min(left, top, 1080 - right, 1080 - bottom) == pytest.approx(
        1080 * Layout.of(Slide(role="body", **body)).margin, abs=6
    )


def test_links_are_opened_only_when_asked_and_private_ones_only_when_allowed(check):
    class Pages(BaseHTTPRequestHandler):
        def do_GET(self):
            seen.append(self.path)
            self.send_response({"/live": 200, "/moved": 302, "/loop": 302}.get(self.path, 404))
            self.send_header("location", "/live" if self.path == "/moved" else "/loop")
            self.end_headers()

    seen, server = [], HTTPServer(("127.0.0.1", 0), Pages)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    site = f"http://localhost:{server.server_port}"
    assert [check({"link": f"{site}/live"}, *options)[1] for options in ([], ["--links"])] + seen == [[], ["link"]]
    links = (f"{site}/moved", f"{site}/gone", f"{site}/loop", "file:///deck.json")
    assert [check({"link": link}, "--links", "--allow-private")[0] for link in links] == [0, 1, 1, 1]
    server.shutdown()
    server.server_close()
