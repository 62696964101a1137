"""A deliverable on the page: editing it, its look, and its download."""

import html
import io
import re
import zipfile

from PIL import Image

from pallye.labels.precedents import WorldSnapshot
from pallye_agent.app.conversations import Conversations
from pallye_agent.workspace.layout import Workspace
from support.visitor import words
from support.writer import writer


def download(visitor, page):
    return visitor.get("/" + re.search(r'href="([^"]*download[^"]*)"', page)[1])


def copies(page):
    return [html.unescape(text) for text in re.findall(r'data-copy="([^"]*)"', page)]


def picture(colour, kind="JPEG"):
    exif, file = Image.Exif(), io.BytesIO()
    exif[270] = "where it was taken"
    Image.new("RGB", (300, 200), colour).save(file, kind, exif=exif)
    return file.getvalue()


def test_card_news_downloads_as_edited_in_the_brands_look_and_passes_the_check(visit, pallye, workspace):
    visitor = visit(model=writer)
    visitor.change("profile", color=("", "2f6b55"))
    for kind, colour in (("photo", "red"), ("logo", "blue")):
        visitor.post(f"/rooms/spring/brand/{kind}", content=picture(colour))
    page = visitor.ask("카드뉴스 써 줘")
    visitor.press(page, "edit", texts={"ratio": "4:5", "ad_copy.0": "새 캡션", "card_news.slides.1.body": "새 본문"})
    archive = zipfile.ZipFile(io.BytesIO(download(visitor, page).content))
    assert archive.namelist()[:5] == ["01.png", "02.png", "03.png", "caption.txt", "text.txt"]
    text, (first, _, last) = archive.read("text.txt").decode(), (Image.open(archive.open(f"0{n}.png")) for n in "123")
    assert archive.read("caption.txt").decode("utf-8-sig") == "새 캡션"
    assert "새 본문" in text and not re.search(r"\[c1\]|내부 메모|\*\*", text)
    assert (first.size, first.getpixel((900, 300)), first.getpixel((120, 110))) == (
        (1080, 1350),
        (254, 0, 0),
        (0, 0, 254),
    )
    assert last.getpixel((5, 5)) == (0x2F, 0x6B, 0x55)
    archive.extractall(workspace / "out")
    assert pallye("check", "out/source/deck.json").code == 0


def test_an_edit_is_checked_at_once_and_is_what_gets_copied(visit):
    visitor = visit(model=writer)
    page = visitor.ask("카피 써 줘")
    assert copies(page)[:2] == ["촉촉한 봄 크림", "당김 없는 아침 <b>"] and "8 / 15자" in words(page)

    def edited(**texts):
        assert visitor.press(page, "edit", texts=texts).status_code == 200
        return visitor.page(**visitor.place)

    assert re.search("‘항염’: .* 대안: ", words(edited(**{"ad_copy.0": "항염 크림"})))
    assert download(visitor, page).status_code == 409
    assert "16 / 15자 초과" in words(edited(**{"ad_copy.0": "가" * 16}))
    now = edited(**{"ad_copy.0": "산뜻한 크림", "ad_copy.1": ""})
    assert copies(now)[:2] == ["산뜻한 크림", "봄 보습 카피\n\n■ 문구\n산뜻한 크림\n"]
    assert "산뜻한 크림" in copies(now)[-1] and "촉촉한 봄" not in copies(now)[-1]
    assert download(visitor, now).content.decode("utf-8-sig") == copies(now)[1]
    assert visitor.press(page, "edit", texts={"title": " "}).status_code == 409
    visitor.press(now, "revert")
    assert copies(visitor.page(**visitor.place)) == copies(page)


def test_pictures_are_private_and_backed_up_and_stay_out_of_a_frozen_world(visit, pallye, workspace):
    visitor = visit(model=writer)
    assert "그림을 읽지 못했습니다" in visitor.post("/rooms/spring/brand/photo", content=b"<svg/>").text
    visitor.post("/rooms/spring/brand/photo", content=picture("red"))
    [kept] = workspace.glob("campaigns/spring/brand/photo-*")
    assert b"where it was taken" not in kept.read_bytes() and (kept.parent / ".gitignore").exists()
    page = visitor.ask("카드뉴스 써 줘")
    visitor.press(page, "edit", texts={"title": "새 제목"})
    backed_up = zipfile.ZipFile(pallye("backup", "--json").json["path"]).namelist()
    assert {f"campaigns/spring/brand/{kept.name}", "conversations/edits.db"} <= set(backed_up)

    [turn] = Conversations(workspace / "conversations").turns(visitor.place["conversation"])
    (frozen := WorldSnapshot(Workspace(workspace), turn.stamp)).freeze()
    assert not list((workspace / "golden/worlds" / frozen.name).rglob("*.jpg"))
    kept.unlink()
    assert "그림을 읽지 못했습니다" in words(visitor.page(**visitor.place))
    assert "카드뉴스" in words(visitor.ask("카드뉴스 써 줘")) and not turn.record.withheld
