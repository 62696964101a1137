"""Pinning the installed pallye for a workspace's CI. It is on no package index, so the workspace keeps its wheel."""

import hashlib
import io
import re
import zipfile
from base64 import urlsafe_b64encode
from importlib.metadata import distribution
from pathlib import Path

import pallye_agent
from pallye.suite.starter import shipped_names, starter
from pallye_agent.workspace.files import read_text, write_bytes
from pallye_agent.workspace.layout import Workspace

_CONSTRAINTS = "constraints.txt"
_WHEEL = "Wheel-Version: 1.0\nGenerator: pallye\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _contents() -> dict[str, bytes]:
    found = {f"pallye/_starter/{name}": starter().root / name for name in (*shipped_names(), _CONSTRAINTS)}
    for package in (Path(__file__).parents[1], Path(pallye_agent.__file__).parent):
        files = (path for path in package.rglob("[!.]*") if path.is_file() and path.suffix != ".pyc")
        found |= {path.relative_to(package.parent).as_posix(): path for path in files}
    return {name: path.read_bytes() for name, path in sorted(found.items())}


def _wheel() -> tuple[str, bytes]:
    """The name and the bytes of a wheel of the installed pallye. The same files give the same bytes."""
    installed = distribution("pallye")
    info, contents = f"pallye-{installed.version}.dist-info", _contents()
    contents |= {
        f"{info}/{name}": (installed.read_text(name) or "").encode() for name in ("METADATA", "entry_points.txt")
    }
    contents[f"{info}/WHEEL"] = _WHEEL.encode()
    hashes = {name: urlsafe_b64encode(hashlib.sha256(each).digest()).decode() for name, each in contents.items()}
    record = "".join(f"{name},sha256={hashes[name].rstrip('=')},{len(each)}\n" for name, each in contents.items())
    contents[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as wheel:
        for name, content in contents.items():
            wheel.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return f"pallye-{installed.version}-py3-none-any.whl", buffer.getvalue()


def _holds(path: Path, content: bytes) -> bool:
    if not path.exists() or path.suffix != ".whl":
        return path.exists() and path.read_bytes().replace(b"\r\n", b"\n") == content
    # Another machine's zlib may pack the same files into other bytes.
    old, new = (zipfile.ZipFile(each) if zipfile.is_zipfile(each) else None for each in (path, io.BytesIO(content)))
    return bool(old and new and [each.CRC for each in old.filelist] == [each.CRC for each in new.filelist])


def _requirements(path: Path, wheel: str) -> str:
    """The file with this wheel in place of the last. The lines that a team has added stay."""
    # With every extra, so that no change of a model or a setting needs one here.
    if path.exists():
        return re.sub(r"pallye-\S+\.whl\S*", f"{wheel}[all]", read_text(path).replace("\r\n", "\n"))
    return f"-c {_CONSTRAINTS}\n./{path.parent.name}/{wheel}[all]\n"


def pin(workspace: Workspace) -> list[Path]:
    """Write the wheel, its dependencies' tested versions and the file that installs both. Returns what it touched."""
    folder, (name, wheel) = workspace.requirements.parent, _wheel()
    wanted = {
        folder / name: wheel,
        folder / _CONSTRAINTS: (starter().root / _CONSTRAINTS).read_bytes(),
        workspace.requirements: _requirements(workspace.requirements, name).encode(),
    }
    changed = [path for path, content in wanted.items() if not _holds(path, content)]
    for path in changed:
        write_bytes(path, wanted[path])
    for path in (earlier := sorted(set(folder.glob("pallye-*.whl")) - wanted.keys())):
        path.unlink()
    return changed + earlier
