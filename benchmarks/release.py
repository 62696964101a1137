"""The code of release 0.1.0, for a benchmark to run beside today's."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

from support.suites import ROOT

FIRST_RELEASE = "7cf81b3"


def unpack_release(folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(release := folder / "release", filter="data")
    return release


def python_path(code: Path) -> dict[str, str]:
    """The environment in which Python imports pallye from this checkout."""
    return {"PYTHONPATH": os.pathsep.join(str(code / package) for package in ("agent", "evals"))}
