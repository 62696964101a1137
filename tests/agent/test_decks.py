import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from PIL import Image, ImageChops

from pallye_agent.checks.decks.checks import check_deck
from pallye_agent.checks.decks.colours import contrast
from pallye_agent.checks.decks.deck import Deck, Slide
from pallye_agent.checks.decks.design import Design, design_deck
from pallye_agent.checks.decks.drawing import least_contrast
from pallye_agent.checks.decks.layouts import lay_out
from pallye_agent.contracts.deliverables import Brand, CardNews
from pallye_agent.workspace.layout import Workspace
from support.suites import ROOT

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
        ({"layout": "point", "body": "한 줄 더", "body_pt": 20}, {}, ["font_size"]),
        ({"layout": "split", "image": "photo.png", "alt": "통", "body": "줄\n" * 4}, {}, ["margin"]),
        ({"layout": "card", "body": "아토피에도 좋아요"}, {"ratio": "4:5"}, ["advertising"]),
        ({}, {"caption": "아토피에도 좋아요"}, ["advertising"]),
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
    assert [round(contrast(colour, "white"), 2) for colour in ("black", "#767676", "white")] == [21, 4.54, 1]


@pytest.mark.parametrize(
    ("bright", "shade", "rules"),
    [((0, 0, 1080, 400), 0, []), ((0, 800, 300, 1080), 0, ["contrast"]), ((0, 800, 300, 1080), 0.7, [])],
)
def test_contrast_over_a_photo_is_that_of_the_pixels_behind_the_letters(check, bright, shade, rules):
    photo = Image.new("RGB", (1080, 1080), "#102030")
    photo.paste("white", bright)
    photo.save("scene.png")
    colours = {"color": "white", "background": "black"}
    assert check(colours | {"layout": "photo", "image": "scene.png", "alt": "통", "shade": shade})[1] == rules


def test_the_measured_contrast_is_the_one_in_the_drawn_file(check):
    Image.new("RGB", (50, 50), "#C8C8C8").save("grey.png")
    body = {"layout": "photo", "image": "grey.png", "alt": "통", "color": "white", "background": "black", "shade": 0.3}
    check(body, "--render", "out", ratio="4:5")
    image = Image.open("out/slide-02.png")
    behind = "#{:02X}{:02X}{:02X}".format(*image.getpixel((20, 1230)))
    measured = least_contrast(lay_out(Deck(slides=[Slide(role="body", text="가", **body)], ratio="4:5"), 1))
    assert image.size == (1080, 1350) and measured == pytest.approx(contrast("white", behind)) and measured < 4.5


@pytest.mark.parametrize("colour", ["#F6B8C4", "#777777", pytest.param("#FF5A36", marks=pytest.mark.slow), "#102030"])
def test_the_longest_text_can_be_read_in_every_layout_whatever_the_brands_colour(tmp_path, colour):
    Image.effect_noise((60, 60), 200).save(tmp_path / "noise.png")
    layouts = ["cover", "photo", "split", "point", "card", "closing"]
    words = {
        "text": "씻고 나서 물기가 남았을 때 얇게 두 번 바르세요",
        "body": "당기는 볼과 입가에는 한 겹 더 올려요. " * 4,
    }
    draft = CardNews(slides=[words | {"role": role} for role in ("intro", *["body"] * 4, "close")])
    design = Design(layouts=dict(enumerate(layouts, 1)))
    deck = design_deck(draft, design, Brand(color=colour, photo="noise.png"), tmp_path, "숨결 크림")
    assert [slide.layout for slide in deck.slides] == layouts
    assert check_deck(deck, Workspace(ROOT).read_rubrics()["card_news"], []) == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"font": "gone.ttf"}, "gone.ttf"),
        ({"image": "deck.json"}, "unreadable"),
        ({"layout": "photo"}, "needs an image"),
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
        1080 * lay_out(Deck(slides=[Slide(role="body", **body)]), 1).margin, abs=6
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
