"""Hashing what a file means, so that a comment, a line ending or a change of layout alters no hash."""

import ast
import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

import jinja2
import yaml
from platformdirs import user_cache_path

from pallye_agent.workspace.files import digest, read_bytes, write_text

# A team's `code` keeps every docstring, since any may reach a model. In the `library`, only a class's can.
Kind = Literal["text", "yaml", "prompt", "code", "library"]
_MOST_CACHED = 5000
_LAYOUT_FIELDS = ("kind", "type_comment", "type_ignores")


def _syntax(node: object, kind: Kind) -> object:
    """A syntax tree as plain data. `ast.dump` would differ between versions of Python."""
    if isinstance(node, list):
        return [_syntax(each, kind) for each in node]
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = {name: value for name, value in ast.iter_fields(node) if name not in _LAYOUT_FIELDS}
    is_described = isinstance(node, ast.Module | ast.FunctionDef | ast.AsyncFunctionDef) and ast.get_docstring(node)
    if kind == "library" and is_described:
        fields["body"] = fields["body"][1:]
    if isinstance(node, ast.JoinedStr):
        fields["values"] = [each for each in node.values if getattr(each, "value", None) != ""]
    filled = {name: _syntax(value, kind) for name, value in fields.items() if value is not None and value != []}
    return [type(node).__name__, filled]


def _meaning(content: bytes, kind: Kind) -> str:
    """What is left of a file once it is parsed, or all of its text if it cannot be."""
    text = content.decode("utf-8-sig", errors="surrogateescape")
    with suppress(SyntaxError, ValueError, RecursionError, yaml.YAMLError, jinja2.TemplateSyntaxError):
        if kind in ("code", "library"):
            return json.dumps(_syntax(ast.parse(content), kind))
        if kind == "yaml":
            # Events, so that a file which no reader has checked is never expanded. Order counts: a prompt may list it.
            return json.dumps(list(map(_event, yaml.parse(text, yaml.CSafeLoader))))
        if kind == "prompt":
            tokens = jinja2.Environment(trim_blocks=True).lex(text)
            # The line end that a tag swallows is part of that tag's token.
            kept = (part.rstrip() if name == "block_end" else part for _, name, part in tokens if "comment" not in name)
            return "".join(kept).rstrip()
    return text


def _event(event: yaml.Event) -> list[str | None]:
    tag = getattr(event, "tag", None)
    if isinstance(event, yaml.ScalarEvent):
        tag = tag or yaml.resolver.Resolver().resolve(yaml.ScalarNode, event.value, event.implicit)  # type: ignore[no-untyped-call]
    return [type(event).__name__, getattr(event, "anchor", None), tag, getattr(event, "value", None)]


def _cache_file() -> Path:
    return user_cache_path("pallye") / f"meanings-{digest(Path(__file__).read_text(encoding='utf-8'))}.json"


@cache
def _known() -> dict[str, str]:
    """Earlier results, by the hash of a file's bytes. Parsing every file takes seconds."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_cache_file().read_bytes()))
    return {}


def meanings(files: Iterable[tuple[Path, Kind]]) -> dict[Path, str]:
    known, found = _known(), {}
    before = len(known)
    for path, kind in files:
        key = f"{kind} {hashlib.sha256(content := read_bytes(path)).hexdigest()}"
        found[path] = known[key] = known.pop(key, "") or digest(_meaning(content, kind))
    if len(known) > before:
        with suppress(OSError):
            write_text(_cache_file(), json.dumps(dict(list(known.items())[-_MOST_CACHED:])))
    return found
