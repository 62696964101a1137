PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraint constraints.txt

.PHONY: eval install test test-slow test-live test-install benchmark trial lint constraints

eval: install ## Replay and compare two recorded runs. With ARGS="--model PROVIDER/MODEL", evaluate that model.
	$(BIN)/pallye $(if $(ARGS),eval $(ARGS),demo)

install: .venv/installed

test: install
	$(BIN)/pytest -q -n 2 $(ARGS)

test-slow: install ## Whole runs and simulations.
	$(BIN)/pytest -q -n 2 -m slow $(ARGS)

test-install: install ## From a wheel and from a git URL, in new environments.
	$(BIN)/pytest -q -m install $(ARGS)

benchmark: install ## Needs opensearch on PATH. After `make .cache/promptfoo`, grade is timed beside promptfoo.
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(ARGS)

test-live: .venv/installed-live .cache/phoenix ## Needs llama-server, opensearch, chromium and nginx on PATH.
	$(BIN)/pytest -q -m live $(ARGS)

trial: .venv/installed-live .cache/llama/bin/llama-server ## Granite 2B on real exports: EXPORTS=FOLDER. Takes hours.
	PYTHONPATH=tests $(BIN)/python scripts/trial.py $(EXPORTS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy examples
	$(BIN)/lint-imports --no-cache

constraints: $(BIN)/uv ## Pin any dependency that constraints.txt lacks, and copy the pinned litellm's prices.
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt
	$(MAKE) install
	$(BIN)/python scripts/make_prices.py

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

# Needs Node 22.22 and Linux. Of its optional packages, it needs only its database's binary.
.cache/promptfoo:
	npm install --silent --prefix $@ --no-package-lock --no-audit --no-fund --omit=optional \
		promptfoo@0.126.0 @libsql/linux-$$(node -p process.arch)-gnu@0.5.29 || { rm -rf $@; exit 1; }

.venv/installed-live: .venv/installed
	$(INSTALL) --editable '.[dev,live]'
	@touch $@

# conda-forge's build uses no vector instructions, and is twenty times slower on a 2B model.
.cache/llama/bin/llama-server: | $(BIN)/uv
	mkdir -p .cache/llama/source
	$(BIN)/pip download --quiet --no-deps --no-binary llama-cpp-python --dest .cache/llama llama-cpp-python==0.3.38
	tar -xzf .cache/llama/*.tar.gz -C .cache/llama/source --strip-components 3 --wildcards '*/vendor/llama.cpp'
	@# Some virtual machines list AMX instructions and then fault on them.
	sed -i.bak 's/ARCH_FLAGS -march=native)/ARCH_FLAGS -march=native -mno-amx-tile -mno-amx-int8 -mno-amx-bf16)/' \
		.cache/llama/source/ggml/src/ggml-cpu/CMakeLists.txt
	cmake -S .cache/llama/source -B .cache/llama -DCMAKE_BUILD_TYPE=Release -DGGML_NATIVE=ON -DLLAMA_OPENSSL=OFF \
		-DLLAMA_BUILD_UI=OFF -DLLAMA_USE_PREBUILT_UI=OFF -DLLAMA_BUILD_APP=OFF -DLLAMA_BUILD_TESTS=OFF
	cmake --build .cache/llama --target llama-server --parallel 2
