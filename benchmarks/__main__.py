"""`make benchmark`, or `make benchmark ARGS="grade gates"` for some of them."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = (
    "startup",
    "grade",
    "gates",
    "question",
    "evaluation",
    "verdict",
    "rejection",
    "campaign",
    "search",
    "serving",
    "year",
)

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"no benchmark named {name}; there is: {', '.join(NAMES)}")
    with tempfile.TemporaryDirectory() as folder:
        for line in import_module(f"benchmarks.{name}").measure(Path(folder)):
            print(f"{name}: {line}", flush=True)
