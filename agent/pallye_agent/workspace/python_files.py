"""A workspace's own Python code: loading it, and finding the files that it is made of."""

import ast
import importlib
import importlib.machinery
import importlib.util
import inspect
import os
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import read_bytes
from pallye_agent.workspace.layout import MARKER

# A file of these kinds counts as source if the code names it or its folder.
_PROMPT_SUFFIXES = {".md", ".txt", ".j2", ".jinja", ".jinja2", ".prompt", ".yaml", ".yml", ".toml", ".json"}
# Output, private data and the suite are no part of an agent.
_NOT_SOURCE = {"campaigns", "conversations", "golden", "logs", "memory", "outbox", "reports"}
_LIBRARIES = [*(Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")), Path(__file__).parents[1]]
# The workspaces that this module has put on the import path.
_roots: set[str] = set()


def python_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!._]*.py"))


def _module_files(name: str, folders: Iterable[Path]) -> Iterator[Path]:
    """The files that importing `name` from one of these folders would run."""
    parts = list(filter(None, name.split(".")))
    for folder in () if parts[:1] in (["pallye"], ["pallye_agent"]) else folders:
        for length in range(len(parts) + 1):
            place = folder.joinpath(*parts[:length])
            found = [place / "__init__.py", place.with_name(f"{place.name}.py")] if length else []
            yield from filter(os.path.isfile, found)


def _import_folders(root: Path) -> list[Path]:
    """The workspace, and the rest of the import path apart from the standard library and installed packages."""
    folders = dict.fromkeys(Path(entry).resolve() for entry in (str(root), *sys.path))
    return [each for each in folders if each == root or not any(map(each.is_relative_to, _LIBRARIES))]


def _prompt_files(root: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(root):
        skipped = {"node_modules", *(_NOT_SOURCE if folder == str(root) else ())}
        is_environment = "pyvenv.cfg" in names and folder != str(root)
        subfolders[:] = [] if is_environment else [n for n in subfolders if n not in skipped and n[0] != "."]
        yield from (Path(folder, name) for name in names if Path(name).suffix in _PROMPT_SUFFIXES and name != MARKER)


def _read_code(path: Path, folders: Sequence[Path]) -> tuple[list[Path], set[str]]:
    """The modules that a Python file imports from these folders, and the strings that it holds."""
    try:
        nodes = list(ast.walk(ast.parse(read_bytes(path))))
    except SyntaxError as error:
        raise InputError(f"{path}: line {error.lineno}: {error.msg}") from error
    modules: list[Path] = []
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, module = (node.level, node.module or "") if isinstance(node, ast.ImportFrom) else (0, "")
            for alias in node.names:
                modules += _module_files(f"{module}.{alias.name}", [path.parents[level - 1]] if level else folders)
        elif isinstance(node, ast.Call) and node.args and "import" in ast.unparse(node.func):
            modules += _module_files(str(getattr(node.args[0], "value", "")), folders)
    return modules, {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def source_files(entries: Iterable[Path], root: Path) -> set[Path]:
    """These files, the modules that they import, and the workspace's prompt and data files that any of them names."""
    found, strings, waiting, folders = set[Path](), set[str](), list(entries), _import_folders(root)
    while waiting:
        if (path := waiting.pop()) not in found and path.suffix == ".py":
            modules, held = _read_code(path, folders)
            waiting += modules
            strings |= held
        found.add(path)
    named = {f"/{name}/" for text in strings if (name := text.replace("\\", "/").strip("./")) and len(name) < 200}
    for path in _prompt_files(root) if named else ():
        if any(name in f"/{path.relative_to(root).as_posix()}/" or name == f"{path}/" for name in named):
            found.add(path)
    return found


def _use(root: Path) -> None:
    """Put this workspace first on the import path, in place of any that was put there before."""
    sys.path[:] = [str(root), *(entry for entry in sys.path if entry not in (*_roots, str(root)))]
    _roots.add(str(root))
    importlib.invalidate_caches()


@contextmanager
def _importing(entries: Iterable[Path], root: Path) -> Iterator[None]:
    """Import from the files as they are now, which a long-lived process may have loaded before an edit."""
    sources = {str(path) for path in source_files(entries, root)}
    for source in (Path(each) for each in sources if each.endswith(".py")):
        for folder in filter(source.is_relative_to, map(Path, sys.path)):
            sys.modules.pop(".".join(source.relative_to(folder).with_suffix("").parts).removesuffix(".__init__"), None)
        # A cached .pyc is trusted by its size and second, so a quick edit would go unseen.
        with suppress(OSError):
            Path(importlib.util.cache_from_source(str(source))).unlink()
    try:
        # Standard output may be promised to JSON.
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in sources]
        where = f"{frames[-1].filename}: line {frames[-1].lineno}" if frames else min(sources)
        raise InputError(f"{where}: {type(error).__name__}: {error}") from error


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
    if not all(part.isidentifier() for part in (*module.split("."), *name.split("."))) or module.endswith(".py"):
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
    raise InputError(f"agent {spec}: no module {module} in {root}, or installed; for src/NAME give src.NAME")


def load_function(spec: str, root: Path) -> Callable[..., Any]:
    """Import MODULE:FUNCTION, looking in the workspace first."""
    module, _, name = spec.partition(":")
    with _importing(function_files(spec, root), root):
        imported = importlib.import_module(module)
        function = reduce(lambda found, part: getattr(found, part, None), name.split("."), cast(Any, imported))
    if not callable(function):
        raise InputError(f"agent {spec}: {module} has no function {name}")
    try:
        inspect.signature(function).bind("request")
    except TypeError:
        raise InputError(f"agent {spec}: it has to take one argument, the request") from None
    return function  # type: ignore[no-any-return]


def described(error: BaseException) -> str:
    """An error in a team's code, with the last line outside the libraries that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames[1:] if not any(map(Path(frame.filename).is_relative_to, _LIBRARIES))]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{where}"
