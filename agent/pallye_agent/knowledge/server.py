"""The index on Elasticsearch or OpenSearch, each through its own client and both with one query."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from secrets import token_hex
from typing import Any
from urllib.parse import urlsplit

import elasticsearch
import elasticsearch.helpers
import opensearchpy
import opensearchpy.helpers
import urllib3
from elastic_transport import HttpHeaders, Urllib3HttpNode

from pallye_agent.contracts.errors import InputError, SearchUnavailable
from pallye_agent.knowledge.terms import TITLE_WEIGHT, fields_of, query_terms
from pallye_agent.workspace.knowledge import Document, Shelf
from pallye_agent.workspace.settings import Search, is_loopback

_INDEXING_SECONDS = 120
_VERSIONED = re.compile(r"vnd\.elasticsearch\+([\w-]+); *compatible-with=\d+")
_TERMS = {"type": "text", "analyzer": "whitespace", "index_options": "freqs"}
_INDEX = {
    "settings": {"number_of_shards": 1},
    "mappings": {"dynamic": "strict", "properties": {"text": _TERMS, "title": _TERMS, "shelf": {"type": "keyword"}}},
}
_ERRORS = (
    elasticsearch.ApiError,
    elasticsearch.TransportError,
    elasticsearch.helpers.BulkIndexError,
    opensearchpy.OpenSearchException,
)


def build_query(query: str, shelf: Shelf, limit: int) -> dict[str, Any]:
    """Build a search request. The user's words are passed as values, never as query syntax."""
    wanted = " ".join(query_terms(query))
    matches = {
        "must": {"match": {"text": wanted}},
        "should": {"match": {"title": {"query": wanted, "boost": TITLE_WEIGHT - 1}}},
    }
    only = {"filter": {"term": {"shelf": shelf}}}
    return {"query": {"bool": matches | only}, "size": limit, "_source": False, "track_total_hits": False}


def _authorization(url: str) -> dict[str, str]:
    key, login = os.environ.get("PALLYE_SEARCH_API_KEY"), os.environ.get("PALLYE_SEARCH_LOGIN")
    address = urlsplit(url)
    if (key or login) and address.scheme == "http" and not is_loopback(address.hostname or ""):
        raise InputError("search.url: credentials are not sent over plain http; use https")
    if key:
        return {"authorization": f"ApiKey {key}"}
    return dict(urllib3.make_headers(basic_auth=login)) if login else {}


class _PlainJsonNode(Urllib3HttpNode):
    """Sends plain media types. The client always asks for its own major version, which an older server refuses."""

    def perform_request(
        self,
        method: str,
        target: str,
        body: bytes | None = None,
        headers: HttpHeaders | None = None,
        *more: Any,
        **options: Any,
    ) -> Any:
        plain = HttpHeaders({name: _VERSIONED.sub(r"\1", value) for name, value in (headers or {}).items()})
        return super().perform_request(method, target, body, plain, *more, **options)


class ServerIndex:
    remote = True

    def __init__(self, settings: Search) -> None:
        self._settings, self._url = settings, str(settings.url)
        self._options: dict[str, Any] = {"headers": _authorization(self._url), "verify_certs": True, "max_retries": 0}
        if settings.ca_certs:
            self._options["ca_certs"] = settings.ca_certs

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except _ERRORS as error:
            raise SearchUnavailable(f"{self._url}: {type(error).__name__}: {str(error)[:300]}") from error

    @cached_property
    def _client(self) -> Any:
        # Elasticsearch's client refuses any other product, so the other one asks which this is.
        client = opensearchpy.OpenSearch(self._url, timeout=self._settings.seconds, **self._options)
        if client.info().get("version", {}).get("distribution") == "opensearch":
            return client
        client.close()
        return elasticsearch.Elasticsearch(
            self._url, node_class=_PlainJsonNode, request_timeout=self._settings.seconds, **self._options
        )

    def search(self, query: str, shelf: Shelf, limit: int) -> list[str]:
        with self._reaching():
            found = self._client.search(index=self._settings.index, body=build_query(query, shelf, limit))
        if found["timed_out"] or found["_shards"]["failed"]:
            raise SearchUnavailable(f"{self._url}: the search was cut short")
        return [hit["_id"] for hit in found["hits"]["hits"]]

    def rebuild(self, documents: Iterable[Document]) -> None:
        """Index the documents into a new index, and then switch the alias to it atomically."""
        alias, fresh = self._settings.index, f"{self._settings.index}-{token_hex(4)}"
        previous = f"{alias}.previous"
        with self._reaching():
            elastic = isinstance(self._client, elasticsearch.Elasticsearch)
            if elastic:
                client, bulk = self._client.options(request_timeout=_INDEXING_SECONDS), elasticsearch.helpers.bulk
            else:
                client = opensearchpy.OpenSearch(self._url, timeout=_INDEXING_SECONDS, **self._options)
                bulk = opensearchpy.helpers.bulk
            client.indices.create(index=fresh, body=_INDEX)
            try:
                bulk(client, ({"_index": fresh, "_id": each.id, "_source": _source(each)} for each in documents))
                client.indices.refresh(index=fresh)
                current, retired = (
                    list(client.indices.get_alias(name=name)) if client.indices.exists_alias(name=name) else []
                    for name in (alias, previous)
                )
            except BaseException:
                client.indices.delete(index=fresh)
                raise
            # Searches may still be running on the index that gives way, so it is deleted only the next time.
            actions: list[dict[str, dict[str, str]]] = [{"add": {"index": fresh, "alias": alias}}]
            actions += [{"remove": {"index": each, "alias": alias}} for each in current]
            actions += [{"add": {"index": each, "alias": previous}} for each in current if each.startswith(f"{alias}-")]
            client.indices.update_aliases(
                body={"actions": actions + [{"remove_index": {"index": each}} for each in retired]}
            )


def _source(document: Document) -> dict[str, str]:
    fields = fields_of(document)
    return {"text": f"{fields['title']} {fields.pop('body')}", **fields}
