from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import PALLYE, PYTHON, process


def measure(folder: Path) -> Iterator[str]:
    (folder / "empty.py").write_text("import typer\ntyper.run(lambda: None)\n")
    ours, empty = (process(folder, *command, "--help", times=15) for command in ([PALLYE], [PYTHON, "empty.py"]))
    yield f"--help {ours}; an empty Typer program {empty}; {ours.seconds / empty.seconds:.2f} times as long"
