# `make demo` and `make test` do their own set-up. They need Python 3.11 or later.

PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
UV := $(BIN)/uv --quiet
PIN := $(UV) pip compile --universal --python-version 3.11 --no-annotate --custom-compile-command "make pins"

.PHONY: demo serve test soak bench bench-scale lint format openapi setup pins clean

demo: setup  ## Play a tournament on a local stack. Pass options as ARGS="--players 16"
	@$(BIN)/pokerdice demo $(ARGS)

serve: setup  ## Run the local stack until Ctrl-C
	@$(BIN)/pokerdice serve $(ARGS)

test: .venv/dev.done .venv/sam.done  ## Run every test, or ARGS=tests/unit
	$(BIN)/pytest $(ARGS)

soak: .venv/dev.done  ## Run 10,000 seeds of the fault simulation, or ARGS="--seed 17"
	$(BIN)/python -m tests.simulation $(ARGS)

bench: .venv/dev.done  ## Measure. ARGS="--peer-microseconds 120" gives boardgame.io's time
	$(BIN)/python -m benchmarks $(ARGS)

bench-scale: .venv/dev.done  ## Measure the largest tournaments
	$(BIN)/python -m benchmarks.scale

lint: .venv/dev.done  ## Check style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/dev.done  ## Mend what `make lint` can, and format the web client if Node is here
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	! command -v npx >/dev/null || npx --yes prettier@3.10.3 --log-level warn --print-width 100 \
		--write 'functions/web/site/*.{js,css}' tests/typescript/client.ts

openapi: setup  ## Write the OpenAPI document again, from the handlers
	$(BIN)/python -m tools.openapi

setup: .venv/local.done  ## Install the command as .venv/bin/pokerdice

pins: $(BIN)/uv  ## Pin the requirements again. ARGS=--upgrade takes the newest
	$(PIN) $(ARGS) pyproject.toml --extra local -o requirements/local.txt
	$(PIN) $(ARGS) layers/core/requirements.in -c requirements/local.txt -o layers/core/requirements.txt
	$(PIN) $(ARGS) layers/core/requirements-reconcile.in -c requirements/local.txt -o layers/core/requirements-reconcile.txt
	$(PIN) $(ARGS) requirements/dev.in -c requirements/local.txt -o requirements/dev.txt
	$(PIN) $(ARGS) requirements/sam.in -o requirements/sam.txt

clean:  ## Remove all that was installed or built
	rm -rf .venv .aws-sam build dist

$(BIN)/uv:
	@test -n "$(PYTHON)" || { echo "pokerdice needs Python 3.11 or later on PATH."; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv==0.13.15

.venv/local.done: pyproject.toml requirements/local.txt | $(BIN)/uv
	$(UV) pip install --python .venv --compile-bytecode -r requirements/local.txt -e .
	@touch $@

.venv/dev.done: requirements/dev.txt .venv/local.done
	$(UV) pip install --python .venv --compile-bytecode -r requirements/dev.txt
	@touch $@

# The SAM CLI and MiniStack pin different versions of botocore, so it lives apart.
.venv/sam.done: requirements/sam.txt | $(BIN)/uv
	$(UV) venv --clear --python $(BIN)/python .venv/sam
	$(UV) pip install --python .venv/sam -r requirements/sam.txt
	@touch $@
