"""Memory on disk. No version is ever lost."""

from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from pallye_agent.contracts.memory import LayerName, Memory, MemoryLayer
from pallye_agent.workspace.files import private_folder, read_text, write_text


@dataclass(frozen=True)
class MemoryFile:
    """`root` is a workspace or a frozen world."""

    root: Path
    layer: LayerName
    owner: str

    @property
    def path(self) -> Path:
        return self.root / "memory" / f"{self.layer}s" / f"{self.owner}.md"

    def read(self) -> MemoryLayer:
        return MemoryLayer(read_text(self.path).replace("\r\n", "\n") if self.path.exists() else "")

    @property
    def versions(self) -> dict[int, Path]:
        return {int(path.stem): path for path in sorted(self.path.with_suffix(".history").glob("[0-9]*.md"))}

    def replace(self, before: MemoryLayer, after: MemoryLayer) -> bool:
        """False, with nothing written, if someone else has changed it since `before` was read."""
        with FileLock(private_folder(self.root / "memory") / ".lock"):
            if self.read() != before:
                return False
            if before != after:
                if before.markdown:
                    number = max(self.versions, default=0) + 1
                    write_text(self.path.with_suffix(".history") / f"{number:05}.md", before.markdown)
                write_text(self.path, after.markdown)
        return True


def memory_files(root: Path, user: str, campaign: str) -> dict[LayerName, MemoryFile]:
    return {"user": MemoryFile(root, "user", user), "campaign": MemoryFile(root, "campaign", campaign)}


def read_memory(root: Path, user: str, campaign: str) -> Memory:
    return Memory(**{name: file.read().markdown for name, file in memory_files(root, user, campaign).items()})
