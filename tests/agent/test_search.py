"""One contract for the embedded index and for a real server, and the Elasticsearch client against a stub."""

import json
import re
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from secrets import token_hex

import inspect_ai
import pytest
import trustme

from pallye_agent.contracts.errors import InputError, SearchUnavailable
from pallye_agent.knowledge.index import open_index
from pallye_agent.knowledge.server import ServerIndex, build_query
from pallye_agent.workspace.knowledge import new_card, read_knowledge
from pallye_agent.workspace.settings import Search
from support.served import free_port
from support.suites import ROOT, edit

DOCUMENTS = list(read_knowledge(ROOT / "golden/worlds/beauty/knowledge").values())


@pytest.fixture(params=["embedded", pytest.param("server", marks=pytest.mark.live)])
def settings(request):
    url = request.getfixturevalue("search_server") if request.param == "server" else None
    return Search(url=url, index=f"test{token_hex(4)}", seconds=30)


def indexed(documents, settings):
    if settings.url:
        ServerIndex(settings).rebuild(documents)
    return open_index(documents, settings)


@pytest.mark.parametrize(
    ("shelf", "query", "best"),
    [
        ("cards", "품절됐을때 랜딩페이지는", ["sold-out-landing"]),
        ("cards", "씨피엠이 경매에서 과열", ["auction-pressure"]),
        ("trends", "여행갈때 파우치를", ["pouch-dump"]),
        ("trends", '냉장고" OR * NEAR( title:{a}', ["fridge-vanity"]),
        ("cards", "파우치", []),
        ("trends", "zzz", []),
        ("trends", "?!", []),
    ],
)
def test_particles_compounds_and_slang_match_on_their_own_shelf(settings, shelf, query, best):
    assert indexed(DOCUMENTS, settings).search(query, shelf, 1) == best


def test_a_rebuild_replaces_everything_and_no_search_meanwhile_fails(settings):
    one, two = (
        new_card(dict.fromkeys(("condition", "action", "exception", "source"), text))
        for text in ("장마 하나", "장마 둘")
    )
    index, seen, done = indexed([one], settings), set(), threading.Event()

    def keep_searching():
        while settings.url and not done.is_set():
            try:
                seen.add(tuple(index.search("장마", "cards", 5)))
            except SearchUnavailable as error:
                seen.add(error)

    (searcher := threading.Thread(target=keep_searching)).start()
    try:
        for card in (two, one, two):
            assert indexed([card], settings).search("장마", "cards", 5) == [card.id]
    finally:
        done.set()
        searcher.join()
    assert seen <= {(one.id,), (two.id,)}


def test_recall_at_five(settings, workspace):
    if settings.url:
        edit(workspace / "pallye.toml", '# url = "https://HOST:9200"', f'url = "{settings.url}"')
    [log] = inspect_ai.eval("pallye/retrieval", model="none", display="none", ctl_server=False)
    recall = {name: found.value for name, found in log.results.scores[0].metrics.items()}
    print(settings.url, recall)
    assert min(recall.values()) >= 0.9 and len(log.samples) >= 60


