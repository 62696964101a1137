"""A workspace's own Python code: loading it, and finding the files that it is made of."""

import ast
import importlib
import importlib.machinery
import importlib.util
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import read_bytes
from pallye_agent.workspace.layout import MARKER

# A file of these kinds counts as source if the code names it or its folder.
_PROMPT_SUFFIXES = {".md", ".txt", ".j2", ".jinja", ".jinja2", ".prompt", ".yaml", ".yml", ".toml", ".json"}
_MANAGED = {"agent", "campaigns", "conversations", "golden", "knowledge", "logs", "memory", "outbox", "reports", MARKER}
# The workspaces that this module has put on the import path.
_roots: set[str] = set()


def python_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!._]*.py"))


def _module_files(name: str, folders: Iterable[Path]) -> Iterator[Path]:
    """The files that importing `name` from one of these folders would run."""
    parts = list(filter(None, name.split(".")))
    for folder in folders:
        for length in range(len(parts) + 1):
            place = folder.joinpath(*parts[:length])
            found = [place / "__init__.py", place.with_name(f"{place.name}.py")] if length else []
            yield from filter(os.path.isfile, found)


def _named_files(text: str, folders: Iterable[Path], root: Path) -> Iterator[Path]:
    for place in (folder / text for folder in folders if os.path.lexists(folder / text)):
        inside = place.resolve().relative_to(root).parts if place.resolve().is_relative_to(root) else ()
        files = place.resolve().rglob("[!.]*") if place.is_dir() else [place.resolve()]
        is_own = inside and not inside[0].startswith(".")
        if is_own and (inside[0] not in _MANAGED or (inside[0] == "agent" and len(inside) > 1)):
            yield from (file for file in files if file.suffix in _PROMPT_SUFFIXES and file.is_file())


def _dependencies(path: Path, root: Path) -> Iterator[Path]:
    try:
        tree = ast.parse(read_bytes(path))
    except SyntaxError as error:
        raise InputError(f"{path}: line {error.lineno}: {error.msg}") from error
    # The folder that its top-level package lies in, such as src/.
    top = next(folder for folder in path.parents if not (folder / "__init__.py").exists())
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, module = (node.level, node.module or "") if isinstance(node, ast.ImportFrom) else (0, "")
            folders = [path.parents[level - 1]] if level else [root, *([top] if top.is_relative_to(root) else [])]
            for alias in node.names:
                yield from _module_files(f"{module}.{alias.name}", folders)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and 0 < len(node.value) < 200:
            yield from _named_files(node.value, {root, path.parent}, root)


def source_files(entries: Iterable[Path], root: Path) -> set[Path]:
    """These files, the workspace's modules that they import, and the prompt and data files that any of them names."""
    found, waiting = set[Path](), list(entries)
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _dependencies(path, root) if path.suffix == ".py" else ()
    return found


@contextmanager
def _importing(entries: Iterable[Path], root: Path) -> Iterator[None]:
    """Import from the files as they are now, which a long-lived process may have loaded before an edit."""
    sources = {str(path) for path in source_files(entries, root)}
    for name, module in list(sys.modules.items()):
        if name != "__main__" and getattr(module, "__dict__", {}).get("__file__") in sources:
            del sys.modules[name]
    # A cached .pyc is trusted by its size and second, so a quick edit would go unseen.
    for source in sources:
        if source.endswith(".py") and source.startswith(str(root)):
            Path(importlib.util.cache_from_source(source)).unlink(missing_ok=True)
    importlib.invalidate_caches()
    try:
        # Standard output may be promised to JSON.
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in sources]
        where = f"{frames[-1].filename}: line {frames[-1].lineno}" if frames else min(sources)
        raise InputError(f"{where}: {type(error).__name__}: {error}") from error


def _use(root: Path) -> None:
    """Make this workspace's modules importable, in place of another's."""
    for other in _roots - {str(root)}:
        sys.path[:] = [entry for entry in sys.path if entry != other]
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(
                f"{other}{os.sep}{name.partition('.')[0]}"
            ):
                del sys.modules[name]
        _roots.discard(other)
    if str(root) not in sys.path:
        sys.path.insert(0, str(root))
        _roots.add(str(root))
    importlib.invalidate_caches()


def load_folder(folder: Path, root: Path) -> list[ModuleType]:
    """Run each Python file of a folder. Raises InputError, with the file and line, if one fails."""
    modules = []
    for path in python_files(folder):
        _use(root)
        with _importing([path], root):
            module = ModuleType(f"workspace_{folder.name}_{path.stem}")
            module.__file__, sys.modules[module.__name__] = str(path), module
            exec(compile(read_bytes(path), path, "exec"), vars(module))
        modules.append(module)
    return modules


def function_files(spec: str, root: Path) -> list[Path]:
    """The files of the module in MODULE:FUNCTION, or of its whole package. None of them is run."""
    module, _, name = spec.partition(":")
    if not all(part.isidentifier() for part in (*module.split("."), name)) or module.endswith(".py"):
        raise InputError(f"agent {spec}: give MODULE:FUNCTION, such as my_agent:answer for `def answer` in my_agent.py")
    _use(root)
    top, *rest = module.split(".")
    found = importlib.machinery.PathFinder.find_spec(top) or importlib.util.find_spec(top)
    folders = [Path(folder) for folder in found.submodule_search_locations or ()] if found else []
    if found and found.origin and found.has_location:
        package = (path for folder in folders for path in folder.rglob("[!.]*"))
        return [Path(found.origin), *(path for path in package if path.suffix in {".py", *_PROMPT_SUFFIXES})]
    # A folder with no __init__.py, such as agent/.
    if files := list(_module_files(".".join(rest), folders)):
        return files
    raise InputError(f"agent {spec}: no module {module} in {root}, or installed")


def load_function(spec: str, root: Path) -> Callable[..., Any]:
    """Import MODULE:FUNCTION, looking in the workspace first."""
    module, _, name = spec.partition(":")
    with _importing(function_files(spec, root), root):
        function = getattr(importlib.import_module(module), name, None)
    if not callable(function):
        raise InputError(f"agent {spec}: {module} has no function {name}")
    try:
        inspect.signature(function).bind("request")
    except TypeError:
        raise InputError(f"agent {spec}: it has to take one argument, the request") from None
    return function  # type: ignore[no-any-return]
