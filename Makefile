# `make demo` and `make test` do their own set-up. They need Python 3.11 or later.

PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
# Each process runs emulators of its own, and often waits for them. The slow tests come first.
PYTEST := $(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder
# With no bytecode, each of the emulator's many workers would compile the whole layer again.
unexport PYTHONDONTWRITEBYTECODE
UV := $(BIN)/uv --quiet
PIN := $(UV) pip compile --universal --python-version 3.11 --no-annotate --custom-compile-command "make pins"

SITE := functions/web/site/index.html
CLIENT_SOURCES := $(shell find clients/sdk/src clients/web -name node_modules -prune -o -type f ! -name schema.ts -print)
# Only checking and testing the clients takes Node.
NODE_MODULES := $(if $(shell command -v npm),clients/node_modules/.done)

.PHONY: demo serve check test test-journeys test-browsers test-arm64 test-kotlin test-expo lint-expo walk soak bench bench-scale bench-web bench-backup unit-tests lint format openapi setup pins clean

demo: setup  ## Play a tournament on a local stack. Pass options as ARGS="--players 16"
	@$(BIN)/pokerdice demo $(ARGS)

serve: setup  ## Run the local stack until Ctrl-C
	@$(BIN)/pokerdice serve $(ARGS)

check: setup .venv/dev.done $(NODE_MODULES)  ## Check a change: style, types and the unit tests
	$(MAKE) --no-print-directory -j3 lint unit-tests

# The property tests would double its time, and are left to `make test`.
unit-tests:
	$(PYTEST) -q tests/unit -m "not hypothesis"

test: setup .venv/dev.done .venv/sam.done $(NODE_MODULES)  ## Run the tests, or ARGS=tests/unit
	$(PYTEST) -m "not journey" $(ARGS)

test-journeys: setup .venv/dev.done .venv/sam.done $(NODE_MODULES)  ## Run the long ones that it leaves out
	$(PYTEST) -m journey $(ARGS)

test-browsers: setup .venv/dev.done  ## Play one match in Firefox and in WebKit
	$(BIN)/pytest tests/browsers

test-arm64: setup .venv/dev.done .venv/sam.done build/arm64  ## Run the sample events under qemu
	ARM64_PREFIX=build/arm64 $(BIN)/pytest tests/arm64

test-kotlin: setup .venv/dev.done build/kotlin  ## Decode real answers with generated Kotlin
	micromamba run -p "$(CURDIR)/build/kotlin" $(BIN)/pytest tests/kotlin

test-expo: setup .venv/dev.done examples/expo/node_modules/.done lint-expo  ## Export the Expo example, and play its web build
	$(BIN)/pytest tests/expo

lint-expo: clients/node_modules/.done examples/node_modules/.done  ## Check its types
	cd clients/sdk && npm run --silent prepack
	clients/node_modules/.bin/tsc -p examples/expo --noEmit
	clients/node_modules/.bin/prettier --config clients/package.json --check examples

walk: setup .venv/dev.done  ## Look for lies on 50 random walks in Chromium, or on SEEDS=17-17
	WALK_SEEDS=$(or $(SEEDS),0-49) WALK_STEPS=60 $(BIN)/pytest tests/e2e/walk

soak: .venv/dev.done  ## Run 10,000 seeds of each model, or ARGS="--only justice --seed 17"
	$(BIN)/python -m tests.soak $(ARGS)

bench: setup .venv/dev.done benchmarks/peers/node_modules/.done  ## Measure a command. It needs Node
	$(BIN)/python -m benchmarks $(ARGS)

bench-scale: setup .venv/dev.done  ## Measure the largest tournaments
	$(BIN)/python -m benchmarks.scale

bench-web: setup .venv/dev.done $(NODE_MODULES)  ## Measure the web client
	$(BIN)/python -m benchmarks.web
	CI=true $(BIN)/pytest -q tests/e2e/test_web_screens.py

bench-backup: .venv/dev.done  ## Measure the memory that a backup of a gigabyte takes
	$(BIN)/python -m benchmarks.backup

lint: .venv/dev.done $(NODE_MODULES)  ## Check style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(if $(NODE_MODULES),cd clients && npm run --silent lint,@echo "No Node: clients/ is not checked.")
	$(if $(NODE_MODULES),clients/node_modules/.bin/eslint -c clients/eslint.config.js benchmarks/peers)

format: .venv/dev.done $(NODE_MODULES)  ## Mend what `make lint` can
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(if $(NODE_MODULES),cd clients && npm run --silent format)

openapi: setup  ## Write the OpenAPI document and the clients' generated code again
	$(BIN)/python -m tools.openapi

setup: .venv/local.done $(SITE)  ## Install the command as .venv/bin/pokerdice

pins: $(BIN)/uv  ## Pin the requirements again. ARGS=--upgrade takes the newest
	$(PIN) $(ARGS) pyproject.toml --extra local -o requirements/local.txt
	$(PIN) $(ARGS) layers/core/requirements.in -c requirements/local.txt -o layers/core/requirements.txt
	$(PIN) $(ARGS) layers/core/requirements-reconcile.in --no-emit-package numpy -c requirements/local.txt -o layers/core/requirements-reconcile.txt
	$(PIN) $(ARGS) layers/core/requirements-crypto.in -c requirements/local.txt -o layers/core/requirements-crypto.txt
	$(PIN) $(ARGS) requirements/dev.in -c requirements/local.txt -o requirements/dev.txt
	$(PIN) $(ARGS) requirements/sam.in -o requirements/sam.txt

clean:  ## Remove all that was installed or built
	rm -rf .venv .aws-sam build dist functions/web/site clients/node_modules examples/node_modules examples/expo/node_modules

build/arm64:
	micromamba create -y -q -p "$(CURDIR)/$@" -c conda-forge --platform linux-aarch64 python=3.13 sysroot_linux-aarch64=2.34

build/kotlin:
	micromamba create -y -q -p "$(CURDIR)/$@" -c conda-forge kotlin=2.3.20

$(BIN)/uv:
	@test -n "$(PYTHON)" || { echo "pokerdice needs Python 3.11 or later on PATH."; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv==0.13.15

.venv/local.done: pyproject.toml requirements/local.txt layers/core/pokerdice/versions.py | $(BIN)/uv
	$(UV) pip install --python .venv --compile-bytecode -r requirements/local.txt -e .
	@touch $@

# Installing the package has just built it, unless the client has been changed since.
$(SITE): $(CLIENT_SOURCES) | .venv/local.done
	@test -f $@ && test -z "$$(find $^ -newer $@)" || $(BIN)/python clients/build_site.py

examples/node_modules/.done: examples/fetch-types.js examples/expo/package-lock.json
	node $<
	@touch $@

%/node_modules/.done: %/package-lock.json
	cd $* && npm ci --ignore-scripts --loglevel error
	@touch $@

.venv/dev.done: requirements/dev.txt .venv/local.done
	$(UV) pip install --python .venv --compile-bytecode -r requirements/dev.txt
	@touch $@

# The SAM CLI and MiniStack pin different versions of botocore, so it lives apart.
.venv/sam.done: requirements/sam.txt | $(BIN)/uv
	$(UV) venv --clear --python $(BIN)/python .venv/sam
	$(UV) pip install --python .venv/sam -r requirements/sam.txt
	@touch $@
