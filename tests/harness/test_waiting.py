"""What keeps commands quick: few imports, files that are read once, and a word when they take long all the same."""

import os
import re
import subprocess
import sys
from threading import Event

import pytest

from pallye.cli import wait_notice
from pallye_agent.workspace import files


@pytest.mark.parametrize(
    ("on_a_terminal", "shown"), [(False, r"Reading\.\.\.\n"), (True, r"(\rReading\.\.\. \d+ s)+\r +\r")]
)
def test_a_silent_command_says_what_it_is_doing(on_a_terminal, shown, monkeypatch):
    written, spoke = [], Event()

    class Stream:
        def isatty(self):
            return on_a_terminal

        def write(self, text):
            written.append(text)

        def flush(self):
            spoke.set()

    monkeypatch.setattr(sys, "stderr", Stream())
    monkeypatch.setattr(wait_notice, "_SILENT_SECONDS", 3600)
    with wait_notice.waiting("Reading"):
        pass
    assert not written
    monkeypatch.setattr(wait_notice, "_SILENT_SECONDS", 0)
    with wait_notice.waiting("Reading"):
        assert spoke.wait(60)
    assert re.fullmatch(shown, "".join(written))


def test_a_file_is_read_again_once_it_has_changed(tmp_path, monkeypatch):
    reads, path = [], tmp_path / "file"
    read = files.until_changed(lambda path: reads.append(path) or path.read_text())
    path.write_text("one")
    monkeypatch.setattr(files, "_COARSEST_TICK_NS", 3600 * 10**9)
    assert (read(path), read(path), len(reads)) == ("one", "one", 2)
    monkeypatch.setattr(files, "_COARSEST_TICK_NS", -(10**9))
    assert (read(path), read(path), len(reads)) == ("one", "one", 3)
    path.write_text("two")
    os.utime(path, (1, 1))
    assert read(path) == "two"


def test_the_commands_that_read_runs_and_labels_import_no_heavy_library():
    modules = ("status", "promotion", "upgrade", "serving", "outbox", "labeling", "agreement", "drafting")
    script = f"import sys; from pallye.api import {', '.join(modules)}; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"inspect_ai", "pandas", "scipy", "fastapi"}.intersection(imported)
