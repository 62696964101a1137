PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraint constraints.txt

.PHONY: eval install test test-slow test-live test-install benchmark lint constraints

eval: install ## Evaluate the agent. Pass options as ARGS="--model PROVIDER/MODEL".
	$(BIN)/pallye eval $(ARGS)

install: .venv/installed

test: install
	$(BIN)/pytest -q -n 2 $(ARGS)

test-slow: install ## Whole runs and simulations.
	$(BIN)/pytest -q -n 2 -m slow $(ARGS)

test-install: install ## From a wheel and from a git URL, in new environments.
	$(BIN)/pytest -q -m install $(ARGS)

benchmark: install ## Needs opensearch on PATH.
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(ARGS)

test-live: .venv/installed-live .cache/phoenix ## Needs llama-server, opensearch and chromium on PATH.
	$(BIN)/pytest -q -m live $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

constraints: $(BIN)/uv ## Pin any dependency that constraints.txt lacks.
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pallye needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv==0.14.0

.venv/installed: $(BIN)/uv pyproject.toml constraints.txt
	$(INSTALL) --editable '.[dev]'
	@touch $@

# Its own environment, because it pins an older OpenTelemetry.
.cache/phoenix: | $(BIN)/uv
	$(BIN)/uv venv --quiet --python $(BIN)/python $@
	$(BIN)/uv pip install --quiet --python $@/bin/python arize-phoenix==20.26.1 'opentelemetry-sdk<1.46'

.venv/installed-live: .venv/installed
	$(INSTALL) --editable '.[dev,live]'
	@touch $@
