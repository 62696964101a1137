"""The main job on a real model and real data: Granite 2B answers 20 questions, and then 20 golden cases.

    make trial EXPORTS=FOLDER

FOLDER holds the daily Meta exports of May 2025 from the GitHub repository wesb2001/meta-ad-analyzer.
Everything is kept in .cache/trial, and a second run goes on where the first stopped.
"""

import os
import subprocess
import sys
from pathlib import Path

import urllib3

from support.gguf_file import convert
from support.served import free_port

ROOT = Path(__file__).parents[1]
WORKSPACE, WEIGHTS = ROOT / ".cache/trial", ROOT / ".cache/granite.gguf"
MODEL = "openai-api/llama/granite"
SERVER = "--jinja --ctx-size 24576 --parallel 1 --temp 0 --flash-attn off --no-webui"
# Two cores read under twenty tokens a second, so the caps on time are lifted and those on length are lowered.
# With no redraft, a sentence that fails a gate is withheld.
SETTINGS = """format = 1
[limits]
steps = {steps}
redrafts = 0
specialist_steps = 2
reply_tokens = 256
turn_seconds = 7200
specialist_seconds = 3600
connect_seconds = 120
[eval]
epochs = 1
parallel_cases = 1
[generation.default]
tool_mode = "json"
"""


def python(*arguments: object) -> None:
    subprocess.run([sys.executable, *map(str, arguments)], cwd=WORKSPACE if WORKSPACE.exists() else ROOT, check=True)


def allow(steps: int) -> None:
    (WORKSPACE / "pallye.toml").write_text(SETTINGS.format(steps=steps), encoding="utf-8")


def prepare(exports: Path) -> None:
    if not (files := sorted(exports.resolve().glob("*.csv"))):
        sys.exit(f"{exports}: holds no CSV file")
    if not WEIGHTS.exists():
        convert("ibm-granite/granite-3.3-2b-instruct", WEIGHTS, "Q4_0")
    if not WORKSPACE.exists():
        python("-m", "pallye", "init", WORKSPACE)
    allow(steps=4)
    for file in [] if (WORKSPACE / "answers.jsonl").exists() else files:
        python("-m", "pallye", "import", file, "--campaign", "beauty", "--json")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    prepare(Path(sys.argv[1]))
    port = free_port()
    os.environ.update(LLAMA_BASE_URL=f"http://127.0.0.1:{port}/v1", LLAMA_API_KEY="none")
    options = f"--host 127.0.0.1 --port {port} --threads {os.cpu_count()} {SERVER}".split()
    with (WORKSPACE / "server.log").open("w") as log:
        command = [ROOT / ".cache/llama/bin/llama-server", "--model", WEIGHTS, *options]
        server = subprocess.Popen(command, stdout=log, stderr=log)
    try:
        patient = urllib3.Retry(60, backoff_factor=1, backoff_max=2, status_forcelist=[503])
        urllib3.request("GET", f"http://127.0.0.1:{port}/health", retries=patient)
        python(ROOT / "scripts/ask_all.py", ROOT / "scripts/trial_questions.jsonl", "answers.jsonl", MODEL)
        print(f"Every draft, with its findings, is in {WORKSPACE / 'answers.jsonl'}.", flush=True)
        allow(steps=2)  # The cases have 29 turns, and most ask a specialist: four steps would double the hours.
        python("-m", "pallye", "eval", "--limit", 20, "--model", MODEL)
    finally:
        server.kill()
