"""Who may open the page: links, health, and a proxy's address."""

import sqlite3
from contextlib import closing

import pytest


def test_a_link_is_revoked_and_reissued_while_the_server_runs(look, pallye):
    visitor, other = look(), look(user="나")
    visitor.ask("내 질문")
    assert pallye("links", "revoke", "가", "--json").json == {"revoked": "가"}
    assert [each.get("/").status_code for each in (visitor, other)] == [403, 200]
    assert visitor.post("/rooms/spring/ask", json={"text": "아직 되나"}).status_code == 403
    assert list(pallye("links", "list", "--json").json["links"]) == ["나"]
    assert pallye("links", "revoke", "가").code == 2

    first, second = (pallye("links", "reissue", "가", "--json").json["links"]["가"] for _ in range(2))
    assert [visitor.get(link).status_code for link in (str(visitor.base_url), first, second)] == [403, 403, 200]
    assert "내 질문" in visitor.get(second).text
    # The other server was not started with her name.
    assert other.get(second).status_code == 403


def test_health_needs_no_token_says_nothing_private_and_fails_with_the_store(look, workspace):
    visitor = look()
    assert visitor.get("http://10.0.0.7/healthz").json() == {"status": "ok"}
    with closing(sqlite3.connect(workspace / "conversations/conversations.db")) as database:
        database.execute("DROP TABLE users")
    failing = visitor.get("http://localhost/healthz")
    assert (failing.status_code, failing.json()) == (503, {"status": "failing"})
    assert visitor.get("/").status_code == 503


@pytest.mark.parametrize("host", ["pallye.example:8443", "pallye.example", "127.0.0.1:8700"])
def test_behind_a_proxy_only_the_public_origin_may_post(look, host):
    visitor = look(url="https://Pallye.example:8443/")

    def ask(origin, host=host):
        return visitor.post("/rooms/spring/ask", json={"text": "어때?"}, headers={"host": host, "origin": origin})

    assert ask("https://pallye.example:8443").status_code == 200
    assert ask("https://other.example").status_code == 403
    assert ask("https://other.example", "other.example").status_code == 403


def test_a_link_without_its_slash_stays_on_its_scheme_and_host(look):
    visitor = look()
    link = str(visitor.base_url).rstrip("/")
    assert visitor.get(link, follow_redirects=False).headers["location"] == f"./{link.rpartition('/')[2]}/"


@pytest.mark.parametrize("url", ["pallye.example", "https://a:b@pallye.example", "https://pallye.example:99999"])
def test_a_bad_public_address_is_refused(workspace, pallye, url):
    refused = pallye("serve", "--url", url)
    assert refused.code == 2 and "--url" in refused.err
