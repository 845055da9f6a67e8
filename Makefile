PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
NPM := $(shell command -v npm)$(filter true,$(CI))
NPM_INSTALL = npm install --prefix $(<D) --no-package-lock --no-audit --no-fund --silent && touch $@

.PHONY: run test bench lint lint-web openapi redis

## Start the server. Flags go in ARGS: make run ARGS="--lan --port 9000"
run: .venv/.runtime redis
	@exec $(BIN)/cardtable serve $(ARGS)

## Run the tests. pytest's flags go in ARGS.
test: .venv/.dev redis $(if $(NPM),examples/typescript/node_modules/.installed)
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

lint: .venv/.dev lint-web
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports

## Lint and type-check the web app. `npm run format` mends what it can.
ifneq ($(NPM),)
lint-web: node_modules/.installed
	npm run --silent lint
else
lint-web:
	@echo "Skipped the web app's lint and type check, which need npm."
endif

node_modules/.installed: package.json
	$(NPM_INSTALL)

%/node_modules/.installed: %/package.json
	$(NPM_INSTALL)

## Measure speed, beside boardgame.io where there is npm. ARGS="throughput --runs 5" picks.
bench: .venv/.dev redis $(if $(NPM),benchmarks/boardgameio/node_modules/.installed)
	$(BIN)/python -m benchmarks $(ARGS)

openapi: .venv/.runtime
	$(BIN)/python -m service.api.openapi.document > openapi.yaml

redis: .venv/.runtime
	@$(BIN)/python -m service.cli.redis_program

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "cardtable needs Python 3.11 or later."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	@touch $@

.venv/.dev: .venv/.runtime
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	@touch $@