class _Elasticsearch(BaseHTTPRequestHandler):
    """Just enough of Elasticsearch's replies for its client."""

    def reply(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        self.server.seen.append((self.command, self.path, self.headers.get("authorization"), body))
        replies = {
            "/": {"version": {"number": f"{self.server.major}.1.0"}},
            "/_bulk": {
                "errors": self.server.bulk_fails,
                "items": [{"index": {"status": 400 if self.server.bulk_fails else 201}}],
            },
            "/_alias/pallye": {"pallye-old": {}, "mine": {}},
            "/_alias/pallye.previous": {"pallye-older": {}},
            "/pallye/_search": {"timed_out": False, "_shards": {"failed": 0}, "hits": {"hits": [{"_id": "found"}]}},
        }
        content = json.dumps(replies.get(self.path, {})).encode()
        # A server takes its own version or the one before, and a request with a body needs the same in both headers.
        names = ("accept", "content-type") if body else ("accept",)
        asked = {"".join(re.findall(r"compatible-with=(\d+)", self.headers.get(name, ""))) for name in names}
        self.send_response(200 if asked in ({""}, {str(self.server.major)}, {str(self.server.major - 1)}) else 400)
        for name, value in {
            "x-elastic-product": "Elasticsearch",
            "content-type": "application/json",
            "content-length": len(content),
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content * (self.command != "HEAD"))

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = reply

    def log_message(self, *arguments):
        pass


@pytest.fixture
def elastic(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Elasticsearch)
    server.socket, server.seen, server.bulk_fails = context.wrap_socket(server.socket, server_side=True), [], False
    server.major = 9
    server.settings = Search(url=f"https://127.0.0.1:{server.server_port}", ca_certs=str(tmp_path / "ca.pem"))
    monkeypatch.setenv("PALLYE_SEARCH_API_KEY", "secret")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize("major", [8, 9])
def test_the_elasticsearch_client_indexes_in_bulk_swaps_the_alias_once_and_sends_the_shared_query(elastic, major):
    elastic.major = major
    assert indexed(DOCUMENTS[:1], elastic.settings).search("파우치", "trends", 5) == ["found"]
    bodies = {path: body for _, path, _, body in elastic.seen}
    fresh = next(path[1:] for method, path, _, _ in elastic.seen if method == "PUT" and path.startswith("/pallye-"))
    assert json.loads(bodies["/_bulk"].splitlines()[0]) == {"index": {"_index": fresh, "_id": DOCUMENTS[0].id}}
    assert json.loads(bodies["/_aliases"])["actions"] == [
        {"add": {"index": fresh, "alias": "pallye"}},
        {"remove": {"index": "pallye-old", "alias": "pallye"}},
        {"remove": {"index": "mine", "alias": "pallye"}},
        {"add": {"index": "pallye-old", "alias": "pallye.previous"}},
        {"remove_index": {"index": "pallye-older"}},
    ]
    assert json.loads(bodies["/pallye/_search"]) == build_query("파우치", "trends", 5)
    assert {key for _, _, key, _ in elastic.seen} == {"ApiKey secret"}


def test_a_failed_bulk_leaves_the_alias_alone(elastic):
    elastic.bulk_fails = True
    with pytest.raises(SearchUnavailable):
        indexed(DOCUMENTS[:1], elastic.settings)
    assert elastic.seen[-1][0] == "DELETE" and not any(path == "/_aliases" for _, path, _, _ in elastic.seen)


def test_no_key_goes_to_an_unverified_server_or_over_plain_http(elastic):
    with pytest.raises(SearchUnavailable, match="CERTIFICATE"):
        ServerIndex(Search(url=elastic.settings.url)).search("파우치", "trends", 5)
    assert elastic.seen == []
    with pytest.raises(InputError, match="https"):
        ServerIndex(Search(url="http://search.invalid:9200"))


def test_a_server_that_is_down_gives_a_partial_answer(workspace, stub, pallye):
    def model(request):
        if "search_knowledge" in request.tools:
            found = {"report": {"findings": ["자료를 확인하지 못했습니다."]}}
            return found if request.after_tool else {"search_knowledge": {"shelf": "trends", "query": "릴스"}}
        return (
            {"answer": {"text": "지금은 알 수 없습니다."}}
            if request.after_tool
            else {"ask_strategist": {"request": "유행"}}
        )

    edit(workspace / "pallye.toml", '# url = "https://HOST:9200"', f'url = "http://127.0.0.1:{free_port()}"')
    result = pallye("ask", "뭐가 떠?", "--campaign", "sample", "--model", stub.serve("m", model), "--json").json
    assert result["degraded"] and "검색 서버에 연결하지 못함" in result["answer"]
    assert pallye("trends", "index").code == 4
